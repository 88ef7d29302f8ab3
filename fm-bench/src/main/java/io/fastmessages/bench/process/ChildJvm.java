package io.fastmessages.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A rank in a JVM of its own, with this one's flags and class path. */
public final class ChildJvm {
  private ChildJvm() {}

  /**
   * Runs a class's {@code main} to its end. Its first argument is the scratch directory.
   *
   * @throws IllegalStateException with what it printed, if it fails
   */
  public static void run(Scratch scratch, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Installation.java());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    // A JVM that is killed would leave its file of performance counters behind.
    command.addAll(List.of("-XX:-UsePerfData", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(main.getName(), scratch.directory().toString()));
    command.addAll(arguments);
    try {
      Process process = scratch.start(new ProcessBuilder(command).redirectErrorStream(true));
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.onExit().join().exitValue();
      if (status != 0) {
        throw new IllegalStateException("its process exited with " + status + "\n" + printed);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * In the child: sees that it ends, and removes the scratch directory, if the parent is killed.
   */
  public static void endWithParent(Path directory) {
    Thread.ofPlatform().daemon().start(() -> awaitParent(directory));
  }

  /** Standard input ends only if the parent was killed, too abruptly to clean up for itself. */
  private static void awaitParent(Path directory) {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Scratch.delete(directory.toFile());
      Runtime.getRuntime().halt(1);
    }
  }
}
