package io.fastmessages.bench.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A private directory and the processes that use it, which end together, at the latest on exit. */
public final class Scratch implements AutoCloseable {
  private static final Path MEMORY = Path.of("/dev/shm");
  private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));
  private static final int GRACE_SECONDS = 5;

  private final Path directory;
  private final List<Process> processes = new ArrayList<>();
  private boolean closed;

  private Scratch(Path parent) {
    try {
      directory = Files.createTempDirectory(parent, "fm-bench-");
    } catch (IOException e) {
      throw new UncheckedIOException("cannot make a directory in " + parent, e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Returns a place for mapped files, in memory where the system has such a file system. */
  public static Scratch inMemory() {
    return new Scratch(Files.isDirectory(MEMORY) ? MEMORY : TEMPORARY);
  }

  /** Returns a place for programs, which many systems refuse to run from shared memory. */
  public static Scratch forPrograms() {
    return new Scratch(TEMPORARY);
  }

  /** Returns the directory. */
  public Path directory() {
    return directory;
  }

  /** Starts a process that {@link #close} will end. */
  public synchronized Process start(ProcessBuilder builder) throws IOException {
    if (closed) {
      throw new IOException("the benchmark is ending");
    }
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  @Override
  public synchronized void close() {
    closed = true;
    List<ProcessHandle> all = new ArrayList<>();
    for (Process process : processes) {
      process.descendants().forEach(all::add);
      all.add(process.toHandle());
    }
    all.forEach(ProcessHandle::destroyForcibly);
    for (Process process : processes) {
      process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    }
    delete(directory.toFile());
  }

  /** Removes a tree, which other processes may be removing too. */
  public static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }
}
