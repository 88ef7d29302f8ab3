/** The NIC interface, for those who write a NIC or a layer. */
package io.fastmessages.nic;
