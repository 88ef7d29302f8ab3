/** Lab 6: reliable delivery over a lossy link. */
package io.fastmessages.labs.reliable;
