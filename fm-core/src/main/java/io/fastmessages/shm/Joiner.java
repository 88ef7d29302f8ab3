package io.fastmessages.shm;

import io.fastmessages.JoinException;
import io.fastmessages.PeerLostException;
import io.fastmessages.Settings;
import io.fastmessages.WaitInterruptedException;
import io.fastmessages.job.Rank;
import io.fastmessages.nic.Nic;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one rank into the job in a directory. Ranks pass a gate one at a time. One that finds no
 * living rank there replaces whatever is left with a new job, so no rank is special and no old
 * message survives.
 */
public final class Joiner {
  private static final long LEAST_PAUSE_NS = 100_000;
  private static final long MOST_PAUSE_NS = 30_000_000;

  /** Every waiting rank probes every other, which takes the cores from those still starting. */
  private static final long PROBE_PERIOD_NS = 400_000_000;

  private final JobDirectory directory;
  private final int rank;
  private final int size;
  private final int ringBytes;
  private final Settings settings;
  private final long startNs = System.nanoTime();
  private String obstacle = "another process is still setting the job up";

  private Joiner(Path path, int rank, int size, Settings settings) throws IOException {
    ringBytes = Region.ringBytes(size, settings);
    this.rank = Nic.checkRank(rank, size);
    this.size = size;
    this.settings = settings;
    directory = JobDirectory.prepare(path);
  }

  /** Returns the rank once every rank has joined. */
  public static Rank join(Path directory, int rank, int size, Settings settings) {
    return new Rank(join(directory, rank, size, settings, false), settings);
  }

  /**
   * Returns the rank's bare NIC once every rank has joined, in a directory that serves this job
   * alone. The rings lose their name at once, so that a killed job leaves no memory in use, and the
   * last rank to leave removes the directory.
   */
  public static Nic joinNic(Path directory, int rank, int size, Settings settings) {
    return join(directory, rank, size, settings, true);
  }

  private static Nic join(
      Path directory, int rank, int size, Settings settings, boolean throwaway) {
    try {
      return new Joiner(directory, rank, size, settings).join(throwaway);
    } catch (ClosedByInterruptException e) {
      throw interrupted(directory);
    } catch (IOException e) {
      throw new JoinException("rank " + rank + " cannot join in " + directory + ": " + e, e);
    }
  }

  private Nic join(boolean throwaway) throws IOException {
    Seat seat;
    while ((seat = tryToEnter()) == null) {
      if (!pause()) {
        throw gaveUp(obstacle);
      }
    }
    try {
      awaitOthers(seat);
      if (throwaway) {
        directory.unlinkRings();
      }
      Host host = new ProcessHost(seat, throwaway);
      return new ShmNic(seat.file().region(), rank, host, settings.waiting());
    } catch (IOException | RuntimeException e) {
      seat.vacate();
      throw e;
    }
  }

  private @Nullable Seat tryToEnter() throws IOException {
    LockFile locks = LockFile.openOrCreate(directory.lock());
    if (locks == null) {
      return null;
    }
    Seat seat = null;
    try (FileLock gate = locks.tryGate()) {
      if (gate != null && locks.isCurrent()) {
        try {
          seat = enter(locks);
        } finally {
          Seat.removeIfEmpty(directory, locks);
        }
      }
      return seat;
    } finally {
      if (seat == null) {
        locks.close();
      }
    }
  }

  private @Nullable Seat enter(LockFile locks) throws IOException {
    if (!locks.isAnyoneSeated()) {
      directory.sweep();
      JobFile.create(directory.rings(), size, ringBytes);
    }
    JobFile file = JobFile.open(directory.rings(), true);
    FileLock lock = null;
    try {
      lock = admits(file, locks) ? locks.trySeat(rank) : null;
      if (lock == null) {
        return null;
      }
      file.markJoined(rank);
      return new Seat(directory, locks, lock, file, rank);
    } finally {
      if (lock == null) {
        file.close();
      }
    }
  }

  /** Returns false if this rank has been in that job, which therefore has to end first. */
  private boolean admits(JobFile file, LockFile locks) throws IOException {
    Region region = file.region();
    boolean taken = locks.isSeated(rank);
    if (!taken && file.hasJoined(rank)) {
      List<Integer> running = new ArrayList<>();
      for (int peer = 0; peer < region.size(); peer++) {
        if (locks.isSeated(peer)) {
          running.add(peer);
        }
      }
      obstacle = "it has left the job there, in which ranks " + running + " are still running";
      return false;
    }
    checkSame("size", region.size(), size);
    checkSame("ring_bytes", region.ringBytes(), ringBytes);
    if (taken) {
      throw new JoinException(
          "rank %d is already taken in %s: each rank joins once, and each job needs its own directory"
              .formatted(rank, directory.path()));
    }
    return true;
  }

  private void checkSame(String what, int theirs, int ours) {
    if (theirs != ours) {
      throw new JoinException(
          "the job in %s has %s %d, but rank %d asks for %s %d"
              .formatted(directory.path(), what, theirs, rank, what, ours));
    }
  }

  private void awaitOthers(Seat seat) throws IOException {
    JobFile file = seat.file();
    long probedNs = System.nanoTime();
    while (!file.hasStarted()) {
      if (System.nanoTime() - probedNs > PROBE_PERIOD_NS) {
        probedNs = System.nanoTime();
        checkPeers(seat);
      }
      if (!pause()) {
        var missing = IntStream.range(0, size).filter(r -> !file.hasJoined(r)).boxed().toList();
        if (file.withdraw(rank)) {
          throw gaveUp("missing ranks " + missing + " of " + size);
        }
      }
    }
  }

  private void checkPeers(Seat seat) throws IOException {
    for (int peer = 0; peer < size; peer++) {
      if (seat.file().hasJoined(peer) && hasDied(seat, peer) && seat.file().withdraw(rank)) {
        throw new PeerLostException(peer, "it ended while the job was being set up");
      }
    }
  }

  /** The second looks rule out a peer that withdrew, and one that then came back. */
  private static boolean hasDied(Seat seat, int peer) throws IOException {
    LockFile locks = seat.locks();
    return !locks.isSeated(peer) && seat.file().hasJoined(peer) && !locks.isSeated(peer);
  }

  /** Waits a little, and returns whether to go on. */
  private boolean pause() {
    long waitedNs = System.nanoTime() - startNs;
    if (Thread.currentThread().isInterrupted() || waitedNs >= settings.joinTimeout().toNanos()) {
      return false;
    }
    LockSupport.parkNanos(Math.clamp(waitedNs / 16, LEAST_PAUSE_NS, MOST_PAUSE_NS));
    return true;
  }

  private RuntimeException gaveUp(String why) {
    return Thread.currentThread().isInterrupted()
        ? interrupted(directory.path())
        : new JoinException(
            "rank %d timed out joining in %s after %d ms (setting join_timeout_ms): %s"
                .formatted(rank, directory.path(), settings.joinTimeout().toMillis(), why));
  }

  private static WaitInterruptedException interrupted(Path directory) {
    return new WaitInterruptedException("the job in " + directory + " to start");
  }
}
