package io.fastmessages.sim.host;

import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.lanai.Frame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A frame where the LANai's DMA put it. */
final class Arrival extends IncomingPacket {
  private final Protocol protocol;
  private @Nullable Peer from;

  Arrival(Protocol protocol) {
    this.protocol = protocol;
  }

  void show(Peer peer) {
    from = peer;
    source = peer.rank;
    if (peer.isEmpty()) {
      header = LOST;
      length = 0;
    } else {
      Buffer frame = peer.first();
      memory = frame.memory;
      offset = frame.offset + Frame.HEADER_BYTES;
      header = Fields.get(frame, Frame.TAG);
      length = protocol.payloadBytes(frame);
    }
  }

  @Override
  public void release() {
    protocol.processor.enter();
    try {
      Peer peer = Objects.requireNonNull(from, "the packet is already released");
      from = null;
      protocol.intake.release(peer);
    } finally {
      protocol.processor.exit();
    }
  }
}
