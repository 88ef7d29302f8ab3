package io.fastmessages.endpoint;

import static io.fastmessages.nic.Buffers.LONG;

import io.fastmessages.Handler;
import io.fastmessages.HandlerException;
import io.fastmessages.PeerLostException;
import io.fastmessages.StreamHandler;
import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Nic;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Hands one packet to its handler, and keeps what could not be handled for the caller to raise. */
final class Receiver {
  private final Nic nic;
  private final HandlerTable handlers;
  private final Outboxes outboxes;
  private final Ownership ownership;
  private final long maxMessageBytes;
  private final Scatter scatter;
  private final Arrival onePacketStream;
  private final Deque<Arrival> idleArrivals = new ArrayDeque<>(0);
  private final Spares<Assembly> idleAssemblies = new Spares<>(Assembly::stagingBytes);
  private final Deque<PeerLostException> losses = new ArrayDeque<>(0);
  private final BitSet refusedSources = new BitSet(0);
  private @Nullable Arrival[] arrivalBySource = new Arrival[0];
  private @Nullable IllegalStateException refusal;
  private boolean hasLoss;

  /** Counts the messages finished, wrapping round. */
  int finished;

  Receiver(HandlerTable handlers, Outboxes outboxes, Ownership ownership, long maxMessageBytes) {
    this.nic = outboxes.nic;
    this.handlers = handlers;
    this.outboxes = outboxes;
    this.ownership = ownership;
    this.maxMessageBytes = maxMessageBytes;
    scatter = new Scatter(nic);
    onePacketStream = new Arrival(nic);
  }

  void deliver(IncomingPacket packet) {
    // Any kind but WHOLE, and the notice of a loss, make this too high to be a handler's id.
    int id = packet.header() & ~Header.STALLED & Integer.MAX_VALUE;
    Handler handler = handlers.whole(id);
    int length = packet.length();
    if (handler == null || length > maxMessageBytes) {
      deliverPart(packet);
      return;
    }
    ownership.inHandler = true;
    try {
      run(handler, packet.source(), packet.memory(), packet.offset(), length);
    } catch (Exception e) {
      throw new HandlerException(id, packet.source(), e);
    } finally {
      ownership.inHandler = false;
      finished++;
      consume(packet).countReceived(length);
    }
  }

  void run(Handler handler, int source, MemorySegment memory, long offset, long length) {
    Scatter message = scatter;
    message.source = source;
    message.length = length;
    message.moveTo(memory, offset);
    message.readLimit = offset + length;
    try {
      handler.handle(message);
    } finally {
      message.readLimit = Scatter.UNREADABLE;
    }
  }

  private Outbox consume(IncomingPacket packet) {
    Outbox box = outboxes.of(packet.source());
    box.noteConsumed(packet);
    packet.release();
    return box;
  }

  private void deliverPart(IncomingPacket packet) {
    int source = packet.source();
    int kind = Header.kind(packet.header());
    Arrival arrival = source < arrivalBySource.length ? arrivalBySource[source] : null;
    if (packet.header() == IncomingPacket.LOST) {
      packet.release();
      lose(source, arrival);
    } else if (arrival == null && kind == Header.WHOLE) {
      begin(packet, packet.length(), 0);
    } else if (arrival == null && kind == Header.FIRST && declaredLength(packet) > 0) {
      begin(packet, declaredLength(packet), Header.LENGTH_BYTES);
    } else if (arrival != null && kind == Header.MORE && packet.length() <= arrival.unarrived()) {
      feed(arrival, packet, 0);
    } else if (arrival != null && kind == Header.ABORT) {
      consume(packet);
      abort(arrival);
    } else {
      nic.hold(source, true);
      nic.sever(source, "a corrupt packet broke the connection");
      lose(source, arrival);
    }
  }

  /** Returns the length that a FIRST packet declares, or -1 if that cannot be right. */
  private static long declaredLength(IncomingPacket packet) {
    long length =
        packet.length() < Nic.MIN_PACKET_BYTES ? -1 : packet.memory().get(LONG, packet.offset());
    return length > packet.length() ? length : -1;
  }

