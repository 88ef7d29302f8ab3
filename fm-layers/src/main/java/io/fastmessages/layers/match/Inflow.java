package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.Message;
import io.fastmessages.MessageStream;
import io.fastmessages.layers.match.Transfer.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The receiving side: pairs messages with receives, and bounds the messages that come first. */
final class Inflow extends PerPeer<Inlet> {
  private final Matcher matcher;
  private final Endpoint endpoint;
  private final Outflow outflow;
  private final MatchQueue posted = new MatchQueue(true);
  private final MatchQueue unexpected = new MatchQueue(false);
  private final Deque<Inlet> refused = new ArrayDeque<>(0);
  private final boolean inPlace;
  private final long grantBytes;
  private final long limitBytes;
  private byte @Nullable [] piece;
  private boolean anyDeparted;
  private long storedBytes;

  Inflow(Matcher matcher, Endpoint endpoint, Outflow outflow, MatchOptions options) {
    super(endpoint.size());
    this.matcher = matcher;
    this.endpoint = endpoint;
    this.outflow = outflow;
    inPlace = options.inPlace();
    grantBytes = Wire.allowance(endpoint.size()) / 2;
    limitBytes = options.rendezvous() ? options.unexpectedBytes() : Long.MAX_VALUE;
  }

  void register() {
    endpoint.register(Wire.SHORT, this::onShort);
    endpoint.registerStream(Wire.EAGER, this::onEager);
    endpoint.registerStream(Wire.REST, rest -> from(rest).land(rest, false, rest.receiveLong()));
    endpoint.registerStream(Wire.DATA, data -> from(data).land(data, true, data.receiveLong()));
    endpoint.register(Wire.OFFER, this::onOffer);
    endpoint.register(Wire.WITHDRAW, this::onWithdraw);
    endpoint.register(Wire.ABANDON, note -> from(note).abandon(note.receiveLong() == Wire.DATA));
  }

  @Override
  Inlet create(int rank) {
    return new Inlet(this, rank);
  }

  private Inlet from(Message message) {
    return peer(message.source());
  }

  byte[] piece() {
    if (piece == null) {
      piece = new byte[Wire.PIECE_BYTES];
    }
    return piece;
  }

  /** Returns how much can be extracted in one go, with little of it unexpected. */
  long batchBytes() {
    return posted.batchBytes();
  }

  long storedBytes() {
    return storedBytes;
  }

  private void onShort(Message message) {
    int source = message.source();
    long envelope = message.receiveLong();
    long bytes = message.remaining();
    Transfer target = targetFor(source, envelope, bytes);
    try {
      if (target.buffer instanceof Pieces.Piecewise pieces) {
        Pieces.unpack(message, pieces, piece());
      } else {
        message.receiveBytes(target.buffer, target.offset, bytes);
      }
    } catch (RuntimeException e) {
      target.failure = e;
    }
    try {
      filled(target);
    } finally {
      spend(peer(source), bytes);
    }
  }

  private void onEager(MessageStream stream) {
    Inlet inlet = from(stream);
    long envelope = stream.receiveLong();
    long bytes = stream.remaining();
    inlet.beginEager(stream, targetFor(inlet.rank, envelope, bytes));
    spend(inlet, bytes);
  }

  /** Returns where an eager message goes: its receive, or a staging buffer. */
  private Transfer targetFor(int source, long envelope, long bytes) {
    Transfer receive = posted.take(Wire.context(envelope), source, Wire.tag(envelope));
    if (receive == null) {
      Transfer early = message(source, envelope, matcher.pool.takeStaging((int) bytes), bytes);
      storedBytes += bytes + Wire.RECORD_BYTES;
      unexpected.add(early);
      return early;
    }
    receive.match(source, Wire.tag(envelope), Wire.kind(envelope), bytes);
    return inPlace && !receive.truncated() ? receive : stagingFor(receive, bytes);
  }

  private Transfer message(int source, long envelope, byte[] buffer, long bytes) {
    Transfer message = new Transfer(matcher);
    message.begin(source, envelope, buffer, 0, bytes);
    message.messageBytes = bytes;
    message.enter(Stage.ARRIVING);
    return message;
  }

  private Transfer stagingFor(Transfer receive, long bytes) {
    Transfer staging = message(receive.peer, 0, new byte[(int) bytes], bytes);
    staging.receiver = receive;
    return staging;
  }

  /** Ends a receive or a staging buffer to which nothing more will come. */
  void filled(Transfer target) {
    if (target.isAt(Stage.POSTED)) {
      end(target);
    } else {
      target.enter(Stage.STORED);
      if (target.receiver != null) {
        handOver(target, target.receiver);
      }
    }
  }

  private static void end(Transfer receive) {
    if (receive.failure == null) {
      receive.finish();
    } else {
      receive.fail(receive.failure);
    }
  }

