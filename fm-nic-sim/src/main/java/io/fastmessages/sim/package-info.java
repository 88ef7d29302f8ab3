/**
 * The simulator's API: a {@link io.fastmessages.sim.Myrinet} cluster, built from a {@link
 * io.fastmessages.sim.Machine} and a {@link io.fastmessages.sim.Topology}, and the files that
 * describe those.
 */
package io.fastmessages.sim;
