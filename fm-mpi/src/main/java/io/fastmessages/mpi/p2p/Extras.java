package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.type.Region;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of a {@link Request} that a plain send or receive does without, and so never makes. */
final class Extras {
  /** Starts a persistent request. */
  @Nullable Supplier<Request> starter;

  /** What a receive unpacks into, if its data does not lie side by side. */
  @Nullable Region region;

  /** Until its maker ends a request that is no transfer: words that complete "waiting for". */
  @Nullable Supplier<String> promise;

  /** Runs in the call that finds the request done. */
  @Nullable Runnable epilogue;

  // How it ended, once that has been worked out.
  @Nullable Status outcome;
  @Nullable RuntimeException failure;

  /** Its index in the set in which a wait for any request last saw it. */
  int slot;

  /** Whether its end is reported to the session's {@link Completions}. */
  boolean watched;

  /** Makes ready for the next start. */
  void reset() {
    region = null;
    outcome = null;
    failure = null;
    watched = false;
  }
}
