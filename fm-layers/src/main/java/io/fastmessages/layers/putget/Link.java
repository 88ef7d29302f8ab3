package io.fastmessages.layers.putget;

import io.fastmessages.Endpoint;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.nic.Buffers;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The active side: this rank's operations on one peer, which take effect in the order begun. */
final class Link {
  /** A send that has to run handlers copies its remainder, so a put goes in parts of this size. */
  private static final long PUT_BYTES = 1 << 20;

  final Ledger ledger;
  private final Matcher matcher;
  private final Endpoint endpoint;
  private final int rank;
  private final byte[] words = new byte[3 * Long.BYTES];

  private final Supplier<String> description;
  private final BooleanSupplier ended = this::hasEnded;
  private Pending awaited = Pending.DONE;

  /** Whether the next fence has this link on its list. */
  boolean listed;

  Link(Matcher matcher, int rank) {
    this.matcher = matcher;
    this.endpoint = matcher.endpoint();
    this.rank = rank;
    ledger = new Ledger(this, endpoint, rank);
    description = () -> "rank " + rank + " to answer a put or a get";
  }

  /** Starts a put. One that {@code isAwaited} at once asks for its answer in the same packet. */
  Pending put(long address, Object from, long offset, long length, boolean isAwaited) {
    awaitTurn();
    ledger.checkUsable();
    int kind = isAwaited ? Wire.FLUSHED_PUT : Wire.SHORT_PUT;
    boolean sent = endpoint.trySendAtOnce(rank, kind, address, from, offset, length);
    for (long at = 0; !sent && at < length; at += PUT_BYTES) {
      sendPut(address + at, from, offset + at, Math.min(length - at, PUT_BYTES));
    }
    Pending puts = ledger.addPut();
    if (sent && isAwaited) {
      ledger.add(puts);
    }
    return puts;
  }

  private void sendPut(long address, Object from, long offset, long length) {
    try (OutgoingMessage put = endpoint.beginMessage(rank, Wire.PUT, Long.BYTES + length)) {
      put.sendLong(address);
      if (from instanceof byte[] bytes) {
        put.sendPiece(bytes, (int) offset, (int) length);
      } else {
        put.sendPiece(Buffers.segmentOf(from), offset, length);
      }
      put.end();
    }
  }

  Pending get(long address, Object into, long offset, long length) {
    ledger.checkUsable();
    long first = ledger.mayAsk(length);
    // The request leaves first, so that the bookkeeping is done while it travels.
    boolean sent = first > 0 && tryRequest(Wire.GET, address, first);
    return ledger.addGet(address, into, offset, length, sent ? first : 0);
  }

  /** Carries out a READ, a WRITE, an ADD or a SWAP. */
  long word(int kind, long address, long operand, long value) {
    awaitTurn();
    ledger.checkUsable();
    Buffers.putLong(words, 2 * Long.BYTES, value);
    Pending request = new Pending(this);
    request(request, kind, address, operand);
    await(request);
    return request.word;
  }

  /** Misuse makes the first try throw, before the request is booked. */
  private void request(Pending request, int kind, long address, long operand) {
    boolean sent = tryRequest(kind, address, operand);
    ledger.add(request);
    if (!sent) {
      endpoint.send(rank, kind, words, 0, lengthOf(kind));
    }
  }

  private boolean tryRequest(int kind, long address, long operand) {
    Buffers.putLong(words, 0, address);
    Buffers.putLong(words, Long.BYTES, operand);
    return endpoint.trySend(rank, kind, words, 0, lengthOf(kind));
  }

  private static int lengthOf(int kind) {
    return (kind == Wire.SWAP ? 3 : 2) * Long.BYTES;
  }

  /** Lets the gets that were started earlier go first. */
  private void awaitTurn() {
    if (ledger.holdsGets()) {
      ledger.askIfThere();
      matcher.awaitAnswer(() -> !ledger.holdsGets() || hasFailed(), description);
    }
  }

  /** Asks the peer to confirm the puts so far. A peer that has left fails them instead. */
  void flush() {
    if (ledger.unflushed() != null) {
      awaitTurn();
    }
    Pending puts = ledger.unflushed();
    if (puts != null) {
      try {
        request(puts, Wire.FLUSH, 0, 0);
      } catch (PeerLostException | PeerClosedException e) {
        matcher.progress(); // The replies that it sent before still count.
        ledger.fail(e);
      }
    }
  }

  /** Waits for all that has been started and flushed, and returns a failure not yet thrown. */
  @Nullable RuntimeException finish() {
    Pending last = ledger.last();
    if (last != null) {
      awaitEnd(last);
    }
    return ledger.takeUntold();
  }

  @SuppressWarnings("ReferenceEquality")
  boolean test(Pending operation) {
    if (!operation.done) {
      ledger.checkLanding();
      if (operation == ledger.unflushed() && !ledger.holdsGets()) {
        flush();
      }
      matcher.progress();
      ledger.askIfThere();
      noteDeparture();
    }
    ledger.checkSucceeded(operation);
    return operation.done;
  }

  @SuppressWarnings("ReferenceEquality")
  void await(Pending operation) {
    if (operation == ledger.unflushed()) {
      flush();
    }
    awaitEnd(operation);
    ledger.checkSucceeded(operation);
  }

  private void awaitEnd(Pending operation) {
    if (!operation.done) {
      ledger.checkLanding();
      ledger.askIfThere();
      awaited = operation;
      matcher.awaitAnswer(ended, description);
    }
  }

  private boolean hasEnded() {
    return awaited.done || hasFailed();
  }

  private boolean hasFailed() {
    noteDeparture();
    return ledger.hasFailed();
  }

  private void noteDeparture() {
    RuntimeException departure = matcher.departure(rank);
    if (departure != null) {
      ledger.fail(departure);
    }
  }
}
