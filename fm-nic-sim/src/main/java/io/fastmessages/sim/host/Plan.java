package io.fastmessages.sim.host;

import io.fastmessages.nic.Nic;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Board;
import io.fastmessages.sim.lanai.Frame;
import java.util.Locale;

/**
 * How the host library of a job of some size uses its pinned receive memory.
 *
 * @param slots the packets that the memory holds
 * @param window the unreleased packets that one rank may have at another
 * @param trailerBytes what the end-to-end check adds to a frame
 * @param packetBytes the most payload that is left for a program
 */
record Plan(FlowControl flowControl, int slots, int window, int trailerBytes, int packetBytes) {
  /** What keeps the receive memory from overflowing. */
  enum FlowControl {
    /** Each sender owns an equal share. */
    CREDITS,

    /** Senders share it, and what does not fit goes back. */
    RETURN_TO_SENDER,

    /** Nothing does. */
    NONE
  }

  private static final String FLOW_KEY = "protocol.flow_control";
  private static final String MEMORY_KEY = "protocol.host_bytes";
  private static final int LEAST_WINDOW = 2;

  static Plan of(Board board, Architecture architecture, int size) {
    Machine machine = board.machine();
    FlowControl flowControl =
        FlowControl.valueOf(machine.value(FLOW_KEY).toUpperCase(Locale.ROOT).replace('-', '_'));
    if (flowControl == FlowControl.RETURN_TO_SENDER && !(architecture instanceof FmArchitecture)) {
      throw machine.refuse(FLOW_KEY, "only the interface fm returns packets to their sender");
    }
    int slotBytes =
        Frame.HEADER_BYTES + architecture.packetBytes() + architecture.queues().trailerBytes();
    int slots = machine.integer(MEMORY_KEY) / slotBytes;
    if (slots / size < LEAST_WINDOW) {
      throw machine.refuse(
          MEMORY_KEY,
          "%s ranks need %s packets of %s bytes each, which is %s bytes"
              .formatted(size, LEAST_WINDOW, slotBytes, (long) size * LEAST_WINDOW * slotBytes));
    }
    int most = machine.integer("queues.window_packets");
    int window =
        switch (flowControl) {
          case CREDITS -> Math.min(most, slots / size);
          case RETURN_TO_SENDER -> most;
          case NONE -> slots;
        };
    int trailerBytes = board.fabric().faulty() ? Guard.TRAILER_BYTES : 0;
    int packetBytes = architecture.packetBytes() - trailerBytes;
    if (packetBytes < Nic.MIN_PACKET_BYTES) {
      throw machine.refuse(
          "queues.packet_bytes",
          "with faults on, a packet needs " + (Nic.MIN_PACKET_BYTES + trailerBytes) + " bytes");
    }
    return new Plan(flowControl, slots, window, trailerBytes, packetBytes);
  }
}
