/** Runs ranks in the command's own JVM, and makes each behave as a process. */
package io.fastmessages.cli.launch.local;
