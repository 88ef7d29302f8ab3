/**
 * Byte streams that are used much as sockets are. Start at {@link
 * io.fastmessages.layers.stream.Streams}.
 */
package io.fastmessages.layers.stream;
