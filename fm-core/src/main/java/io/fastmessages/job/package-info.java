/** Puts an endpoint on a NIC and runs a program on it. */
package io.fastmessages.job;
