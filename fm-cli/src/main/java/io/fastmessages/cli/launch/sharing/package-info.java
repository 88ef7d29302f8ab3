/** Lets ranks in one JVM share one copy of the code, where they cannot tell. */
package io.fastmessages.cli.launch.sharing;
