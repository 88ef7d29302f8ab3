/** The NIC over TCP: connections, frames, credit, batching, and who drives the sockets. */
package io.fastmessages.net.tcp;
