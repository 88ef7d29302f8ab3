/** One NIC out of two: shared memory within a host, and the network between hosts. */
package io.fastmessages.net.hybrid;
