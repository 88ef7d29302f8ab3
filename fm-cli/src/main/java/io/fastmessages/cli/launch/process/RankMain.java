package io.fastmessages.cli.launch.process;

import io.fastmessages.Endpoint;
import io.fastmessages.LocalNic;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import io.fastmessages.cli.launch.Aborts;
import io.fastmessages.cli.launch.MainMethod;
import io.fastmessages.cli.launch.MissingFinalize;
import io.fastmessages.cli.launch.RankFailure;
import io.fastmessages.launcher.ThisProcess;
import io.fastmessages.net.Cluster;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Where a rank's own JVM starts, with the arguments {@code RANK SIZE CLASS}. It joins the job
 * before the program runs, so no rank waits for one that never asks for its endpoint.
 */
public final class RankMain {
  static final String DIRECTORY = "fm.directory";
  static final String LAUNCHER = "fm.launcher";
  static final String USES_MPI = "fm.mpi";
  static final String SETTING = "fm.set.";

  private static final Duration LAUNCHER_CHECK = Duration.ofMillis(250);

  private final RunDirectory directory = new RunDirectory(Path.of(System.getProperty(DIRECTORY)));
  private final long launcher = Long.getLong(LAUNCHER);
  private final int rank;
  private volatile @Nullable Endpoint endpoint;

  /** Room to report a full heap. G1 reuses only whole regions, so this is as large as one. */
  @SuppressWarnings("UnusedVariable")
  private volatile byte @Nullable [] reserve =
      new byte[Math.clamp(Runtime.getRuntime().maxMemory() / 1024, 1 << 20, 32 << 20)];

  private RankMain(int rank) {
    this.rank = rank;
  }

  /** Runs one rank. The JVM then ends as any does, once its non-daemon threads have. */
  public static void main(String[] args) {
    boolean returned = false;
    try {
      new RankMain(Integer.parseInt(args[0])).run(Integer.parseInt(args[1]), args[2]);
      returned = true;
    } finally {
      if (!returned) {
        // A full heap left no room to report, and other threads would keep the JVM alive.
        Runtime.getRuntime().halt(1);
      }
    }
  }

  private void run(int size, String mainClass) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::leave, "fm-leave"));
    Thread.ofPlatform().name("fm-launcher-watch").daemon().start(this::watchLauncher);
    if (rank == 0) {
      System.setIn(new BufferedInputStream(new Input(System.in)));
    }
    try {
      Endpoint joined = join(directory, rank, size);
      endpoint = joined;
      ThisProcess.become(joined);
    } catch (RuntimeException e) {
      fail(RankFailure.described("rank " + rank + " could not join: " + e.getMessage(), 1));
    }
    if (Boolean.getBoolean(USES_MPI)) {
      Aborts.handleWith((reason, status) -> fail(RankFailure.aborted(rank, reason, status)));
    }
    try {
      MainMethod.find(List.of(mainClass), ClassLoader.getSystemClassLoader())
          .invoke(directory.arguments(rank));
      if (Boolean.getBoolean(USES_MPI)) {
        MissingFinalize.supplyAfterOtherThreads();
      }
    } catch (Throwable thrown) {
      reserve = null;
      fail(RankFailure.threw(rank, thrown));
    }
  }

  static Endpoint join(RunDirectory directory, int rank, int size) {
    return directory.usesNet()
        ? Cluster.join(directory.path(), rank, size, settings().withLocalNic(LocalNic.NET))
        : SharedMemory.join(directory.path(), rank, size, settings());
  }

  private static Settings settings() {
    Settings settings = Settings.defaults();
    for (String key : Settings.keys()) {
      String value = System.getProperty(SETTING + key);
      settings = value == null ? settings : settings.with(key, value);
    }
    return settings;
  }

  /** Stays alive until the launcher ends the job, so that no other rank fails in turn. */
  private void fail(RankFailure failure) {
    report(failure);
    while (true) {
      Thread.interrupted();
      LockSupport.park();
    }
  }

  private void report(RankFailure failure) {
    try {
      directory.reportFailure(rank, failure);
    } catch (IOException | RuntimeException | Error _) {
      // With no room for the report, the exit status still fails the job.
      try {
        System.err.println("fm: " + failure.describe());
      } finally {
        Runtime.getRuntime().halt(failure.status());
      }
    }
  }

  private void leave() {
    System.out.flush();
    directory.noteExit(rank);
    Endpoint joined = endpoint;
    if (isOrphan()) {
      directory.delete();
    } else if (joined != null && !directory.isStopping()) {
      try {
        joined.close();
      } catch (RuntimeException e) {
        report(RankFailure.threw(rank, e));
      }
    }
  }

  /**
   * A process gets another parent the moment its own dies, even if nobody reaps that one. On
   * Windows it keeps the dead one.
   */
  private boolean isOrphan() {
    return ProcessHandle.current()
        .parent()
        .filter(parent -> parent.pid() == launcher && parent.isAlive())
        .isEmpty();
  }

  private void watchLauncher() {
    for (boolean orphan = false; !orphan; ) {
      try {
        pause(LAUNCHER_CHECK);
        orphan = isOrphan();
      } catch (OutOfMemoryError _) {
        // The program may recover, and must still be watched then.
      }
    }
    Thread.ofPlatform().daemon().start(() -> System.exit(1));
    pause(ProcessJob.GRACE);
    directory.delete();
    Runtime.getRuntime().halt(1);
  }

  private static void pause(Duration time) {
    try {
      Thread.sleep(time);
    } catch (InterruptedException _) {
      // A program that interrupts every thread must not end the watch.
    }
  }

  /** Tells the launcher of a wait for input, so that it shows a prompt that has no line end. */
  private final class Input extends FilterInputStream {
    Input(InputStream source) {
      super(source);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (available() > 0) {
        return in.read(into, offset, length);
      }
      directory.markReading(true);
      try {
        return in.read(into, offset, length);
      } finally {
        directory.markReading(false);
      }
    }
  }
}
