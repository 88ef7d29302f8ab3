package io.fastmessages.architectures.unet;

import io.fastmessages.architectures.unet.Conversation.Held;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Go-back-N at user level, over the channels of one endpoint. A message stays in the segment until
 * it is acknowledged, by one going the other way or, after a delay, by one of its own.
 *
 * <pre>
 * 0      1          5          9
 * | type | sequence | expected | payload ...
 * </pre>
 *
 * Arrivals and timers are upcalls, so the protocol goes on whatever the program does. Their time is
 * {@linkplain #settle paid} in the program's next call.
 */
final class Sequencer {
  static final int HEADER_BYTES = 9;

  private static final int SEQUENCE = 1;
  private static final int EXPECTED = 5;
  private static final byte DATA = 1;
  private static final byte ACK = 2;
  private static final byte NACK = 3;

  private static final int SEND_BUFFERS = 32;
  private static final int RECEIVE_BUFFERS = 8;

  private static final Activity SEND = Activities.hostWork("U-Net protocol numbers the message");
  private static final Activity RECEIVE = Activities.hostWork("U-Net protocol takes the message");
  private static final Activity UPCALLS = Activities.hostWork("U-Net protocol keeps house");

  /** The layer above, which is called from upcalls. */
  interface Client {
    /** Returns whether a payload may be acknowledged. */
    boolean wants(MemorySegment payload);

    /** Copies the next payload of a channel. */
    void deliver(Channel channel, MemorySegment payload, int mark);

    void lost(Channel channel, String cause);
  }

  private record Leaving(long ticket, Conversation peer) {}

  long resent;

  private final EndpointQueues queues;
  private final Client client;
  private final HostProcess process;
  private final Node node;
  private final long messagePs;

  private final Map<Channel, Conversation> peers = new HashMap<>();
  private final ArrayDeque<Integer> buffers = new ArrayDeque<>();
  private final ArrayDeque<Leaving> leaving = new ArrayDeque<>();
  private final SequencedSet<Conversation> busy = new LinkedHashSet<>();
  private final MemorySegment answer = MemorySegment.ofArray(new byte[HEADER_BYTES]);
  private long owedPs;

  static int segmentBytes(int bufferBytes) {
    return (SEND_BUFFERS + RECEIVE_BUFFERS) * bufferBytes;
  }

  /** Takes over a new endpoint, whose free queue is filled as part of opening it. */
  Sequencer(EndpointQueues queues, int bufferBytes, Client client) {
    this.queues = queues;
    this.client = client;
    process = queues.owner;
    node = process.node();
    Machine machine = node.machine();
    messagePs =
        Picos.ofNanos(machine.number("unet.descriptor_ns") + machine.number("unet.protocol_ns"));

    for (int buffer = 0; buffer < SEND_BUFFERS; buffer++) {
      buffers.add(buffer * bufferBytes);
    }
    for (int buffer = 0; buffer < RECEIVE_BUFFERS; buffer++) {
      queues.writeFree((SEND_BUFFERS + buffer) * bufferBytes);
    }
    queues.buffersPosted = RECEIVE_BUFFERS;
    queues.upcall = this::upcall;
  }

  boolean hasRoom(@Nullable Channel channel) {
    Conversation peer = peers.get(channel);
    return !buffers.isEmpty() && (peer == null || peer.hasRoom());
  }

  boolean isSettled(Channel channel) {
    return peer(channel).held.isEmpty();
  }

  /** Sends a payload for the program, which has seen that there is room. */
  void send(Channel channel, MemorySegment payload) {
    settle();
    process.spend(messagePs, SEND);
    process.copy(payload.byteSize());
    process.catchUp();
    Conversation peer = peer(channel);
    if (peer.connection.lost()) {
      return;
    }
    int length = HEADER_BYTES + (int) payload.byteSize();
    var message = new Held(peer.connection.number(), buffers.pop(), length, process.mark());
    MemorySegment.copy(
        payload, 0, queues.segment, message.buffer + HEADER_BYTES, payload.byteSize());
    peer.held.add(message);
    if (queues.hasSendEntry() && peer.connection.due(message.sequence)) {
      process.write(
          describe(peer, message),
          () -> {
            message.mark = process.mark();
            queues.postSend(message.mark);
          });
    } else {
      busy.add(peer);
    }
  }

  /** Spends what it took to receive a payload that the program now takes. */
  void received(int bytes) {
    process.spend(messagePs, RECEIVE);
    process.copy(bytes);
  }

  /** Spends the rest of the upcalls' time. */
  void settle() {
    process.spend(owedPs, UPCALLS);
    owedPs = 0;
  }

  private int describe(Conversation peer, Held message) {
    peer.sent();
    resent += message.ticket == 0 ? 0 : 1;
    queues.segment.set(Descriptor.WORD, message.buffer + SEQUENCE, message.sequence);
    int bytes = describe(peer, DATA, queues.segment, message.buffer, message.length);
    message.ticket = queues.sendsWritten;
    peer.lastTicket = message.ticket;
    leaving.add(new Leaving(message.ticket, peer));
    return bytes;
  }

  private int describe(Conversation peer, byte type, MemorySegment memory, int offset, int length) {
    memory.set(ValueLayout.JAVA_BYTE, offset, type);
    memory.set(Descriptor.WORD, offset + EXPECTED, peer.connection.expected());
    peer.answered();
    return queues.writeSend(peer.channel.tag(), memory, offset, length);
  }

  private void upcall() {
    while (!leaving.isEmpty() && leaving.element().ticket() <= queues.sendsDone) {
      Conversation peer = leaving.remove().peer();
      peer.left();
      release(peer);
    }
    while (queues.hasArrival()) {
      int mark = queues.nextMark();
      Arrival arrival = queues.takeArrival();
      if (arrival.data().byteSize() >= HEADER_BYTES) {
        read(peer(arrival.channel()), arrival.data(), mark);
      }
      if (arrival.hasBuffer()) {
        queues.writeFree(arrival.buffer());
        write(Integer.BYTES, () -> queues.buffersPosted++);
      }
    }
    transmit();
  }

  private void read(Conversation peer, MemorySegment message, int mark) {

    byte type = message.get(ValueLayout.JAVA_BYTE, 0);
    if (peer.acknowledged(message.get(Descriptor.WORD, EXPECTED))) {
      release(peer);
    }
    if (type == NACK) {
      peer.goBack();
    }
    busy.add(peer);
    MemorySegment payload = message.asSlice(HEADER_BYTES);
    if (type != DATA || !client.wants(payload)) {
      owedPs += messagePs;
    } else if (!peer.connection.admit(message.get(Descriptor.WORD, SEQUENCE))) {
      owedPs += messagePs;
      peer.answerSoon();
    } else {
      peer.answerSoon();
      client.deliver(peer.channel, payload, mark);
    }
  }

  /** Gives a peer a turn at the send queue. */
  void offer(Conversation peer) {
    busy.add(peer);
    transmit();
  }

  void giveUp(Conversation peer) {
    release(peer);
    client.lost(peer.channel, peer.connection.lossCause(process.rank()));
  }

  /** Fills the send queue with what is due, a message from each peer in turn. */
  private void transmit() {
    while (queues.hasSendEntry() && !busy.isEmpty()) {
      Conversation peer = busy.removeFirst();
      Held due = peer.firstDue();
      if (peer.connection.nackDue() || (due == null && peer.answerDue)) {
        byte type = peer.connection.nackDue() ? NACK : ACK;
        peer.connection.nackSent();
        write(describe(peer, type, answer, 0, HEADER_BYTES), () -> queues.postSend(Message.NONE));
      } else if (due != null) {
        write(describe(peer, due), () -> queues.postSend(due.mark));
      } else {
        continue;
      }
      owedPs += messagePs;
      busy.add(peer);
    }
  }

  private void write(int bytes, Runnable arrived) {
    long endPs = node.bus().write(node.events().now(), bytes);
    owedPs += endPs - node.bus().takenAt();
    node.at(endPs, arrived);
  }

  /** Frees the buffers that neither the peer nor the NIC still needs. */
  private void release(Conversation peer) {
    while (!peer.held.isEmpty()
        && peer.connection.settled(peer.held.element().sequence)
        && peer.held.element().ticket <= queues.sendsDone) {
      buffers.push(peer.held.remove().buffer);
      process.wake();
    }
  }

  private Conversation peer(Channel channel) {
    return peers.computeIfAbsent(channel, _ -> new Conversation(channel, this));
  }
}
