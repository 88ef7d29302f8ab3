/**
 * Active Messages: requests that run a handler and get one reply. Start at {@link
 * io.fastmessages.layers.am.ActiveMessages}.
 */
package io.fastmessages.layers.am;
