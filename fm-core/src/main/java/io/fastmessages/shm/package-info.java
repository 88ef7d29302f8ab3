/**
 * The shared-memory NIC: a ring for each pair of ranks, waiting, and joining a job in a directory.
 */
package io.fastmessages.shm;
