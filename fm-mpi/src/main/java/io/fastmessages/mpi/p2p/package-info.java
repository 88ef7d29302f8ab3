/** Point-to-point calls on the matcher, and the requests and statuses of all non-blocking calls. */
package io.fastmessages.mpi.p2p;
