package io.fastmessages.cli;

import io.fastmessages.cli.lab.Checker;
import java.io.IOException;

/** Goes through the commands in one JVM, for the launcher to record the classes that they need. */
final class Training {
  private Training() {}

  /** Runs each source file on two simulated ranks, and then the other commands that start often. */
  public static void main(String[] programs) throws IOException {
    for (String program : programs) {
      Fm.execute("run", "-n", "2", program);
    }
    Fm.execute("run", "-n", "2", "--nic", "threads", programs[0]);
    Fm.execute("explain");
    Fm.execute("machines");
    Fm.execute("--help");
    Checker.rehearse(ClasspathCommand.library());
    System.exit(0);
  }
}
