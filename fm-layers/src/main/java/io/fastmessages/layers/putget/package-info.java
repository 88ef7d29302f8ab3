/** One-sided access to registered memory. Start at {@link io.fastmessages.layers.putget.PutGet}. */
package io.fastmessages.layers.putget;
