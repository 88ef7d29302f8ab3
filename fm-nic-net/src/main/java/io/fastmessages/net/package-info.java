/**
 * Jobs across hosts: {@link io.fastmessages.net.Cluster} joins them, with {@link
 * io.fastmessages.net.Credentials} if there is no shared directory.
 */
package io.fastmessages.net;
