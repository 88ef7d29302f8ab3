/** What lies between a host and its LANai: the I/O bus, and the pinned buffers that it reaches. */
package io.fastmessages.sim.bus;
