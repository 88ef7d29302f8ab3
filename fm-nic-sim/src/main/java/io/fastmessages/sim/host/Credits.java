package io.fastmessages.sim.host;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.host.Plan.FlowControl;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;

/**
 * Credit flow control. A packet takes one credit. Credit returns in the header of any packet going
 * the other way, or in a packet of its own once half a window is owed.
 */
final class Credits {
  private static final Activity ACCOUNT = Activities.hostWork("library accounts for credit");

  private final Protocol protocol;
  private final Processor processor;
  private final long creditPs;

  Credits(Protocol protocol, Machine machine) {
    this.protocol = protocol;
    processor = protocol.processor;
    creditPs = Picos.ofNanos(machine.number("host.credit_ns"));
  }

  /** Returns whether so many packets may be sent, after one look for new credit if need be. */
  boolean allow(Peer peer, int packets) {
    if (peer.credit >= packets && protocol.reaches(peer)) {
      return true;
    }
    noteStarved(peer, true);
    protocol.intake.poll();
    if (peer.credit >= packets && protocol.reaches(peer)) {
      noteStarved(peer, false);
      return true;
    }
    peer.refused = true;
    if (!peer.watched) {
      peer.watched = true;
      protocol.roster.member(peer.rank).watch(protocol);
    }
    processor.polledInVain();
    return false;
  }

  /** Takes the credit for one packet. */
  void take(Peer peer) {
    change(peer, -1);
    noteStarved(peer, false);
  }

  private void noteStarved(Peer peer, boolean starved) {
    if (protocol.probe != null) {
      protocol.probe.starved(processor.clock(), peer.rank, starved);
    }
  }

  void change(Peer peer, int packets) {
    peer.credit += packets;
    if (protocol.probe != null && packets != 0) {
      protocol.probe.creditChanged(processor.time(), peer.rank, packets);
    }
  }

  /** Takes credit that has come back, which is news if a send was refused. */
  void grant(Peer peer, int packets) {
    change(peer, packets);
    if (packets > 0 && peer.refused) {
      peer.refused = false;
      protocol.noteNews();
    }
  }

  /** Owes a source the credit for a packet that has been read. */
  void owe(Peer source) {
    Plan plan = protocol.plan;
    if (plan.flowControl() != FlowControl.NONE
        && ++source.owed >= plan.window() / 2
        && protocol.reaches(source)) {
      spendOnCreditPacket();
      protocol.outlet.transmit(protocol.newFrame(0), Frame.CREDIT_ONLY, source, 0);
    }
  }

  void spendOnCreditPacket() {
    processor.spend(creditPs, ACCOUNT);
  }
}
