/** Puts a rank's NIC together, for each way of starting a job. */
package io.fastmessages.net.join;
