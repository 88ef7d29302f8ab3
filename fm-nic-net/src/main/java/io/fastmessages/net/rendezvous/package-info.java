/** How ranks find each other: in a shared directory, or at known addresses. */
package io.fastmessages.net.rendezvous;
