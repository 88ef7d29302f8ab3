/** The thread-safe view, which hands an endpoint from thread to thread. */
package io.fastmessages.concurrent;
