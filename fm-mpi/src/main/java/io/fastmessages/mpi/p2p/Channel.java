package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.SessionLock;
import io.fastmessages.mpi.type.Datatype;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a communicator sends through: a context, and the ranks in the job of its own group and of
 * the group that it reaches. A message's data is {@code count} items of {@code type} from element
 * {@code offset} of an array or a buffer. The calls that programs make in loops take the lock
 * without a lambda, so that they allocate none.
 *
 * <p>A receive may name more elements than its array has left, as only the message has to fit.
 */
public final class Channel {
  /** The source of a receive that takes a message from any rank. */
  public static final int ANY_SOURCE = -1;

  /** The tag of a receive that takes a message with any tag. */
  public static final int ANY_TAG = -1;

  /** The peer with which every call succeeds at once and moves nothing. */
  public static final int PROC_NULL = -2;

  /** The highest tag. */
  public static final int TAG_UB = Integer.MAX_VALUE;

  private final Session session;
  private final SessionLock lock;
  private final int context;
  private final int[] local;
  private final int rank;
  private final boolean inter;
  private final Peers peers;
  private final Mover mover;
  private final Prober prober;

  /** Makes a channel, which keeps the arrays. They are equal for an intra-communicator. */
  public Channel(Session session, int context, int[] local, int[] remote) {
    this.session = session;
    lock = session.lock();
    this.context = context;
    this.local = local;
    rank =
        IntStream.range(0, local.length)
            .filter(i -> local[i] == session.rank())
            .findFirst()
            .orElse(-1);
    inter = !Arrays.equals(local, remote);
    peers = new Peers(remote);
    mover = new Mover(session, context, peers);
    prober = new Prober(session, context, peers, mover);
  }

  /** Returns the session. */
  public Session session() {
    return session;
  }

  /** Returns the context. */
  public int context() {
    return context;
  }

  /** Returns the rank in the own group. */
  public int rank() {
    return rank;
  }

  /** Returns the size of the own group. */
  public int size() {
    return local.length;
  }

  /** Returns the size of the group that it reaches. */
  public int remoteSize() {
    return peers.jobRanks.length;
  }

  /** Returns whether the two groups differ. */
  public boolean isInter() {
    return inter;
  }

  /** Returns the own group's ranks in the job. */
  public int[] localRanks() {
    return local.clone();
  }

  /** Returns the ranks in the job of the group that it reaches. */
  public int[] remoteRanks() {
    return peers.jobRanks.clone();
  }

  /** Sends in standard mode. */
  public void send(@Nullable Object buffer, int offset, int count, Datatype type, int to, int tag) {
    SessionLock held = lock;
    held.enter();
    try {
      mover.send(buffer, offset, count, type, to, tag);
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      held.leave();
    }
  }

  /** Sends in that mode. */
  public void send(
      SendMode mode,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag) {
    if (mode == SendMode.STANDARD || mode == SendMode.READY) {
      send(buffer, offset, count, type, to, tag);
    } else {
      session.locked(
          () -> mover.finish(mover.startSend(mode, buffer, offset, count, type, to, tag)));
    }
  }

  /** Starts a send. */
  public Request startSend(
      SendMode mode,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag) {
    SessionLock held = lock;
    held.enter();
    try {
      return mover.startSend(mode, buffer, offset, count, type, to, tag);
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      held.leave();
    }
  }

  /** Returns a persistent send, not yet started. */
  public Request sendInit(
      SendMode mode,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag) {
    mover.check(buffer, offset, count, type, peers.destination(to, tag), false);
    Datatype kept = type.dup(); // The program may free the type before a start.
    return Request.persistent(
        session, () -> mover.startSend(mode, buffer, offset, count, kept, to, tag));
  }

  /** Receives a message. */
  public Status receive(
      @Nullable Object buffer, int offset, int count, Datatype type, int from, int tag) {
    return receive(buffer, offset, count, type, from, tag, new Status());
  }

  /** Receives a message, and fills in and returns {@code into}. */
  public Status receive(
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int from,
      int tag,
      Status into) {
    SessionLock held = lock;
    held.enter();
    try {
      return mover.receive(buffer, offset, count, type, from, tag, into);
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      held.leave();
    }
  }

  /** Starts a receive. */
  public Request startReceive(
      @Nullable Object buffer, int offset, int count, Datatype type, int from, int tag) {
    SessionLock held = lock;
    held.enter();
    try {
      return mover.startReceive(buffer, offset, count, type, from, tag);
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      held.leave();
    }
  }

  /** Returns a persistent receive, not yet started. */
  public Request receiveInit(
      @Nullable Object buffer, int offset, int count, Datatype type, int from, int tag) {
    mover.check(buffer, offset, count, type, peers.source(from, tag), true);
    Datatype kept = type.dup();
    return Request.persistent(
        session, () -> mover.startReceive(buffer, offset, count, kept, from, tag));
  }

  /** Sends and receives side by side, so that a ring of such calls cannot deadlock. */
  public Status sendReceive(
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag,
      @Nullable Object into,
      int intoOffset,
      int intoCount,
      Datatype intoType,
      int from,
      int fromTag) {
    SessionLock held = lock;
    held.enter();
    try {
      mover.check(into, intoOffset, intoCount, intoType, peers.source(from, fromTag), true);
      Request send = mover.startSend(SendMode.STANDARD, buffer, offset, count, type, to, tag);
      return mover.finish(
          send, mover.startReceive(into, intoOffset, intoCount, intoType, from, fromTag));
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      held.leave();
    }
  }

  /** As {@link #sendReceive}, with the message received taking the place of the one sent. */
  public Status sendReceiveReplace(
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag,
      int from,
      int fromTag) {
    return session.locked(
        () -> {
          mover.check(buffer, offset, count, type, peers.source(from, fromTag), true);
          Request send = mover.startSendOfCopy(buffer, offset, count, type, to, tag);
          return mover.finish(send, mover.startReceive(buffer, offset, count, type, from, fromTag));
        });
  }

  /** Waits for a message that such a receive would take, and leaves it. */
  public Status probe(int from, int tag) {
    return session.locked(() -> prober.probe(from, tag));
  }

  /** As {@link #probe}, but returns null if there is none yet. */
  public @Nullable Status tryProbe(int from, int tag) {
    return session.poll(() -> prober.tryProbe(from, tag));
  }

  /** A matched probe: as {@link #probe}, but no other receive can take the message. */
  public Claim claim(int from, int tag) {
    return session.locked(() -> prober.claim(prober.probe(from, tag), from, tag));
  }

  /** As {@link #claim}, but returns null if there is no message yet. */
  public @Nullable Claim tryClaim(int from, int tag) {
    return session.poll(
        () -> {
          Status found = prober.tryProbe(from, tag);
          return found == null ? null : prober.claim(found, from, tag);
        });
  }
}
