/**
 * The API: an {@link io.fastmessages.Endpoint} sends messages that name a handler, and runs the
 * handlers of those that it extracts. Start from {@link io.fastmessages.FastMessages#join} or
 * {@link io.fastmessages.SharedMemory}.
 */
package io.fastmessages;
