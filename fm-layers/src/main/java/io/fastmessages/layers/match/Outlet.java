package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.match.Transfer.Stage;
import io.fastmessages.nic.Buffers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that goes to one peer, in order. It never waits and runs no handler. */
final class Outlet {
  /** Long data goes in messages of this size, so that answers to the peer can pass between. */
  private static final long DATA_BYTES = 256 << 10;

  private record Notice(int kind, long first, long second) {}

  private final Outflow outflow;
  private final Endpoint endpoint;
  private final int rank;
  private final Deque<Notice> notices = new ArrayDeque<>(0);
  private final Deque<Transfer> sends = new ArrayDeque<>(0);
  private final Map<Long, Transfer> offers = new LinkedHashMap<>();
  private long tickets;
  private long credit;

  /** Whether the peer holds too much unexpected data, and so wants offers. */
  private boolean full;

  private boolean pushing;
  private @Nullable OutgoingMessage open;

  /** The position in the first send at which the open message ends. */
  private long openEnd;

  private @Nullable RuntimeException departure;

  /** Whether the outflow has this among those with work left. */
  boolean listed;

  Outlet(Outflow outflow, Endpoint endpoint, int rank) {
    this.outflow = outflow;
    this.endpoint = endpoint;
    this.rank = rank;
    credit = Wire.allowance(endpoint.size());
  }

  /** The hot path: sends a message in one packet if nothing stands in its way. */
  boolean trySendAtOnce(long envelope, Object buffer, long offset, int length) {
    if (listed || pushing || credit <= 0) {
      return false;
    }
    try {
      return sendShort(envelope, buffer, offset, length);
    } catch (RuntimeException e) {
      return false; // The general path meets it again, and has a transfer to fail.
    }
  }

  private boolean sendShort(long envelope, Object buffer, long offset, int length) {
    boolean sent =
        (!(buffer instanceof Pieces.Piecewise)
                && endpoint.trySendAtOnce(rank, Wire.SHORT, envelope, buffer, offset, length))
            || (length <= Wire.SHORT_BYTES && sendCopied(envelope, buffer, offset, length));
    if (sent) {
      credit -= length + Wire.RECORD_BYTES;
    }
    return sent;
  }

  private boolean sendCopied(long envelope, Object buffer, long offset, int length) {
    byte[] words = outflow.words;
    Wire.put(words, 0, envelope);
    Pieces.read(buffer, offset, words, Wire.HEADER_BYTES, length);
    return endpoint.trySend(rank, Wire.SHORT, words, 0, Wire.HEADER_BYTES + length);
  }

  void add(Transfer send) {
    if (departure != null) {
      send.fail(departure);
      return;
    }
    sends.add(send);
    if (!listed) {
      outflow.advance(this);
    }
  }

  void tell(int kind, long first, long second) {
    if (departure == null) {
      notices.add(new Notice(kind, first, second));
      outflow.advance(this);
    }
  }

  void credit(long bytes) {
    credit += bytes;
    full = bytes == 0;
  }

  void answer(long ticket, long bytes) {
    Transfer send = offers.remove(ticket);
    if (send == null) {
      return; // It has failed, as the peer has left since it answered.
    }
    send.length = bytes;
    if (bytes == Wire.WITHDRAWN) {
      send.finishCancelled();
    } else {
      // Even if it is empty: a receive that ended before its answer had left could strand the send.
      send.enter(Stage.SENDING_DATA);
      add(send);
    }
  }

  void cancel(Transfer send) {
    if (send.isAt(Stage.OFFERED)) {
      tell(Wire.WITHDRAW, send.ticket, 0);
    } else if (sends.remove(send)) {
      send.finishCancelled();
    }
  }

  void failOffers(Predicate<Transfer> which, RuntimeException cause) {
    for (Transfer send : offers.values().stream().filter(which).toList()) {
      offers.remove(send.ticket);
      send.fail(cause);
    }
  }

  boolean hasWork() {
    return !sends.isEmpty() || !notices.isEmpty();
  }

  /** Sends all that there is room for. A send that a callback starts meanwhile joins the loop. */
  void push() {
    if (pushing) {
      return;
    }
    pushing = true;
    try {
      boolean moved = true;
      while (moved && hasWork()) {
        moved = step();
      }
    } finally {
      pushing = false;
    }
  }

  private boolean step() {
    Transfer send = open == null && !notices.isEmpty() ? null : sends.getFirst();
    try {
      if (!(send == null ? pushNotice() : pushSend(send))) {
        return false;
      }
    } catch (PeerLostException | PeerClosedException e) {
      depart(e);
      return false;
    } catch (RuntimeException e) {
      if (send == null) {
        throw e;
      }
      abandon(send, e);
      return true;
    }
    if (send != null && (send.isAt(Stage.OFFERED) || send.position == send.length)) {
      sends.removeFirst();
      if (!send.isAt(Stage.OFFERED)) {
        send.finish();
      }
    }
    return true;
  }

