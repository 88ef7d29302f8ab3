/** The traffic as MPI calls, and the loading of the MPI that carries it. */
package io.fastmessages.bench.mpi;
