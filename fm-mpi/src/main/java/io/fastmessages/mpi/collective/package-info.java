/**
 * Checks a collective call, lays its buffers out as blocks of bytes, and hands it to the layer of
 * collectives.
 */
package io.fastmessages.mpi.collective;
