/** The service through which {@code FastMessages.join()} reaches this module. */
package io.fastmessages.net.launcher;
