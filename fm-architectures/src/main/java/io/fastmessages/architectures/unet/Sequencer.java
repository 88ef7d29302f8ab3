package io.fastmessages.architectures.unet;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Connection;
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
  private static final int WINDOW = 16;
  private static final int SEND_BUFFERS = 32;
  private static final int RECEIVE_BUFFERS = 8;

  /** An acknowledgement waits for company for this fraction of the timeout. */
  private static final int ACK_DELAY_SHARE = 8;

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

  private static final class Held {
    final int sequence;
    final int buffer;
    final int length;
    int mark;

    /** The ticket of its last transmission. */
    long ticket;

    Held(int sequence, int buffer, int length, int mark) {
      this.sequence = sequence;
      this.buffer = buffer;
      this.length = length;
      this.mark = mark;
    }
  }

  private final class Peer {
    final Channel channel;
    final Connection connection;
    final ArrayDeque<Held> held = new ArrayDeque<>(0);
    final Event resendTimer = Event.of(() -> timeOut(this));
    final Event ackTimer = Event.of(() -> answerNow(this));
    long lastTicket;
    long lastLeftNs;
    int unanswered;
    boolean answerDue;

    Peer(Channel channel) {
      this.channel = channel;
      connection = new Connection(channel.rank(), node.machine());
    }
  }

  private record Leaving(long ticket, Peer peer) {}

  long resent;

  private final EndpointQueues queues;
  private final Client client;
  private final HostProcess process;
  private final Node node;
  private final long messagePs;
  private final long timeoutNs;
  private final Map<Channel, Peer> peers = new HashMap<>();
  private final ArrayDeque<Integer> buffers = new ArrayDeque<>();
  private final ArrayDeque<Leaving> leaving = new ArrayDeque<>();
  private final SequencedSet<Peer> busy = new LinkedHashSet<>();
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
    timeoutNs = machine.integer("resend.timeout_us") * 1_000L;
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
    Peer peer = peers.get(channel);
    return !buffers.isEmpty() && (peer == null || peer.held.size() < WINDOW);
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
    Peer peer = peer(channel);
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

  private int describe(Peer peer, Held message) {
    if (peer.connection.sent(nowNs())) {
      setTimer(peer);
    }
    resent += message.ticket == 0 ? 0 : 1;
    queues.segment.set(Descriptor.WORD, message.buffer + SEQUENCE, message.sequence);
    int bytes = describe(peer, DATA, queues.segment, message.buffer, message.length);
    message.ticket = queues.sendsWritten;
    peer.lastTicket = message.ticket;
    leaving.add(new Leaving(message.ticket, peer));
    return bytes;
  }

  private int describe(Peer peer, byte type, MemorySegment memory, int offset, int length) {
    memory.set(ValueLayout.JAVA_BYTE, offset, type);
    memory.set(Descriptor.WORD, offset + EXPECTED, peer.connection.expected());
    peer.unanswered = 0;
    peer.answerDue = false;
    node.events().cancel(peer.ackTimer);
    return queues.writeSend(peer.channel.tag(), memory, offset, length);
  }

  private void upcall() {
    while (!leaving.isEmpty() && leaving.element().ticket() <= queues.sendsDone) {
      Peer peer = leaving.remove().peer();
      peer.lastLeftNs = nowNs();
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

  private void read(Peer peer, MemorySegment message, int mark) {
    Connection connection = peer.connection;
    byte type = message.get(ValueLayout.JAVA_BYTE, 0);
    if (connection.acknowledged(message.get(Descriptor.WORD, EXPECTED), nowNs())) {
      setTimer(peer);
      release(peer);
    }
    if (type == NACK) {
      connection.goBack();
      setTimer(peer);
    }
    busy.add(peer);
    MemorySegment payload = message.asSlice(HEADER_BYTES);
    if (type != DATA || !client.wants(payload)) {
      owedPs += messagePs;
    } else if (!connection.admit(message.get(Descriptor.WORD, SEQUENCE))) {
      owedPs += messagePs;
      answerSoon(peer);
    } else {
      answerSoon(peer);
      client.deliver(peer.channel, payload, mark);
    }
  }

  private void answerSoon(Peer peer) {
    peer.answerDue |= ++peer.unanswered >= WINDOW / 4;
    if (!peer.ackTimer.scheduled()) {
      schedule(peer.ackTimer, nowNs() + timeoutNs / ACK_DELAY_SHARE);
    }
  }

  private void answerNow(Peer peer) {
    peer.answerDue = true;
    busy.add(peer);
    transmit();
  }

  /** Fills the send queue with what is due, a message from each peer in turn. */
  private void transmit() {
    while (queues.hasSendEntry() && !busy.isEmpty()) {
      Peer peer = busy.removeFirst();
      Held due = firstDue(peer);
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

  private static @Nullable Held firstDue(Peer peer) {
    for (Held message : peer.held) {
      if (peer.connection.due(message.sequence)) {
        return message;
      }
    }
    return null;
  }

  private void write(int bytes, Runnable arrived) {
    long endPs = node.bus().write(node.events().now(), bytes);
    owedPs += endPs - node.bus().takenAt();
    node.at(endPs, arrived);
  }

  /** Frees the buffers that neither the peer nor the NIC still needs. */
  private void release(Peer peer) {
    while (!peer.held.isEmpty()
        && peer.connection.settled(peer.held.element().sequence)
        && peer.held.element().ticket <= queues.sendsDone) {
      buffers.push(peer.held.remove().buffer);
      process.wake();
    }
  }

  private void timeOut(Peer peer) {
    // Silence counts from when the last message left, so that a blocked path is not a loss.
    long quietNs = peer.lastTicket > queues.sendsDone ? nowNs() : peer.lastLeftNs;
    if (nowNs() < quietNs + timeoutNs) {
      schedule(peer.resendTimer, quietNs + timeoutNs);
    } else if (peer.connection.expire(nowNs())) {
      release(peer);
      client.lost(peer.channel, peer.connection.lossCause(process.rank()));
    } else {
      busy.add(peer);
      transmit();
    }
  }

  private void setTimer(Peer peer) {
    if (peer.connection.deadlineNs() == Connection.NO_DEADLINE) {
      node.events().cancel(peer.resendTimer);
    } else {
      schedule(peer.resendTimer, peer.connection.deadlineNs());
    }
  }

  private void schedule(Event timer, long timeNs) {
    long timePs = Math.max(timeNs * Picos.PER_NANO, node.events().now());
    node.events().schedule(timer, timePs, process.rank());
  }

  private long nowNs() {
    return node.events().now() / Picos.PER_NANO;
  }

  private Peer peer(Channel channel) {
    return peers.computeIfAbsent(channel, Peer::new);
  }
}
