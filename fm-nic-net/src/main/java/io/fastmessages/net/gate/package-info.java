/** Who gets a connection: the job's keys, the handshake, and TLS. */
package io.fastmessages.net.gate;
