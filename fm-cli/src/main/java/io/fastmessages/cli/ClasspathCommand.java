package io.fastmessages.cli;

import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.Dialect;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code fm classpath}. */
@Command(
    name = "classpath",
    description = "Prints the class path for using the library with plain javac and java.",
    footer = {"", "Example:", "  javac -cp \"$(fm classpath)\" Program.java"})
final class ClasspathCommand implements Runnable {
  @Option(
      names = "--mpi",
      paramLabel = "DIALECT",
      description = "Adds package mpi, in the dialect openmpi or mpj.")
  private @Nullable Dialect dialect;

  /** Returns the library's jars and those they need, as the fm script passes them. */
  static ClassPath library() {
    return ClassPath.ofProperty("fm.library");
  }

  @Override
  public void run() {
    System.out.println(dialect == null ? library() : dialect.jars().then(library()));
  }
}
