/** Lab 5: flow control by credits. */
package io.fastmessages.labs.credits;
