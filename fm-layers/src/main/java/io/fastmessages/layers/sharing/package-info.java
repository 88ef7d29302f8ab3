/** What the layers have in common as users of one endpoint. It is not exported. */
package io.fastmessages.layers.sharing;
