package io.fastmessages.sim.host;

import static io.fastmessages.sim.host.Fields.set;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.host.Plan.FlowControl;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.recorder.HostProbe;
import io.fastmessages.sim.trace.Activity;
import java.util.Objects;

/** The way out of a host: it writes a frame's header and hands the frame to the carrier. */
final class Outlet {
  private static final Activity SEND = Activities.hostWork("library prepares the packet");

  private final Protocol protocol;
  private final Processor processor;
  private final long sendPs;

  Outlet(Protocol protocol, Machine machine) {
    this.protocol = protocol;
    processor = protocol.processor;
    sendPs = Picos.ofNanos(machine.number("host.send_ns"));
  }

  /** Sends a raw packet, or a data packet whose credit is already taken. */
  void send(Peer peer, int type, int tag, Buffer frame) {
    HostProbe probe = protocol.probe;
    int payloadBytes = protocol.payloadBytes(frame);
    if (probe != null && type == Frame.RAW) {
      probe.rawPacketBegins(processor.clock(), peer.rank, payloadBytes);
    } else if (probe != null) {
      probe.packetBegins(processor.clock(), peer.rank, payloadBytes == 0);
    }
    processor.spend(sendPs, SEND);
    if (peer.rank == protocol.rank) {
      loopBack(frame, type, peer, tag);
    } else {
      if (protocol.ownCarrier != null) {
        protocol.ownCarrier.stage(payloadBytes);
      }
      transmit(frame, type, peer, tag);
    }
    if (probe != null) {
      probe.packetEnds(processor.clock(), peer.rank, type == Frame.RAW);
    }
    processor.progressed();
  }

  private void loopBack(Buffer frame, int type, Peer self, int tag) {
    protocol.process.copy(protocol.payloadBytes(frame));
    processor.catchUp();
    writeHeader(frame, type, self, tag);
    if (protocol.probe != null) {
      frame.mark = protocol.probe.sending();
      protocol.probe.stored(processor.clock());
    }
    self.add(frame);
    protocol.inbox.update(self);
  }

  /** Sends a frame to another rank, with the credit that is owed to it. */
  void transmit(Buffer frame, int type, Peer peer, int tag) {
    protocol.spendCheck(frame);
    Guard guard = protocol.guard;
    // Only a guard or a returned packet posts frames, which could overtake this one.
    FmCarrier ahead =
        guard == null && peer.returns == null && processor.mayRunAhead()
            ? protocol.ownCarrier
            : null;
    if (ahead == null) {
      processor.catchUp();
      while (lacksSendSlot(type, peer)) {
        awaitSendSlot(type, peer);
      }
    }
    if (!mayTransmit(type, peer)) {
      protocol.pool.give(frame);
      return;
    }
    writeHeader(frame, type, peer, tag);
    if (type == Frame.DATA) {
      peer.inFlight++;
      protocol.member.packetSent();
      if (protocol.plan.flowControl() == FlowControl.NONE) {
        protocol.credits.change(peer, 1);
      } else if (peer.returns != null && peer.returns.defer(frame)) {
        frame.mark = protocol.process.mark();
        return;
      }
    }
    if (type != Frame.RAW) {
      set(frame, Frame.CREDIT, peer.owed);
      peer.owed = 0;
    }
    if (guard != null) {
      guard.seal(frame, peer);
    }
    if (ahead != null) {
      ahead.sendWhenDue(frame);
    } else {
      protocol.carrier.send(peer.rank, frame);
    }
  }

  private boolean lacksSendSlot(int type, Peer peer) {
    return !protocol.carrier.hasSendSlot(peer.rank) && mayTransmit(type, peer);
  }

  private void awaitSendSlot(int type, Peer peer) {
    protocol.carrier.collect();
    if (!lacksSendSlot(type, peer)) {
      return;
    }
    protocol.awaitingSlot = true;
    try {
      processor.await(Picos.NEVER, FmCarrier.SEND_SLOT, false);
    } finally {
      protocol.awaitingSlot = false;
    }
  }

  private boolean mayTransmit(int type, Peer peer) {
    return type == Frame.RAW ? !protocol.member.hasLeft() : protocol.reaches(peer);
  }

  /** Sends a frame without the program's help, as an interrupt handler would. */
  void post(Buffer frame, int type, Peer peer, int tag) {
    if (peer.broken) {
      protocol.pool.give(frame);
      return;
    }
    writeHeader(frame, type, peer, tag);
    protocol.owedPs += sendPs;
    Guard guard = protocol.guard;
    if (guard != null) {
      guard.seal(frame, peer);
      protocol.owedPs += guard.costPs(frame);
    }
    Objects.requireNonNull(protocol.ownCarrier).post(frame);
  }

  private void writeHeader(Buffer frame, int type, Peer peer, int tag) {
    set(frame, Frame.TYPE, type);
    set(frame, Frame.DESTINATION, peer.rank);
    set(frame, Frame.SOURCE, protocol.rank);
    set(frame, Frame.TAG, tag);
    set(frame, Frame.CREDIT, 0);
    set(frame, Frame.PAYLOAD_BYTES, frame.length() - Frame.HEADER_BYTES);
  }
}
