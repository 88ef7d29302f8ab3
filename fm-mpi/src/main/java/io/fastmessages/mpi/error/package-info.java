/** The errors of MPI calls, and the abort of a job. */
package io.fastmessages.mpi.error;
