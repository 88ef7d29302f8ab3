/** Suggests the key that a user meant, for every module that reads keys. */
package io.fastmessages.spelling;
