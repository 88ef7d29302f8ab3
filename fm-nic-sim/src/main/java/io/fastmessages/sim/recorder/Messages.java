package io.fastmessages.sim.recorder;

import static io.fastmessages.sim.trace.Message.NONE;

import io.fastmessages.sim.trace.Message;
import io.fastmessages.sim.trace.Stage;
import java.util.List;

/** The messages and their packets. Each is its row's index. */
final class Messages {
  private static final int SOURCE = 0;
  private static final int DESTINATION = 1;
  private static final int HANDLER = 2;
  private static final int BYTES = 3;
  private static final int START = 5;
  private static final int PACKETS_DUE = 7;
  private static final int PACKETS = 8;
  private static final int RESENDS = 9;
  private static final int LAST_PACKET = 10;
  private static final int HANDLED = 11;
  private static final int ABORTED = 12;

  private static final int MESSAGE = 0;
  private static final int INDEX = 1;
  private static final int PREVIOUS = 2;
  private static final int LAST_MARK = 3;
  private static final int SENDS = 4;

  private final Table messages = new Table(13);
  private final Table packets = new Table(5);

  int count() {
    return messages.rows();
  }

  int add(int source, int destination, int handler, long bytes, int packetsDue) {
    int message = messages.add();
    messages.set(message, SOURCE, source);
    messages.set(message, DESTINATION, destination);
    messages.set(message, HANDLER, handler);
    messages.setLong(message, BYTES, bytes);
    messages.set(message, PACKETS_DUE, packetsDue);
    messages.set(message, LAST_PACKET, NONE);
    return message;
  }

  void setStart(int message, long timePs) {
    messages.setLong(message, START, timePs);
  }

  long start(int message) {
    return messages.getLong(message, START);
  }

  /** Notes that a message has no more packets than those so far, and will not be handled. */
  void abort(int message) {
    messages.set(message, ABORTED, 1);
  }

  boolean hasAllPackets(int message) {
    return messages.get(message, ABORTED) != 0
        || messages.get(message, PACKETS) == messages.get(message, PACKETS_DUE);
  }

  int addPacket(int message) {
    int packet = packets.add();
    int index = messages.get(message, PACKETS);
    packets.set(packet, MESSAGE, message);
    packets.set(packet, INDEX, index);
    packets.set(packet, PREVIOUS, lastPacket(message));
    packets.set(packet, LAST_MARK, NONE);
    messages.set(message, PACKETS, index + 1);
    messages.set(message, LAST_PACKET, packet);
    return packet;
  }

  int lastPacket(int message) {
    return messages.get(message, LAST_PACKET);
  }

  int sourceOf(int packet) {
    return messages.get(messageOf(packet), SOURCE);
  }

  int messageOf(int packet) {
    return packets.get(packet, MESSAGE);
  }

  int index(int packet) {
    return packets.get(packet, INDEX);
  }

  /** Returns the packet before this one in its message, or none. */
  int previous(int packet) {
    return packets.get(packet, PREVIOUS);
  }

  int lastMark(int packet) {
    return packets.get(packet, LAST_MARK);
  }

  /** Notes how far a packet has come, unless another copy of it has been handled. */
  void reached(int packet, int mark) {
    if (packets.get(packet, SENDS) >= 0) {
      packets.set(packet, LAST_MARK, mark);
    }
  }

  /** Counts a packet's going on the wire, and returns whether its source has sent it before. */
  boolean sentAgain(int packet) {
    int message = messageOf(packet);
    if (packets.get(packet, SENDS) == 0) {
      packets.set(packet, SENDS, 1);
      return false;
    }
    messages.set(message, RESENDS, messages.get(message, RESENDS) + 1);
    return true;
  }

  /** Ends a packet's life at a mark. */
  void handled(int packet, int mark) {
    reached(packet, mark);
    packets.set(packet, SENDS, -1);
    int message = messageOf(packet);
    if (index(packet) + 1 == messages.get(message, PACKETS_DUE)
        && messages.get(message, ABORTED) == 0) {
      messages.set(message, HANDLED, 1);
    }
  }

  Message get(int message, int index, long endPs, List<Stage> stages) {
    return new Message(
        index,
        messages.get(message, SOURCE),
        messages.get(message, DESTINATION),
        messages.get(message, HANDLER),
        messages.getLong(message, BYTES),
        messages.get(message, PACKETS),
        messages.get(message, RESENDS),
        messages.get(message, HANDLED) != 0,
        start(message),
        endPs,
        stages);
  }
}
