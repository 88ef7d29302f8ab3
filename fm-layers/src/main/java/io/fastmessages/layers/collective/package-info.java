/**
 * Collective operations. Start at {@link io.fastmessages.layers.collective.Collectives}. A group
 * chooses an algorithm, which writes this rank's steps into a plan; the group's runner then carries
 * them out as tagged transfers.
 */
package io.fastmessages.layers.collective;
