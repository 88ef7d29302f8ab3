/** What {@code fm run} does for a rank wherever it runs: its main method, output and failure. */
package io.fastmessages.cli.launch;