  private void begin(IncomingPacket packet, long length, int skip) {
    int source = packet.source();
    int id = Header.handlerId(packet.header());
    StreamHandler handler = handlers.stream(id);
    if (handler == null) {
      Handler whole = handlers.whole(id);
      if (whole == null || length > maxMessageBytes) {
        refuse(source, id, length);
        return;
      }
      Assembly assembly = idleAssemblies.take();
      handler = (assembly != null ? assembly : new Assembly(this, idleAssemblies)).on(whole);
    }
    Arrival arrival = skip == 0 ? onePacketStream : track(source);
    arrival.begin(source, id, length, handler);
    feed(arrival, packet, skip);
  }

  private Arrival track(int source) {
    if (arrivalBySource.length == 0) {
      arrivalBySource = new Arrival[nic.size()];
    }
    Arrival arrival = idleArrivals.isEmpty() ? new Arrival(nic) : idleArrivals.pop();
    arrivalBySource[source] = arrival;
    return arrival;
  }

  private void untrack(Arrival arrival) {
    arrivalBySource[arrival.source] = null;
    idleArrivals.push(arrival);
  }

  private void feed(Arrival arrival, IncomingPacket packet, int skip) {
    ownership.inHandler = true;
    try {
      arrival.feed(packet, skip);
    } catch (Exception e) {
      throw new HandlerException(arrival.handlerId, arrival.source, e);
    } finally {
      ownership.inHandler = false;
      if (arrival.unarrived() == 0) {
        finished++;
        outboxes.of(arrival.source).countReceived(arrival.length);
        if (Header.kind(packet.header()) != Header.WHOLE) {
          untrack(arrival);
        }
      }
      consume(packet);
    }
  }

  private void abort(Arrival arrival) {
    untrack(arrival);
    Runnable action = arrival.abort();
    if (action == null) {
      return;
    }
    ownership.inHandler = true;
    try {
      action.run();
    } catch (Exception e) {
      throw new HandlerException(arrival.handlerId, arrival.source, e);
    } finally {
      ownership.inHandler = false;
    }
  }

  private void lose(int source, @Nullable Arrival arrival) {
    Departure departure = nic.departure(source);
    losses.add(new PeerLostException(source, departure == null ? "unknown" : departure.cause()));
    hasLoss = true;
    if (arrival != null) {
      abort(arrival);
    }
  }

  /** Leaves a message queued, and its source held so that the others can go first. */
  private void refuse(int source, int id, long length) {
    nic.hold(source, true);
    nic.notePutBack();
    refusedSources.set(source);
    String problem =
        handlers.whole(id) == null
            ? "no handler is registered for id %d, to which rank %d sent a message"
                .formatted(id, source)
            : ("handler %d cannot take the %d bytes that rank %d sent: a Handler takes up to %d"
                    + " (setting max_message_bytes), so use registerStream")
                .formatted(id, length, source, maxMessageBytes);
    refusal = new IllegalStateException(problem + "; the message stays queued");
  }

  boolean hasRefusal() {
    return refusal != null;
  }

  /** Lets held sources through again, as their handlers may be registered before the next call. */
  void forgetRefusal() {
    if (refusal != null) {
      refusal = null;
      refusedSources.stream().forEach(source -> nic.hold(source, false));
      refusedSources.clear();
    }
  }

  void raiseRefusal() {
    if (refusal != null) {
      throw refusal;
    }
  }

  void raiseLoss() {
    if (hasLoss) {
      PeerLostException loss = losses.remove();
      hasLoss = !losses.isEmpty();
      Outbox box = outboxes.of(loss.rank());
      box.flush();
      box.stranded = 0;
      loss.fillInStackTrace();
      throw loss;
    }
  }

  /** Lets go of the memory and of users' buffers, once the endpoint has closed. */
  void free() {
    idleAssemblies.clear();
    arrivalBySource = new Arrival[0];
    scatter.moveTo(MemorySegment.NULL, 0);
  }
}
