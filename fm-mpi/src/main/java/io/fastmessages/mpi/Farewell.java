package io.fastmessages.mpi;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.collective.CollectiveException;
import io.fastmessages.layers.collective.Group;
import io.fastmessages.layers.collective.Thresholds;
import io.fastmessages.layers.match.Matcher;

/**
 * The ranks' meeting in finalize. A rank first tells all others, so that a call that waits for it
 * fails. The simulator needs no telling, as it reports such a wait as a deadlock.
 */
final class Farewell {
  private static final int HANDLER = 1312;
  private static final int CONTEXT = Group.MAX_CONTEXT - 1;

  private final Session session;
  private final Group everybody;

  /** The handler also keeps the session alive for as long as the endpoint is. */
  Farewell(Session session, Matcher matcher) {
    this.session = session;
    everybody = new Group(matcher, CONTEXT, Thresholds.DEFAULT);
    matcher.endpoint().reserve("MPI", HANDLER, 1);
    matcher.endpoint().register(HANDLER, message -> noteFinalized(message.source()));
  }

  private void noteFinalized(int rank) {
    if (!session.isFinished()) {
      var cause = new PeerClosedException("rank " + rank + " has called finalize");
      session.matcher().expectNothing(rank, CONTEXT, cause);
    }
  }

  void meet() {
    Matcher matcher = session.matcher();
    try {
      if (!session.endpoint().isSimulated()) {
        matcher.flush(); // Or the notice would overtake messages that are still to be received.
        tellAll(matcher.endpoint());
      }
      everybody.barrier().run();
    } catch (PeerClosedException | CollectiveException e) {
      // A rank that ended without finalize has no more need of this one; a lost one is an error.
      PeerLostException loss = matcher.loss();
      if (loss != null) {
        throw loss;
      }
    } finally {
      matcher.expectEverybody();
    }
  }

  private static void tellAll(Endpoint endpoint) {
    for (int rank = 0; rank < endpoint.size(); rank++) {
      try {
        if (rank != endpoint.rank()) {
          endpoint.send4(rank, HANDLER, 0, 0, 0, 0);
        }
      } catch (PeerClosedException | PeerLostException e) {
        // It waits for nothing any more, and the barrier reports a loss.
      }
    }
  }
}
