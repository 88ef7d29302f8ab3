/** A user's program as class files: compiled, found on a class path, and matched to its MPI. */
package io.fastmessages.cli.program;
