package io.fastmessages.shm;

import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.util.concurrent.locks.LockSupport;

/** A rank's place in a job: the lock that shows it to be alive, and the mapped file. */
record Seat(JobDirectory directory, LockFile locks, FileLock lock, JobFile file, int rank) {
  private static final long GATE_WAIT_NS = 1_000_000_000;
  private static final long GATE_RETRY_NS = 200_000;

  /** Gives everything back. The last rank to leave removes the job's files. */
  void vacate() throws IOException {
    boolean interrupted = Thread.interrupted();
    try (locks) {
      // Unmapped first, as Windows removes no file that any rank has mapped.
      try (lock) {
        file.close();
      }
      // The gate's holder may be paused. The next job sweeps up whatever is left here.
      long startNs = System.nanoTime();
      while (!locks.isAnyoneSeated() && System.nanoTime() - startNs < GATE_WAIT_NS) {
        try (FileLock gate = locks.tryGate()) {
          if (gate != null) {
            removeIfEmpty(directory, locks);
            return;
          }
        }
        LockSupport.parkNanos(GATE_RETRY_NS);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Removes the job's files if no rank is in it. The caller holds the gate. */
  static void removeIfEmpty(JobDirectory directory, LockFile locks) throws IOException {
    if (locks.isCurrent() && !locks.isAnyoneSeated()) {
      directory.sweep();
      Files.deleteIfExists(directory.lock());
    }
  }
}
