package io.fastmessages.architectures.via;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the NIC keeps for one VI. The host reaches it only through doorbells. */
final class Context {
  /** A message that is being cut into packets. A reply to an RDMA read has no work. */
  static final class Outgoing {
    final Packet header;
    final List<DataSegment> data;
    final @Nullable Work work;
    int offset;

    Outgoing(Packet header, List<DataSegment> data, @Nullable Work work) {
      this.header = header;
      this.data = data;
      this.work = work;
    }
  }

  final Vi vi;
  final Reliability reliability;

  /** Sends in the order of their doorbells: those not begun, and those begun and not retired. */
  final ArrayDeque<Work> waiting = new ArrayDeque<>(0);

  final ArrayDeque<Work> begun = new ArrayDeque<>(0);
  final ArrayDeque<Work> receives = new ArrayDeque<>(0);
  final ArrayDeque<Outgoing> replies = new ArrayDeque<>(0);
  @Nullable Outgoing sending;

  Vi.State state = Vi.State.IDLE;
  int peer;
  int connection;
  int peersConnection;
  int nextMessage;

  /** The first packet of the message that is arriving, and how much of it has come. */
  @Nullable Packet arriving;

  int arrivedBytes;

  Context(Vi vi, Reliability reliability) {
    this.vi = vi;
    this.reliability = reliability;
  }

  boolean isReliable() {
    return reliability != Reliability.UNRELIABLE;
  }

  /** Returns the send of this number, if it still waits for its end. */
  @Nullable Work pending(int message) {
    for (Work work : begun) {
      if (work.message == message && work.status == Status.PENDING) {
        return work;
      }
    }
    return null;
  }

  /** Returns whether only the peer's answer completes a send. */
  boolean needsAnswer(Work work) {
    return reliability == Reliability.RELIABLE_RECEPTION
        || work.operation() == DescriptorFormat.RDMA_READ;
  }

  boolean isReading() {
    return begun.stream()
        .anyMatch(
            work ->
                work.status == Status.PENDING && work.operation() == DescriptorFormat.RDMA_READ);
  }
}
