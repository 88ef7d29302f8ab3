package io.fastmessages.cli.launch;

import io.fastmessages.mpi.Ending;
import io.fastmessages.mpi.Session;

/**
 * Finalizes MPI for a program that ends without doing so, as MPJ Express allows. Its large buffered
 * and started sends are still in its own memory, and would be lost.
 */
public final class MissingFinalize {
  private MissingFinalize() {}

  /** Call it on a rank's main thread, when the rank's other threads have ended. */
  public static void supply() {
    if (isMissing()) {
      Thread.interrupted(); // An interrupt left standing must not cut the last messages off.
      Session.current().finish();
    }
  }

  /** The same in a rank that has a JVM to itself, whose other threads may still be calling MPI. */
  public static void supplyAfterOtherThreads() throws InterruptedException {
    Ending.finalizeAfterOtherThreads();
  }

  private static boolean isMissing() {
    return Session.isInitialized() && !Session.isFinalized();
  }
}
