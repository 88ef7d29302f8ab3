/**
 * The Virtual Interface Architecture: descriptors, doorbells and registered memory. Start at {@link
 * io.fastmessages.architectures.via.Via}.
 */
package io.fastmessages.architectures.via;
