/** The probes that watch a traced cluster, and the tables that they fill. */
package io.fastmessages.sim.recorder;