  private boolean pushNotice() {
    Notice notice = notices.getFirst();
    Wire.put(outflow.words, 0, notice.first());
    Wire.put(outflow.words, 1, notice.second());
    boolean sent = endpoint.trySend(rank, notice.kind(), outflow.words, 0, 2 * Long.BYTES);
    if (sent) {
      notices.removeFirst();
    }
    return sent;
  }

  /** Returns whether one more of the protocol's messages has gone out whole. */
  private boolean pushSend(Transfer send) {
    if (!send.isAt(Stage.QUEUED)) {
      long end = Math.min(send.length, send.position + DATA_BYTES);
      return (open != null || begin(kindOfRest(send), send.position, end - send.position, end))
          && fill(send);
    }
    long envelope = Wire.envelope(send.context, send.tag, send.kind);
    if (send.synchronous || send.length > outflow.eagerBytes || (credit <= 0 && full)) {
      return offer(send, envelope);
    }
    if (credit <= 0) {
      return false;
    }
    if (sendShort(envelope, send.buffer, send.offset, (int) send.length)) {
      send.position = send.length;
      return true;
    }
    if (send.length <= Wire.SHORT_BYTES || !begin(Wire.EAGER, envelope, send.length, send.length)) {
      return false;
    }
    credit -= send.length + Wire.RECORD_BYTES;
    send.enter(Stage.SENDING_REST);
    return fill(send);
  }

  private static int kindOfRest(Transfer send) {
    return send.isAt(Stage.SENDING_DATA) ? Wire.DATA : Wire.REST;
  }

  private boolean offer(Transfer send, long envelope) {
    Wire.put(outflow.words, 0, envelope);
    Wire.put(outflow.words, 1, tickets);
    Wire.put(outflow.words, 2, send.length);
    boolean sent = endpoint.trySend(rank, Wire.OFFER, outflow.words, 0, 3 * Long.BYTES);
    if (sent) {
      send.ticket = tickets++;
      send.enter(Stage.OFFERED);
      offers.put(send.ticket, send);
    }
    return sent;
  }

  private boolean begin(int kind, long header, long bytes, long end) {
    OutgoingMessage message = endpoint.beginMessage(rank, kind, Wire.HEADER_BYTES + bytes);
    open = message;
    openEnd = end;
    Wire.put(outflow.words, 0, header);
    if (message.trySendPiece(outflow.words, 0, Wire.HEADER_BYTES) == 0) {
      cutShort();
    }
    return open != null;
  }

  private boolean fill(Transfer send) {
    OutgoingMessage message = open;
    while (message != null) {
      long from = send.offset + send.position;
      long wanted = openEnd - send.position;
      long taken;
      if (send.buffer instanceof byte[] array) {
        taken = message.trySendPiece(array, (int) from, (int) wanted);
      } else if (!(send.buffer instanceof Pieces.Piecewise)) {
        taken = message.trySendPiece(Buffers.segmentOf(send.buffer), from, wanted);
      } else {
        wanted = Math.min(wanted, Wire.PIECE_BYTES);
        Pieces.read(send.buffer, from, outflow.piece(), 0, (int) wanted);
        taken = message.trySendPiece(outflow.piece(), 0, (int) wanted);
      }
      send.position += taken;
      if (taken < wanted) {
        break;
      }
      if (send.position == openEnd) {
        message.end();
        open = null;
        return true;
      }
    }
    return false;
  }

  /**
   * Aborts the open message, which would keep the program and other layers from sending to the
   * peer. It was left open by a piece that found no room, so all the bytes taken are on their way,
   * and the next message carries on from there.
   */
  void cutShort() {
    OutgoingMessage message = open;
    if (message != null) {
      open = null;
      message.close();
    }
  }

  private void abandon(Transfer send, RuntimeException cause) {
    cutShort();
    sends.removeFirst();
    if (!send.isAt(Stage.QUEUED)) {
      notices.add(new Notice(Wire.ABANDON, kindOfRest(send), 0));
    }
    send.fail(cause);
  }

  /** Fails every send, now and from now on. */
  void depart(RuntimeException cause) {
    departure = cause;
    credit = 0;
    cutShort();
    List<Transfer> failed = new ArrayList<>(offers.values());
    failed.addAll(sends);
    offers.clear();
    sends.clear();
    notices.clear();
    failed.forEach(send -> send.fail(cause));
  }
}
