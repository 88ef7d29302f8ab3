package io.fastmessages.net.rendezvous;

import io.fastmessages.JoinException;
import io.fastmessages.Settings;
import io.fastmessages.WaitInterruptedException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The time that one rank has for joining. */
public final class Deadline {
  private static final long LEAST_PAUSE_NS = 1_000_000;

  private final long startNs = System.nanoTime();
  private final int rank;
  private final int size;
  private final Settings settings;

  /** Starts it. */
  public Deadline(int rank, int size, Settings settings) {
    this.rank = rank;
    this.size = size;
    this.settings = settings;
  }

  /** Returns the time left, and throws if the thread is interrupted. */
  long remainingNs() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    return settings.joinTimeout().toNanos() - (System.nanoTime() - startNs);
  }

  /** As {@link #remainingNs}, but never less than none. */
  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, remainingNs()));
  }

  /** Waits a little, longer in a large job, whose ranks all poll. Returns whether to go on. */
  boolean pause() {
    if (remainingNs() <= 0) {
      return false;
    }
    long waitedNs = System.nanoTime() - startNs;
    LockSupport.parkNanos(Math.clamp(waitedNs / 32, LEAST_PAUSE_NS, (30 + size) * LEAST_PAUSE_NS));
    return true;
  }

  /** Returns the failure that lists the ranks which are not present. */
  JoinException passed(String where, IntPredicate present) {
    List<Integer> missing = IntStream.range(0, size).filter(present.negate()).boxed().toList();
    return new JoinException(
        "rank %d timed out joining %s after %d ms (setting join_timeout_ms): missing ranks %s of %d"
            .formatted(rank, where, settings.joinTimeout().toMillis(), missing, size));
  }

  /** Returns what an interrupted join throws. */
  public static WaitInterruptedException interrupted() {
    return new WaitInterruptedException("the job to start");
  }
}
