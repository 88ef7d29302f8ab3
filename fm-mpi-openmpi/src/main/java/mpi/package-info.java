/** Open MPI 5.0's Java API. A program starts at {@link mpi.MPI}. */
package mpi;
