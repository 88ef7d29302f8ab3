package io.fastmessages.sim.host;

import static io.fastmessages.sim.host.Fields.get;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import org.jspecify.annotations.Nullable;

/**
 * The way into a host: frames land in the receive memory, are sorted by source, and are released.
 */
final class Intake {
  private static final Activity DISPATCH = Activities.hostWork("library finds the handler");

  long damaged;

  private final Protocol protocol;
  private final Processor processor;
  private final Roster.Member member;
  private final long receivePs;

  /** The frames that have landed. Flow control keeps them within the receive memory. */
  private final BufferQueue receiveQueue = new BufferQueue();

  /** The packets in the receive memory, and the sources that they are from. */
  private int stored;

  private int sourcesStored;

  Intake(Protocol protocol, Machine machine) {
    this.protocol = protocol;
    processor = protocol.processor;
    member = protocol.member;
    receivePs = Picos.ofNanos(machine.number("host.receive_ns"));
  }

  /** Returns the frames in the receive queue. */
  int unsorted() {
    return receiveQueue.size();
  }

  /** Takes over a frame that the carrier has put in host memory. */
  void land(Buffer frame) {
    int rank = protocol.rank;
    Guard guard = protocol.guard;
    if (guard != null && !(guard.isIntact(frame) && get(frame, Frame.DESTINATION) == rank)) {
      // Not even its source can be trusted. The gap or the silence will name the pair.
      damaged++;
      protocol.pool.give(frame);
      return;
    }
    int from = get(frame, Frame.SOURCE);
    int type = get(frame, Frame.TYPE);
    if (from >= protocol.ranks() || get(frame, Frame.DESTINATION) != rank) {
      throw misdelivered();
    }
    if (type == Frame.RAW) {
      protocol.raw.landed(frame);
      return;
    }
    Peer source = protocol.peer(from);
    Guard senders = guard == null ? null : protocol.of(from).guard;
    if (senders != null && !source.broken && !senders.landsInTurn(frame)) {
      protocol.losses.breakOff(
          from, "a packet from rank %s to rank %s was lost or damaged".formatted(from, rank));
    }
    if (source.broken) {
      protocol.pool.give(frame);
    } else if (type == Frame.CREDIT_ONLY) {
      enqueue(frame);
    } else if (source.returns == null || !source.returns.intercept(frame, type, hasRoom(source))) {
      accept(source, frame, type);
    }
  }

  /** Keeps a slot for each source with nothing stored, so that an unread one blocks no other. */
  private boolean hasRoom(Peer source) {
    return source.stored == 0
        || stored + protocol.ranks() - sourcesStored < protocol.plan.slots()
        || member.hasLeft();
  }

  private void accept(Peer source, Buffer frame, int type) {
    Protocol sender = protocol.of(source.rank);
    Peer us = sender.peer(protocol.rank);
    if (us.inFlight == 0 || (type != Frame.DATA && type != Frame.RESENT)) {
      throw misdelivered();
    }
    if (!member.hasLeft()) {
      if (stored == protocol.plan.slots()) {
        protocol.pool.give(frame);
        protocol.losses.breakOff(
            source.rank, "rank " + protocol.rank + " overflowed its protocol.host_bytes");
        return;
      }
      stored++;
      if (protocol.probe != null) {
        protocol.probe.stored(protocol.events.now());
      }
      sourcesStored += source.stored++ == 0 ? 1 : 0;
    }
    us.inFlight--;
    sender.member.packetsLanded(1);
    if (source.loss != null) {
      protocol.losses.announce(source);
    }
    enqueue(frame);
  }

  private void enqueue(Buffer frame) {
    if (member.hasLeft()) {
      protocol.pool.give(frame);
    } else {
      receiveQueue.add(frame);
      protocol.wake();
    }
  }

  private IllegalStateException misdelivered() {
    return new IllegalStateException(
        "the control program gave rank " + protocol.rank + " a frame twice, or one not sent to it");
  }

  /** Spends one look at the host receive queue, and sorts what is there. */
  void poll() {
    if (!member.hasLeft()) {
      processor.poll();
      drain();
    }
  }

  /** Sorts the host receive queue by source, so that credit is seen and a source can be skipped. */
  void drain() {
    protocol.spendOwed();
    if (carrierHasWork()) {
      protocol.carrier.collect();
    }
    while (!receiveQueue.isEmpty()) {
      sort(receiveQueue.remove());
    }
  }

  private boolean carrierHasWork() {
    return protocol.ownCarrier == null && !member.hasLeft();
  }

  private void sort(Buffer frame) {
    if (carrierHasWork()) {
      receive(frame, protocol.carrier);
    }
    Peer source = protocol.peer(get(frame, Frame.SOURCE));
    int credit = get(frame, Frame.CREDIT);
    if (credit > 0) {
      protocol.credits.grant(source, credit);
    }
    protocol.spendCheckOfArrival(frame);
    if (get(frame, Frame.TYPE) != Frame.CREDIT_ONLY) {
      source.add(frame);
      protocol.inbox.update(source);
    } else {
      protocol.credits.spendOnCreditPacket();
      protocol.pool.give(frame);
    }
  }

  private void receive(Buffer frame, Carrier carrier) {
    if (protocol.probe == null) {
      carrier.received(frame);
    } else {
      frame.mark =
          protocol.probe.worksOn(frame.mark, processor.clock(), () -> carrier.received(frame));
    }
  }

  /** Returns the source whose packet or notice is to be handled now, after one look if need be. */
  @Nullable Peer next() {
    drain();
    if (protocol.inbox.isEmpty()) {
      poll();
    }
    if (member.hasLeft()) {
      return null;
    }
    Peer source = protocol.inbox.next();
    if (source == null) {
      processor.polledInVain();
      return null;
    }
    if (protocol.probe != null && !source.isEmpty()) {
      protocol.probe.extracted(processor.clock(), source.rank, source.first().mark, false);
    }
    dispatch();
    return source;
  }

  /** Spends what it takes to find a packet's handler and call it. */
  void dispatch() {
    processor.spend(receivePs, DISPATCH);
    if (protocol.probe != null) {
      protocol.probe.handlerBegins(processor.clock());
    }
    processor.progressed();
  }

  /** Consumes a source's oldest packet or, after the last, the notice of its loss. */
  void release(Peer source) {
    if (source.isEmpty()) {
      source.noticeDue = false;
      protocol.inbox.served(source);
      return;
    }
    if (protocol.probe != null) {
      protocol.probe.handled(processor.clock(), source.rank, false);
    }
    protocol.pool.give(source.remove());
    protocol.inbox.served(source);
    if (source.rank == protocol.rank) {
      protocol.credits.grant(source, 1);
      return;
    }
    stored--;
    if (--source.stored == 0) {
      sourcesStored--;
      if (source.returns != null) {
        source.returns.resume();
      }
    }
    protocol.credits.owe(source);
  }
}
