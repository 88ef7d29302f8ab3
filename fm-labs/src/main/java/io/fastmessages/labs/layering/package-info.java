/** Lab 8: tag matching with and without copies. */
package io.fastmessages.labs.layering;
