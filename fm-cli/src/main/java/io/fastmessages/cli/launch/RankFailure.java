package io.fastmessages.cli.launch;

import io.fastmessages.cli.launch.sharing.StaticsMover;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rank threw an exception out of its main method, exited with a status other than 0, aborted or
 * died.
 */
public final class RankFailure extends RuntimeException {
  private final int status;
  private final boolean exited;

  private RankFailure(String message, @Nullable Throwable cause, int status, boolean exited) {
    super(message, cause, false, false);
    // The shell sees only the low byte, and must not take 256 for success.
    this.status = (status & 0xFF) == 0 ? 1 : status & 0xFF;
    this.exited = exited;
  }

  /** Returns the failure of a rank that threw. */
  public static RankFailure threw(int rank, Throwable thrown) {
    return new RankFailure("rank " + rank + " failed", thrown, 1, false);
  }

  /** Returns the failure of a rank that exited by itself. */
  public static RankFailure exited(int rank, int status) {
    return new RankFailure("rank " + rank + " exited with status " + status, null, status, true);
  }

  /** Returns the failure of a rank that a signal ended. */
  public static RankFailure killed(int rank, int signal) {
    return described("rank " + rank + " was killed by signal " + signal, 128 + signal);
  }

  /** Returns the failure of a rank that aborted the job through MPI. */
  public static RankFailure aborted(int rank, String reason, int status) {
    return described("rank " + rank + ": " + reason, status);
  }

  /** Returns a failure that is already in words, such as another process's {@link #describe}. */
  public static RankFailure described(String description, int status) {
    return new RankFailure(description, null, status, false);
  }

  /** Returns whether the rank exited by itself. */
  public boolean exited() {
    return exited;
  }

  /** Returns the job's exit status, from 1 to 255. */
  public int status() {
    return status;
  }

  /** Names the rank and what it threw, with a stack trace that ends at the program's main. */
  public String describe() {
    Throwable thrown = getCause();
    if (thrown == null) {
      return String.valueOf(getMessage());
    }
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
      link.setStackTrace(StaticsMover.asWritten(withoutLauncher(link.getStackTrace())));
    }
    var trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String description = getMessage() + ": " + trace.toString().stripTrailing();
    return description.contains("NoClassDefFoundError: mpi/")
        ? description + "\nIf the dialect of MPI was not detected, give --mpi openmpi or --mpi mpj."
        : description;
  }

  private static StackTraceElement[] withoutLauncher(StackTraceElement[] frames) {
    for (int i = 0; i < frames.length; i++) {
      if (frames[i].getClassName().equals(MainMethod.class.getName())) {
        int end = i;
        while (end > 0 && "java.base".equals(frames[end - 1].getModuleName())) {
          end--;
        }
        return Arrays.copyOf(frames, end);
      }
    }
    return frames;
  }
}
