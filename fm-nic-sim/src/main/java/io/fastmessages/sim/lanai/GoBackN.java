package io.fastmessages.sim.lanai;

import io.fastmessages.sim.Machine;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reliable, ordered delivery between LANais, for a control program to build on. A frame stays in
 * its send slot until it is acknowledged, by a frame going the other way or by a packet of its own.
 * A receiver takes only the next frame in order and reports a gap. On that report, or after {@code
 * resend.timeout_us} of silence, the sender goes back to the first unacknowledged frame. After
 * {@code resend.limit} timeouts in a row it gives the peer up and tells its host. {@link Frame#RAW}
 * frames are checked for damage but sent only once.
 *
 * <p>It drives the send DMA, the receive DMA and the alarm, and needs {@link #TRAILER_BYTES} in the
 * program's {@link Queues}. It takes no time: the program {@linkplain Lanai#execute executes} what
 * each call costs.
 */
public final class GoBackN {
  /** What it adds to each frame on the wire. */
  public static final int TRAILER_BYTES = Trailer.BYTES;

  private static final int ACK = 0x4741;
  private static final int NACK = 0x474E;

  /** What the send DMA could be given now. */
  public enum Ready {
    /** Nothing, or it is not idle. */
    NOTHING,
    /** An acknowledgement in a packet of its own. */
    ACKNOWLEDGEMENT,
    /** A frame of the send queue, for the first time or again. */
    FRAME
  }

  private static final class Slot {
    final int address;
    final Connection to;
    final boolean raw;
    final int sequence;
    boolean sent;

    Slot(int address, Connection to, boolean raw) {
      this.address = address;
      this.to = to;
      this.raw = raw;
      sequence = raw ? 0 : to.number();
    }

    boolean due() {
      return raw ? !sent : to.due(sequence);
    }

    boolean settled() {
      return raw ? sent : to.settled(sequence);
    }
  }

  private final Lanai lanai;
  private final MemorySegment sram;
  private final Trailer trailer;
  private final Function<Integer, Connection> connect;
  private final Map<Integer, Connection> connections = new HashMap<>();
  private final ArrayDeque<Slot> held = new ArrayDeque<>();
  private final SequencedSet<Connection> owedAnswer = new LinkedHashSet<>();
  private @Nullable Slot sending;

  /** The connection last used, which is most often the next as well. */
  private @Nullable Connection latest;

  /** Starts with no connection. Call it from {@link ControlProgram#boot}. */
  public GoBackN(Lanai lanai, Machine machine) {
    if (lanai.queues().trailerBytes() < TRAILER_BYTES) {
      throw new IllegalArgumentException("the queues need room for GoBackN.TRAILER_BYTES");
    }
    this.lanai = lanai;
    sram = lanai.sram();
    trailer = new Trailer(sram);
    connect = peer -> new Connection(peer, machine);
  }

  /** Takes charge of the first so many frames of the send queue, which are whole in SRAM. */
  public void hold(int frames) {
    while (held.size() < frames) {
      int address = lanai.sendQueue().at(held.size());
      Connection to = connection(Frame.get(sram, address, Frame.DESTINATION));
      held.add(new Slot(address, to, Frame.get(sram, address, Frame.TYPE) == Frame.RAW));
    }
  }

  /** Acknowledges the send DMA if it has finished, and returns what {@link #send} would send. */
  public Ready ready() {
    if (lanai.sendDma().acknowledge() && sending != null) {
      hasLeft(sending);
      sending = null;
    }
    if (!lanai.sendDma().idle()) {
      return Ready.NOTHING;
    }
    Slot next = firstDue();
    if (answerGoesBefore(next)) {
      return Ready.ACKNOWLEDGEMENT;
    }
    return next == null ? Ready.NOTHING : Ready.FRAME;
  }

  /** A frame counts as sent only from here, so that a blocked path is not taken for a loss. */
  private void hasLeft(Slot slot) {
    slot.sent = true;
    if (!slot.raw && slot.due() && slot.to.sent(lanai.nanoTime())) {
      setAlarm();
    }
  }

  /** Starts the send DMA on what is {@link #ready}. */
  public void send() {
    Slot next = firstDue();
    if (answerGoesBefore(next)) {
      answer(owedAnswer.getFirst());
    } else if (next != null) {
      sending = next;
      transmit(next.to, next.address, next.sequence);
    }
  }

  private @Nullable Slot firstDue() {
    if (held.isEmpty()) {
      return null;
    }
    for (Slot slot : held) {
      if (slot.due()) {
        return slot;
      }
    }
    return null;
  }

  private boolean answerGoesBefore(@Nullable Slot next) {
    if (owedAnswer.isEmpty()) {
      return false;
    }
    Connection owed = owedAnswer.getFirst();
    return next == null || next.to.rank != owed.rank || owed.nackDue();
  }

  private void answer(Connection to) {
    int address = lanai.queues().spareAddress();
    Frame.set(sram, address, Frame.TYPE, to.nackDue() ? NACK : ACK);
    Frame.set(sram, address, Frame.DESTINATION, to.rank);
    Frame.set(sram, address, Frame.SOURCE, lanai.rank());
    to.nackSent();
    transmit(to, address, 0);
  }

  private void transmit(Connection to, int address, int sequence) {
    if (!to.nackDue()) {
      owedAnswer.remove(to);
    }
    lanai.sendDma().start(to.rank, address, trailer.seal(address, sequence, to.expected()));
  }

  /** Starts the receive DMA and returns true, if it is idle and the receive queue has room. */
  public boolean listen() {
    if (!lanai.receiveDma().idle() || lanai.receiveQueue().isFull()) {
      return false;
    }
    lanai.receiveDma().start(lanai.receiveQueue().free());
    return true;
  }

  /**
   * Takes a packet and returns true, if the receive DMA has finished one. It joins the receive
   * queue unless it is an acknowledgement, or is damaged, repeated or early.
   */
  public boolean receive() {
    if (!lanai.receiveDma().acknowledge()) {
      return false;
    }
    if (isForHost(lanai.receiveQueue().free())) {
      lanai.receiveQueue().add();
    }
    return true;
  }

  private boolean isForHost(int address) {
    if (!lanai.receiveDma().intact()
        || !trailer.matches(address, lanai.receiveDma().received())
        || Frame.get(sram, address, Frame.DESTINATION) != lanai.rank()) {
      return false;
    }
    Connection from = connection(Frame.get(sram, address, Frame.SOURCE));
    int type = Frame.get(sram, address, Frame.TYPE);
    if (from.acknowledged(trailer.get(address, Trailer.EXPECTED), lanai.nanoTime())) {
      setAlarm();
    }
    if (type == NACK) {
      from.goBack();
      setAlarm();
    }
    if (type == ACK || type == NACK || type == Frame.RAW) {
      return type == Frame.RAW;
    }
    owedAnswer.add(from);
    return from.admit(trailer.get(address, Trailer.SEQUENCE));
  }

  /** Frees the oldest slot of the send queue and returns true, if its frame is done with. */
  public boolean release() {
    Slot oldest = held.peek();
    if (oldest == null || oldest.equals(sending) || !oldest.settled()) {
      return false;
    }
    held.remove();
    lanai.sendQueue().remove();
    return true;
  }

  /** Goes back or gives up where a peer's time has run out, and returns whether one's had. */
  public boolean expire() {
    if (!lanai.alarmRang()) {
      return false;
    }
    for (Slot slot : held) {
      if (slot.to.expire(lanai.nanoTime())) {
        lanai.reportLost(slot.to.rank, slot.to.lossCause(lanai.rank()));
      }
    }
    setAlarm();
    return true;
  }

  private void setAlarm() {
    long earliest = Connection.NO_DEADLINE;
    for (Slot slot : held) {
      earliest = Math.min(earliest, slot.to.deadlineNs());
    }
    lanai.setAlarm(earliest);
  }

  private Connection connection(int rank) {
    if (latest == null || latest.rank != rank) {
      latest = connections.computeIfAbsent(rank, connect);
    }
    return latest;
  }
}