  private void handOver(Transfer stored, Transfer receive) {
    receive.failure = stored.failure;
    write((byte[]) stored.buffer, receive, 0, (int) receive.length);
    matcher.chargeCopy(receive.length);
    if (stored.failure == null) {
      matcher.pool.giveStaging((byte[]) stored.buffer);
    }
    end(receive);
  }

  /** Writes to a receive's buffer. A failure is kept until the rest of the message has passed. */
  static void write(byte[] from, Transfer receive, long position, int bytes) {
    try {
      if (receive.failure == null) {
        Pieces.write(from, receive.buffer, receive.offset + position, bytes);
      }
    } catch (RuntimeException e) {
      receive.failure = e;
    }
  }

  private void spend(Inlet inlet, long bytes) {
    inlet.spent += bytes + Wire.RECORD_BYTES;
    if (inlet.spent >= grantBytes && !inlet.refused) {
      settle(inlet);
    }
  }

  private void settle(Inlet inlet) {
    inlet.refused = storedBytes > limitBytes;
    long granted = inlet.refused ? 0 : inlet.spent;
    inlet.spent -= granted;
    if (inlet.refused) {
      refused.add(inlet);
    }
    outflow.peer(inlet.rank).tell(Wire.CREDIT, granted, 0);
  }

  private void onOffer(Message offer) {
    Inlet inlet = from(offer);
    long envelope = offer.receiveLong();
    long ticket = offer.receiveLong();
    Transfer message = message(inlet.rank, envelope, Pieces.NONE, offer.receiveLong());
    message.ticket = ticket;
    message.enter(Stage.ANNOUNCED);
    Transfer receive = posted.take(message.context, message.peer, message.tag);
    if (receive == null) {
      unexpected.add(message);
      inlet.offers.put(ticket, message);
    } else {
      pair(message, receive);
    }
  }

  private void onWithdraw(Message request) {
    Transfer offer = from(request).offers.remove(request.receiveLong());
    if (offer != null) {
      unexpected.remove(offer);
      outflow.peer(offer.peer).tell(Wire.ACCEPT, offer.ticket, Wire.WITHDRAWN);
    }
  }

  Transfer post(Transfer receive) {
    receive.enter(Stage.POSTED);
    Transfer message =
        unexpected.isEmpty() ? null : claim(receive.peer, receive.context, receive.tag);
    if (message != null) {
      return pair(message, receive);
    }
    RuntimeException departure = departure(receive.peer);
    if (departure == null) {
      posted.add(receive);
    } else {
      receive.fail(departure);
    }
    return receive;
  }

  /** Returns why nothing more will come from a rank, if that is known. */
  @Nullable RuntimeException departure(int rank) {
    return anyDeparted && rank != Matcher.ANY_SOURCE ? peer(rank).departure : null;
  }

  @Nullable Transfer probe(int from, int context, int tag) {
    return unexpected.find(context, from, tag);
  }

  boolean isWaitingIn(int context) {
    return posted.hasContext(context) || unexpected.hasContext(context);
  }

  @Nullable Transfer claim(int from, int context, int tag) {
    Transfer message = unexpected.take(context, from, tag);
    if (message != null && message.isAt(Stage.ANNOUNCED)) {
      peer(message.peer).offers.remove(message.ticket);
    }
    return message;
  }

  /** Gives a message that is in no queue to its receive. */
  Transfer pair(Transfer message, Transfer receive) {
    receive.enter(Stage.POSTED);
    receive.match(message.peer, message.tag, message.kind, message.messageBytes);
    if (message.isAt(Stage.ANNOUNCED)) {
      accept(peer(message.peer), message.ticket, receive);
      return receive;
    }
    if (message.isAt(Stage.STORED)) {
      handOver(message, receive);
    } else {
      message.receiver = receive;
    }
    storedBytes -= message.messageBytes + Wire.RECORD_BYTES;
    while (!refused.isEmpty() && storedBytes <= limitBytes / 2) {
      settle(refused.removeFirst());
    }
    return receive;
  }

  private void accept(Inlet inlet, long ticket, Transfer receive) {
    if (inlet.departure != null) {
      receive.fail(inlet.departure);
      return;
    }
    long bytes = receive.length;
    boolean direct = inPlace || bytes > MatchOptions.MAX_STAGED_BYTES;
    inlet.expect(direct ? receive : stagingFor(receive, bytes));
    outflow.peer(inlet.rank).tell(Wire.ACCEPT, ticket, bytes);
  }

  void cancel(Transfer receive) {
    if (!receive.matched) {
      posted.remove(receive);
      receive.finishCancelled();
    }
  }

  /** Fails the receives that need a rank, all of whose messages have been handled. */
  void depart(int rank, RuntimeException cause) {
    anyDeparted = true;
    for (Transfer unfilled : peer(rank).depart(cause)) {
      unfilled.failure = cause;
      filled(unfilled);
    }
    failPosted(receive -> receive.peer == rank, cause);
  }

  void failPosted(Predicate<Transfer> which, RuntimeException cause) {
    posted.removeAll(which).forEach(receive -> receive.fail(cause));
  }
}
