package io.fastmessages.sim.host;

import io.fastmessages.nic.Departure;
import org.jspecify.annotations.Nullable;

/** How a rank finds a peer lost: only after the packets of that peer's that still land. */
final class Losses {
  private final Protocol protocol;

  Losses(Protocol protocol) {
    this.protocol = protocol;
  }

  /** Returns how a peer has left or was lost, or null while it can be reached. */
  @Nullable Departure departure(int other) {
    Peer peer = protocol.known(other);
    return peer != null && peer.loss != null ? peer.loss : protocol.roster.departure(other);
  }

  /** Has this rank and another find each other lost. What is on its way still lands. */
  void sever(int other, String cause) {
    var loss = new Departure(true, cause);
    lose(other, loss);
    protocol.of(other).losses.lose(protocol.rank, loss);
  }

  /** Is {@link #sever} after a fault, so what is on its way is dropped. */
  void breakOff(int other, String cause) {
    sever(other, cause);
    Protocol far = protocol.of(other);
    abandon(far);
    far.losses.abandon(protocol);
  }

  private void abandon(Protocol far) {
    Peer peer = protocol.peer(far.rank);
    peer.broken = true;
    if (protocol.guard != null) {
      protocol.guard.forget(peer);
    }
    int packets = peer.inFlight;
    if (packets > 0) {
      peer.inFlight = 0;
      protocol.member.packetsLanded(packets);
      far.losses.announce(far.peer(protocol.rank));
      far.signal();
    }
  }

  /** Finds a peer lost, once its packets so far have been read. */
  void lose(int other, Departure loss) {
    if (other != protocol.rank && !protocol.member.hasLeft() && departure(other) == null) {
      Peer peer = protocol.peer(other);
      peer.loss = loss;
      announce(peer);
      protocol.signal();
    }
  }

  /** Queues the notice of a peer's loss, if it is lost and its last packet has landed. */
  void announce(Peer peer) {
    if (peer.loss != null && protocol.of(peer.rank).peer(protocol.rank).inFlight == 0) {
      peer.noticeDue = true;
      protocol.inbox.update(peer);
    }
  }

  /** Ends a wait for credit from a rank that has left. */
  void peerGone(int other) {
    if (protocol.peer(other).refused) {
      protocol.signal();
    }
  }
}
