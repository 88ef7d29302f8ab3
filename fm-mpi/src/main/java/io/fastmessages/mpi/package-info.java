/** One rank's MPI from init to finalize: its options, its lock and the way it ends. */
package io.fastmessages.mpi;
