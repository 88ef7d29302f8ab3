package io.fastmessages.sim.host;

import io.fastmessages.WaitInterruptedException;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.RawPacket;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferQueue;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.lanai.Frame;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A host's packets that take no credit and have no sequence number, in a queue of their own. */
public final class RawChannel {
  private static final Wait PACKET = () -> "a raw packet";

  private final Protocol protocol;
  private final Processor processor;

  private final int capacity;
  private final BufferQueue queue = new BufferQueue();
  private long overflows;

  RawChannel(Protocol protocol, int capacity) {
    this.protocol = protocol;
    processor = protocol.processor;
    this.capacity = capacity;
  }

  public int maxPacketBytes() {
    return protocol.plan.packetBytes();
  }

  public int capacity() {
    return capacity;
  }

  public long overflows() {
    return overflows;
  }

  public long damaged() {
    return protocol.intake.damaged;
  }

  public void send(int to, byte[] data, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, data.length);
    if (Nic.checkRank(to, protocol.ranks()) == protocol.rank) {
      throw new IllegalArgumentException("rank " + to + " cannot send a raw packet to itself");
    }
    if (length > maxPacketBytes()) {
      throw new IllegalArgumentException(
          "a raw packet holds up to " + maxPacketBytes() + " bytes, not " + length);
    }
    processor.enter();
    try {
      protocol.checkOpen();
      Buffer frame = protocol.newFrame(length);
      long payload = frame.offset + Frame.HEADER_BYTES;
      MemorySegment.copy(data, offset, frame.memory, ValueLayout.JAVA_BYTE, payload, length);
      protocol.outlet.send(protocol.peer(to), Frame.RAW, 0, frame);
    } finally {
      processor.exit();
    }
  }

  public @Nullable RawPacket receive(long timeoutNs) {
    processor.enter();
    try {
      long deadline = processor.deadline(timeoutNs);
      protocol.intake.poll();
      protocol.checkOpen();
      while (queue.isEmpty() && processor.clock() < deadline) {
        if (Thread.currentThread().isInterrupted()) {
          throw new WaitInterruptedException(PACKET.describe());
        }
        processor.await(deadline, PACKET, true);
        protocol.checkOpen();
      }
      if (queue.isEmpty()) {
        processor.polledInVain();
        return null;
      }
      return take();
    } finally {
      processor.exit();
    }
  }

  private RawPacket take() {
    Buffer frame = queue.remove();
    byte[] data = new byte[protocol.payloadBytes(frame)];
    long payload = frame.offset + Frame.HEADER_BYTES;
    MemorySegment.copy(frame.memory, ValueLayout.JAVA_BYTE, payload, data, 0, data.length);
    var packet = new RawPacket(Fields.get(frame, Frame.SOURCE), data);
    if (protocol.probe != null) {
      protocol.probe.extracted(processor.clock(), packet.source(), frame.mark, true);
    }
    protocol.intake.dispatch();
    protocol.spendCheck(frame);
    protocol.process.copy(data.length);
    if (protocol.probe != null) {
      protocol.probe.handled(processor.clock(), packet.source(), true);
    }
    protocol.pool.give(frame);
    return packet;
  }

  void landed(Buffer frame) {
    if (queue.size() == capacity) {
      overflows++;
      protocol.pool.give(frame);
    } else {
      queue.add(frame);
      if (protocol.probe != null) {
        protocol.probe.stored(protocol.events.now());
      }
      protocol.wake();
    }
  }
}
