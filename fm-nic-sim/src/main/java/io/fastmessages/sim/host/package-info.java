/**
 * The hosts: FM's library below the endpoint, which starts at {@code Protocol}, and the types from
 * which an {@link io.fastmessages.sim.host.Architecture} builds a node.
 */
package io.fastmessages.sim.host;
