/**
 * Trees for multicast, and ways to fit them to a network or to unequal hosts. Nothing here sends.
 */
package io.fastmessages.layers.tree;
