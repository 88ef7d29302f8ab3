/** Runs each rank in a JVM of its own, and leaves no process or file behind. */
package io.fastmessages.cli.launch.process;
