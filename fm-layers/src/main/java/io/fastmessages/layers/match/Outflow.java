package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.layers.match.Transfer.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sending side: starts sends, and keeps track of the peers with work left. */
final class Outflow extends PerPeer<Outlet> {
  /** Where a header, or a short message, is put together. */
  final byte[] words = new byte[Wire.HEADER_BYTES + Wire.SHORT_BYTES];

  final long eagerBytes;

  private final Matcher matcher;
  private final Endpoint endpoint;
  private final List<Outlet> busy = new ArrayList<>();
  private final long gatheredBytes;
  private byte @Nullable [] piece;

  /** Whether the matcher is waiting, which is the only time that a message may stay open. */
  private boolean waiting;

  Outflow(Matcher matcher, Endpoint endpoint, MatchOptions options) {
    super(endpoint.size());
    this.matcher = matcher;
    this.endpoint = endpoint;
    eagerBytes =
        options.rendezvous()
            ? Math.min(options.eagerBytes(), Wire.allowance(endpoint.size()) / 2)
            : MatchOptions.MAX_STAGED_BYTES;
    gatheredBytes = options.gather() ? eagerBytes : -1;
  }

  void register() {
    endpoint.register(
        Wire.ACCEPT, from -> peer(from.source()).answer(from.receiveLong(), from.receiveLong()));
    endpoint.register(Wire.CREDIT, from -> peer(from.source()).credit(from.receiveLong()));
  }

  @Override
  Outlet create(int rank) {
    return new Outlet(this, endpoint, rank);
  }

  byte[] piece() {
    if (piece == null) {
      piece = new byte[Wire.PIECE_BYTES];
    }
    return piece;
  }

  boolean trySendAtOnce(int to, long envelope, Object buffer, long offset, long length) {
    return length <= gatheredBytes
        && peer(to).trySendAtOnce(envelope, buffer, offset, (int) length);
  }

  Transfer start(Transfer send) {
    if (!matcher.options().gather() && send.length <= MatchOptions.MAX_STAGED_BYTES) {
      byte[] copy = new byte[(int) send.length];
      Pieces.read(send.buffer, send.offset, copy, 0, copy.length);
      matcher.chargeCopy(Wire.HEADER_BYTES + send.length);
      send.buffer = copy;
      send.offset = 0;
    }
    send.enter(Stage.QUEUED);
    peer(send.peer).add(send);
    return send;
  }

  void cancel(Transfer send) {
    peer(send.peer).cancel(send);
  }

  void advance(Outlet outlet) {
    try {
      outlet.push();
    } finally {
      if (outlet.hasWork()) {
        if (!outlet.listed) {
          outlet.listed = true;
          busy.add(outlet);
        }
        if (!waiting) {
          outlet.cutShort();
        }
      }
    }
  }

  /** Sends what there is room for, to every peer. */
  void advance() {
    if (!busy.isEmpty()) {
      advanceBusy();
    }
  }

  boolean isIdle() {
    return busy.isEmpty();
  }

  private void advanceBusy() {
    // A callback may add to the list, so it is walked by index and up to its current end.
    int at = 0;
    while (at < busy.size()) {
      Outlet outlet = busy.get(at);
      advance(outlet);
      if (outlet.hasWork()) {
        at++;
      } else {
        outlet.listed = false;
        busy.set(at, busy.getLast());
        busy.removeLast();
      }
    }
  }

  void beginWait() {
    waiting = true;
  }

  void endWait() {
    waiting = false;
    for (int at = 0; at < busy.size(); at++) {
      busy.get(at).cutShort();
    }
  }
}
