package io.fastmessages.cli.start;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The JDK's ahead-of-time cache of the command's and the compiler's classes, ready linked. Making
 * it takes seconds, so it waits for the first command that runs a program.
 */
record ClassCache(Installation installation, CacheDirectory directory) {
  private static final List<String> EXAMPLES =
      List.of("Ring.java", "openmpi/Jacobi.java", "mpj/SampleSort.java");

  /** The statuses of a JVM that was told to stop, by SIGHUP, SIGINT or SIGTERM. */
  private static final List<Integer> STOPPED = List.of(129, 130, 143);

  /** Returns the cache's file, which is empty if making it failed. */
  Path file() {
    return directory.build().resolve("fm.aot");
  }

  void makeIfMissing(boolean terminal) {
    if (file().toFile().exists()) {
      return;
    }
    if (terminal) {
      System.err.print("fm: preparing for a fast start...");
    }
    try (FileChannel lock = FileChannel.open(directory.create(), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(file())) {
        directory.prune();
        make();
      }
    } catch (IOException _) {
      // With nowhere to keep a cache, the command only starts more slowly.
    }
    if (terminal) {
      System.err.print("\r\033[K");
    }
  }

  private void make() throws IOException {
    Path work = directory.createWorkshop();
    try {
      Path draft = work.resolve("fm.aot");
      List<String> training = new ArrayList<>();
      training.addAll(List.of("-XX:AOTMode=record", "-Dfm.cache=" + work));
      training.add("io.fastmessages.cli.Training");
      for (String example : EXAMPLES) {
        training.add(installation.home().resolve("examples").resolve(example).toString());
      }
      int status = java(work, training);
      if (status == 0) {
        status = java(work, List.of("-XX:AOTMode=create", "-XX:AOTCache=" + draft));
      }
      if (STOPPED.contains(status)) {
        return;
      }
      if (status != 0) {
        CacheDirectory.delete(draft.toFile());
        Files.createFile(draft);
      }
      Files.move(draft, file(), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      CacheDirectory.delete(work.toFile());
    }
  }

  private int java(Path work, List<String> step) throws IOException {
    var builder = new ProcessBuilder(Start.JAVA, "-XX:AOTConfiguration=" + work.resolve("classes"));
    // Hosts may share a home directory, and JDK 25 runs cached machine code on any processor.
    builder.command().addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching"));
    builder.command().addAll(installation.options());
    builder.command().addAll(step);
    builder.environment().keySet().removeAll(CommandJvm.JDK_OPTIONS);
    builder.redirectOutput(Redirect.appendTo(directory.build().resolve("fm.aot.log").toFile()));
    Process process = builder.redirectErrorStream(true).start();
    process.getOutputStream().close();
    return process.onExit().join().exitValue();
  }
}
