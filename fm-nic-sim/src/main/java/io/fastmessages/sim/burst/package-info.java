/** A link layer that sends packets in bursts, simulated apart from the cluster. */
package io.fastmessages.sim.burst;
