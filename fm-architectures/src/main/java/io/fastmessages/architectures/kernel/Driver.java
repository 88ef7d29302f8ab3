package io.fastmessages.architectures.kernel;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferQueue;
import io.fastmessages.sim.bus.HostSide;
import io.fastmessages.sim.host.Fields;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.lanai.Lanai;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A node's device driver: the one owner of its card, which all its processes share. */
final class Driver implements HostSide {
  private final Node node;
  private final List<Driver> cluster;
  private final List<Stack> stacks;

  /** Segments whose descriptors the card has, first without a send slot and then with one. */
  private final BufferQueue ring = new BufferQueue();

  private final BufferQueue toFetch = new BufferQueue();

  Driver(Node node, int segmentBytes, List<Driver> cluster) {
    this.node = node;
    this.cluster = cluster;
    stacks = node.processes().stream().map(each -> new Stack(each, this, segmentBytes)).toList();
  }

  List<Stack> stacks() {
    return stacks;
  }

  private Stack stackOf(int rank) {
    return stacks.get(rank - stacks.getFirst().process.rank());
  }

  /** Takes a segment whose descriptor has crossed the bus. */
  void post(Buffer segment) {
    ring.add(segment);
    sendSlotFreed();
  }

  @Override
  public void sendSlotFreed() {
    Lanai lanai = node.lanai();
    while (!ring.isEmpty() && !lanai.sendQueue().isFull()) {
      Buffer segment = ring.remove();
      int slot = lanai.sendQueue().free();
      MemorySegment.copy(segment.memory, segment.offset, lanai.sram(), slot, Frame.HEADER_BYTES);
      lanai.mark(slot, segment.mark);
      toFetch.add(segment);
      lanai.sendQueue().add();
    }
  }

  @Override
  public Buffer fetch() {
    Buffer segment = toFetch.remove();
    stackOf(Fields.get(segment, Segment.FROM)).fetched(segment);
    return segment;
  }

  @Override
  public void deliver(Buffer segment) {
    stackOf(Fields.get(segment, Segment.TO)).interrupt(segment);
  }

  @Override
  public void peerLost(int peerNode, String cause) {
    node.lose(peerNode, cause);
    stacks.forEach(stack -> stack.sockets.lose(peerNode, cause));
    cluster.get(peerNode).stacks.forEach(stack -> stack.sockets.lose(node.id(), cause));
  }
}
