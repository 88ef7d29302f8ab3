/**
 * Tagged sends and receives with MPI's matching rules, on which the collectives and MPI are built.
 * Start at {@link io.fastmessages.layers.match.Matcher}.
 */
package io.fastmessages.layers.match;
