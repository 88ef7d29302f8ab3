package io.fastmessages.sim.host;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.GoBackN;
import io.fastmessages.sim.lanai.Queues;
import java.util.List;

/** A control program and a host library that share the work of messaging. One for each cluster. */
public interface Architecture {
  /** The machine key that names it. */
  String KEY = "node.interface";

  /** Returns the queues in each LANai's SRAM. A slot bounds a packet on the wire. */
  Queues queues();

  /** Returns the most payload in one of FM's frames. */
  int packetBytes();

  /** Returns the SRAM that it needs beside the queues. */
  default int extraSramBytes() {
    return 0;
  }

  /** Boots a node's LANai, and returns a carrier for each of its processes, in their order. */
  List<? extends Carrier> build(Node node);

  /** Returns the machine's packet size, or as much as leaves room for these headers. */
  static int packetBytesBeside(Machine machine, int headerBytes) {
    return Math.min(machine.integer("queues.packet_bytes"), Queues.MOST_PACKET_BYTES - headerBytes);
  }

  /** Returns the queues of a program that fetches such packets by DMA and uses {@link GoBackN}. */
  static Queues reliableQueues(Machine machine, int headerBytes) {
    return new Queues(
        packetBytesBeside(machine, headerBytes) + headerBytes,
        machine.integer("queues.send_slots"),
        machine.integer("queues.receive_slots"),
        Queues.Payload.FETCHED_BY_DMA,
        GoBackN.TRAILER_BYTES);
  }
}
