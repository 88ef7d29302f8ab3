package io.fastmessages.sim.host;

import io.fastmessages.nic.OutgoingPacket;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.lanai.Frame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The packets that a rank is filling: buffers in host memory, which cross the bus on commit. */
final class Claims {
  private final Protocol protocol;

  /** Claims that are not open, in a chain. Most ranks never need a second. */
  private @Nullable Claim spare;

  Claims(Protocol protocol) {
    this.protocol = protocol;
  }

  /** Takes a credit that the peer is known to have, and returns the packet for it. */
  OutgoingPacket open(Peer peer, int payloadBytes) {
    if (peer.claimed) {
      throw new IllegalStateException("a packet to rank " + peer.rank + " is already claimed");
    }
    Claim claim = spare == null ? new Claim(peer) : spare;
    spare = claim.next;
    claim.open(peer, protocol.newFrame(payloadBytes));
    protocol.credits.take(peer);
    return claim;
  }

  private final class Claim extends OutgoingPacket {
    private Peer peer;
    private @Nullable Claim next;
    private @Nullable Buffer frame;

    Claim(Peer peer) {
      this.peer = peer;
    }

    void open(Peer to, Buffer buffer) {
      peer = to;
      to.claimed = true;
      frame = buffer;
      memory = buffer.memory;
      offset = buffer.offset + Frame.HEADER_BYTES;
    }

    @Override
    public void commit(int header) {
      protocol.processor.enter();
      try {
        protocol.outlet.send(peer, Frame.DATA, header, take());
      } finally {
        protocol.processor.exit();
      }
    }

    @Override
    public void cancel() {
      protocol.process.scheduler.locked(
          () -> {
            protocol.pool.give(take());
            protocol.credits.grant(peer, 1);
          });
    }

    private Buffer take() {
      Buffer buffer = Objects.requireNonNull(frame, "no packet is claimed");
      frame = null;
      peer.claimed = false;
      next = spare;
      spare = this;
      return buffer;
    }
  }
}
