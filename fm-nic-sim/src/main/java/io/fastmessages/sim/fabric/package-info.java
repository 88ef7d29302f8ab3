/** The network: cables and switches, routes through them, wormhole blocking and faults. */
package io.fastmessages.sim.fabric;
