package io.fastmessages.bench.traffic;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.result.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Traffic between the calling thread, as rank 0, and followers that are threads or processes. */
public final class Team implements AutoCloseable {
  private static final long EXPLAIN_NS = 2_000_000_000L;

  private final Link link;
  private final Traffic lead;
  private final Meeting meeting;
  private final Thread leader = Thread.currentThread();
  private final List<Thread> followers = new ArrayList<>();
  private final AtomicReference<@Nullable IllegalStateException> failure = new AtomicReference<>();
  private boolean paused = true;
  private long soughtNs;

  /**
   * Starts the followers and returns, paused, once all are connected. The team owns the link.
   *
   * @param follower sees that {@link #follow} runs for a rank, here or elsewhere, and waits for it
   */
  public Team(Link link, Commons commons, Case kind, int bytes, IntConsumer follower) {
    this.link = link;
    meeting = new Meeting(commons, 0, kind.ranks());
    for (int rank = 1; rank < kind.ranks(); rank++) {
      followers.add(start(rank, follower));
    }
    try {
      lead = open(link, kind, bytes, 0);
      meeting.awaitAll();
    } catch (RuntimeException e) {
      RuntimeException cause = explain(e);
      followers.forEach(Thread::interrupt);
      throw cause;
    }
  }

  private Thread start(int rank, IntConsumer follower) {
    return Thread.ofPlatform()
        .name("rank " + rank)
        .group(link.threadGroup(rank))
        .daemon()
        .uncaughtExceptionHandler(
            (thread, e) -> {
              String message = thread.getName() + " failed: " + e.getMessage();
              if (failure.compareAndSet(null, new IllegalStateException(message, e))) {
                leader.interrupt();
              }
            })
        .start(() -> follower.accept(rank));
  }

  private static Traffic open(Link link, Case kind, int bytes, int rank) {
    return Traffic.of(kind, link.open(rank, kind, bytes), kind.batch(bytes));
  }

  /** Plays a rank other than 0 until the team closes, and throws if its payload was wrong. */
  public static void follow(Link link, Commons commons, Case kind, int bytes, int rank) {
    Traffic traffic = open(link, kind, bytes, rank);
    var meeting = new Meeting(commons, rank, kind.ranks());
    long batches = 0;
    while (meeting.attend()) {
      do {
        traffic.follow();
      } while (!meeting.isCalledAfter(++batches));
    }
    traffic.port.checkPayload();
  }

  /** Returns rank 0's part, for the calling thread to step while the team is not paused. */
  public Traffic lead() {
    return lead;
  }

  /** Finishes the batch and stops the traffic. */
  public void pause() {
    if (!paused) {
      meeting.callAfter(lead.batches() + 1);
      lead.finishBatch();
      meeting.awaitAll();
      paused = true;
    }
  }

  /** Ends a pause. */
  public void resume() {
    paused = false;
    meeting.resume();
  }

  /** In a pause of two ranks: returns a bare cache line's one-way time. */
  public double bounceNs() {
    return meeting.bounceNs();
  }

  /** As {@link #bounceNs}, once the cores are placed as wanted or the trial's patience is spent. */
  public double seekNs(Placement wanted) {
    double ns = meeting.bounceNs();
    while (!wanted.includes(ns) && soughtNs < wanted.patience().toNanos()) {
      long start = System.nanoTime();
      ns = meeting.reshuffleNs();
      soughtNs += System.nanoTime() - start;
    }
    return ns;
  }

  /** In a pause: returns the heap bytes that all ranks have allocated so far. */
  public long allocatedBytes() {
    return meeting.allocatedBytes();
  }

  /** Returns a follower's failure, if one is or soon becomes known, in place of its symptom. */
  public RuntimeException explain(RuntimeException symptom) {
    long start = System.nanoTime();
    while (failure.get() == null && System.nanoTime() - start < EXPLAIN_NS) {
      LockSupport.parkNanos(EXPLAIN_NS / 100);
    }
    IllegalStateException first = failure.get();
    return first == null ? symptom : first;
  }

  /** Ends the traffic, and throws if a follower failed or received a wrong payload. */
  @Override
  public void close() {
    try (link) {
      if (failure.get() == null) {
        pause();
        meeting.end();
        for (Thread follower : followers) {
          follower.join();
        }
      }
    } catch (InterruptedException e) {
      leader.interrupt();
    } finally {
      followers.forEach(Thread::interrupt);
      throwIfFailed();
    }
  }

  private void throwIfFailed() {
    IllegalStateException first = failure.get();
    if (first != null) {
      Thread.interrupted();
      throw first;
    }
  }
}
