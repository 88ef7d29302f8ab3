/** Lab 1: handlers, latency and bandwidth. */
package io.fastmessages.labs.pingpong;
