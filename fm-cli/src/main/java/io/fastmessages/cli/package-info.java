/** The {@code fm} command: a class for each subcommand, and the options that they share. */
package io.fastmessages.cli;
