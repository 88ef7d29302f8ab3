/** Groups, communicators and topologies, with their constructors, attributes and error handlers. */
package io.fastmessages.mpi.comm;
