package io.fastmessages.mpi.comm;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.comm.Communicator.Duplication;
import io.fastmessages.mpi.p2p.Request;
import java.util.concurrent.CompletableFuture;

/** Duplicates a communicator. */
final class Duplicates {
  private Duplicates() {}

  static Communicator make(Communicator parent) {
    Communicator duplicate = parent.twin().open(parent.agree());
    parent.attributes().copyTo(duplicate.attributes());
    return duplicate;
  }

  /** Opens the duplicate as soon as its id is agreed, which may be inside a handler. */
  static Duplication start(Communicator parent) {
    Communicator duplicate = parent.twin();
    parent.attributes().copyTo(duplicate.attributes());
    Meeting meeting = parent.meet();
    Session session = meeting.session();
    session.enter();
    try {
      Request request = Request.pending(session, meeting::describe);
      CompletableFuture<?> opened = parent.owner.ids.agree(meeting).thenAccept(duplicate::open);
      var _ = opened.whenComplete((_, _) -> finish(request, opened));
      return new Duplication(duplicate, request);
    } finally {
      session.leave();
    }
  }

  private static void finish(Request request, CompletableFuture<?> outcome) {
    request.end(outcome.isCompletedExceptionally() ? Meeting.failure(outcome) : null);
  }
}
