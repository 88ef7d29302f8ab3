package io.fastmessages.mpi.p2p;

import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Transfer;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Region;
import org.jspecify.annotations.Nullable;

/** A channel's sends and receives on the matcher. The caller holds the session's lock. */
final class Mover {
  private final Session session;
  private final Matcher matcher;
  private final int context;
  private final Peers peers;
  private final Binding binding;
  private final boolean allSynchronous;

  Mover(Session session, int context, Peers peers) {
    this.session = session;
    this.context = context;
    this.peers = peers;
    matcher = session.matcher();
    binding = Binding.of(session);
    allSynchronous = session.options().synchronousSends();
  }

  /** The short blocking path. */
  void send(@Nullable Object buffer, int offset, int count, Datatype type, int to, int tag) {
    int peer = peers.destination(to, tag);
    if (allSynchronous || peer == Channel.PROC_NULL) {
      finish(startSend(SendMode.STANDARD, buffer, offset, count, type, to, tag));
      return;
    }
    Object data = binding.bind(buffer, offset, count, type, false);
    matcher.send(peer, context, tag, type.kind(), data, binding.offset, binding.length);
  }

  Request startSend(
      SendMode mode,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int to,
      int tag) {
    int peer = peers.destination(to, tag);
    if (peer == Channel.PROC_NULL) {
      type.length(count);
      return Request.sending(session, null);
    }
    int kind = type.kind();
    if (mode == SendMode.BUFFERED) {
      Region region = Region.toSend(buffer, offset, count, type);
      SendBuffer account = SendBuffer.of(session);
      account.checkRoom(region.length());
      byte[] copy = region.toBytes();
      account.hold(matcher.startSend(peer, context, tag, kind, copy, 0, copy.length), copy.length);
      return Request.sending(session, null);
    }
    Object data = binding.bind(buffer, offset, count, type, false);
    return post(
        mode == SendMode.SYNCHRONOUS, peer, tag, kind, data, binding.offset, binding.length);
  }

  /** Starts a standard send of a copy, so that the buffer can take a message meanwhile. */
  Request startSendOfCopy(
      @Nullable Object buffer, int offset, int count, Datatype type, int to, int tag) {
    int peer = peers.destination(to, tag);
    if (peer == Channel.PROC_NULL) {
      return Request.sending(session, null);
    }
    byte[] copy = Region.toSend(buffer, offset, count, type).toBytes();
    return post(false, peer, tag, type.kind(), copy, 0, copy.length);
  }

  private Request post(
      boolean synchronous, int peer, int tag, int kind, Object data, long offset, long length) {
    Transfer send =
        synchronous || allSynchronous
            ? matcher.startSynchronousSend(peer, context, tag, kind, data, offset, length)
            : matcher.startSend(peer, context, tag, kind, data, offset, length);
    if (send.isDone() && send.failure() == null) {
      send.recycle();
      return Request.sending(session, null);
    }
    return Request.sending(session, send);
  }

  /** The short blocking path. */
  Status receive(
      @Nullable Object buffer, int offset, int count, Datatype type, int from, int tag, Status to) {
    int peer = peers.source(from, tag);
    if (peer == Channel.PROC_NULL) {
      type.length(count);
      return to.fromNobody();
    }
    int room = type.room(buffer, offset, count);
    Object into = binding.bind(buffer, offset, room, type, true);
    var found = matcher.receive(peer, context, tag, into, binding.offset, binding.length);
    Receipts.check(
        peers.describe(found, to), found.truncated(), room, type, Binding.regionOf(into));
    return to;
  }

  Request startReceive(
      @Nullable Object buffer, int offset, int count, Datatype type, int from, int tag) {
    int peer = peers.source(from, tag);
    if (peer == Channel.PROC_NULL) {
      type.length(count);
      return Request.receivingFromNobody(session);
    }
    int room = type.room(buffer, offset, count);
    Object into = binding.bind(buffer, offset, room, type, true);
    Transfer receive =
        matcher.startReceive(peer, context, tag, into, binding.offset, binding.length);
    return Request.receiving(session, receive, peers, room, type, Binding.regionOf(into));
  }

  Request startClaimed(
      io.fastmessages.layers.match.Status claimed,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type) {
    int room = type.room(buffer, offset, count);
    Object into = binding.bind(buffer, offset, room, type, true);
    Transfer receive = matcher.startReceive(claimed, into, binding.offset, binding.length);
    return Request.receiving(session, receive, peers, room, type, Binding.regionOf(into));
  }

  /** Checks a buffer that is to be used later, unless the peer is nobody. */
  void check(@Nullable Object buffer, int offset, int count, Datatype type, int peer, boolean in) {
    if (peer == Channel.PROC_NULL) {
      type.length(count);
    } else {
      type.locate(buffer, offset, in ? type.room(buffer, offset, count) : count, in);
    }
  }

  /** Completes a request that the program cannot reach, so a wait that throws has to cancel it. */
  Status finish(Request request) {
    try {
      request.awaitDone();
    } finally {
      request.abandon();
    }
    return request.take(new Status());
  }

  /** Completes a send and a receive, and returns the receive's status. */
  Status finish(Request send, Request receive) {
    try {
      Status status = finish(receive);
      finish(send);
      return status;
    } finally {
      send.abandon();
    }
  }
}
