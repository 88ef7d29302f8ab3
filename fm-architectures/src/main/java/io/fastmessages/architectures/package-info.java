/** Offers the architectures of the packages below to the simulator. */
package io.fastmessages.architectures;
