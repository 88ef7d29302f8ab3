/**
 * The one implementation of an endpoint. It never sleeps, spins or starts a thread, and tells time
 * only by its NIC.
 */
package io.fastmessages.endpoint;
