package io.fastmessages.architectures.unet;

import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Connection;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** What a {@link Sequencer} keeps for one channel: the unacknowledged messages, and two timers. */
final class Conversation {
  private static final int WINDOW = 16;

  /** An acknowledgement waits for company for this fraction of the timeout. */
  private static final int ACK_DELAY_SHARE = 8;

  /** A message that stays in its buffer of the segment. */
  static final class Held {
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

  final Channel channel;
  final Connection connection;
  final ArrayDeque<Held> held = new ArrayDeque<>(0);
  long lastTicket;
  boolean answerDue;

  private final Sequencer sequencer;
  private final EventQueue events;
  private final long timeoutNs;
  private final Event resendTimer = Event.of(this::timeOut);
  private final Event ackTimer = Event.of(this::answerNow);
  private long lastLeftNs;
  private int unanswered;

  Conversation(Channel channel, Sequencer sequencer) {
    this.channel = channel;
    this.sequencer = sequencer;
    Node node = channel.endpoint.owner.node();
    events = node.events();
    timeoutNs = node.machine().integer("resend.timeout_us") * 1_000L;
    connection = new Connection(channel.rank(), node.machine());
  }

  boolean hasRoom() {
    return held.size() < WINDOW;
  }

  @Nullable Held firstDue() {
    for (Held message : held) {
      if (connection.due(message.sequence)) {
        return message;
      }
    }
    return null;
  }

  /** Notes that the message that was due is in the send queue. */
  void sent() {
    if (connection.sent(nowNs())) {
      setTimer();
    }
  }

  /** Notes that the NIC is done with a message. */
  void left() {
    lastLeftNs = nowNs();
  }

  /** Takes the number that the peer expects next, and returns whether that is news. */
  boolean acknowledged(int peerExpects) {
    boolean news = connection.acknowledged(peerExpects, nowNs());
    if (news) {
      setTimer();
    }
    return news;
  }

  void goBack() {
    connection.goBack();
    setTimer();
  }

  /** Notes an arrival that must be acknowledged. */
  void answerSoon() {
    answerDue |= ++unanswered >= WINDOW / 4;
    if (!ackTimer.scheduled()) {
      schedule(ackTimer, nowNs() + timeoutNs / ACK_DELAY_SHARE);
    }
  }

  /** Notes that a message carries the acknowledgement. */
  void answered() {
    unanswered = 0;
    answerDue = false;
    events.cancel(ackTimer);
  }

  private void answerNow() {
    answerDue = true;
    sequencer.offer(this);
  }

  private void timeOut() {
    // Silence counts from when the last message left, so that a blocked path is not a loss.
    long quietNs = lastTicket > channel.endpoint.sendsDone ? nowNs() : lastLeftNs;
    if (nowNs() < quietNs + timeoutNs) {
      schedule(resendTimer, quietNs + timeoutNs);
    } else if (connection.expire(nowNs())) {
      sequencer.giveUp(this);
    } else {
      sequencer.offer(this);
    }
  }

  private void setTimer() {
    if (connection.deadlineNs() == Connection.NO_DEADLINE) {
      events.cancel(resendTimer);
    } else {
      schedule(resendTimer, connection.deadlineNs());
    }
  }

  private void schedule(Event timer, long timeNs) {
    events.schedule(timer, timeNs * Picos.PER_NANO, channel.endpoint.owner.rank());
  }

  private long nowNs() {
    return events.now() / Picos.PER_NANO;
  }
}
