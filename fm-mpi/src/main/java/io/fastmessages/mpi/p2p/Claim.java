package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has taken, and that only a receive through here can get. */
public final class Claim {
  private final Session session;
  private final Mover mover;
  private final Status status;
  private final io.fastmessages.layers.match.@Nullable Status message;
  private boolean received;

  Claim(
      Session session,
      Mover mover,
      Status status,
      io.fastmessages.layers.match.@Nullable Status message) {
    this.session = session;
    this.mover = mover;
    this.status = status;
    this.message = message;
  }

  /** Returns what the probe found. */
  public Status status() {
    return status;
  }

  /** Returns whether the probe was for {@link Channel#PROC_NULL}. */
  public boolean isNoProc() {
    return message == null;
  }

  /** Returns whether a receive has taken it. */
  public boolean isReceived() {
    return received;
  }

  /** Receives the message. */
  public Status receive(@Nullable Object buffer, int offset, int count, Datatype type) {
    return startReceive(buffer, offset, count, type).await();
  }

  /** Starts to receive the message. */
  public Request startReceive(@Nullable Object buffer, int offset, int count, Datatype type) {
    return session.locked(
        () -> {
          if (received) {
            throw new MpiError(ErrorClass.REQUEST, "the probed message has been received already");
          }
          Request request =
              message == null
                  ? Request.receivingFromNobody(session)
                  : mover.startClaimed(message, buffer, offset, count, type);
          received = true;
          return request;
        });
  }
}
