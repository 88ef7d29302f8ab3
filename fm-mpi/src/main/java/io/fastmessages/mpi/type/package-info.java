/**
 * Datatypes and reduction operations: where data lies in a buffer, and how it is packed and
 * combined.
 */
package io.fastmessages.mpi.type;
