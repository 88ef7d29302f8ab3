package io.fastmessages.sim.recorder;

import static io.fastmessages.sim.trace.Message.NONE;

import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Message;
import io.fastmessages.sim.trace.Stage;
import java.util.ArrayList;
import java.util.List;

/**
 * The lives of packets. A mark says that a packet spent the time since an earlier mark on some
 * activity. It travels beside the packet's bytes and never changes, so each copy of a packet that
 * is sent twice has its own past, and the copy that is handled tells the story.
 */
final class Marks {
  private static final int TIME = 0;
  private static final int BEFORE = 2;
  private static final int PACKET = 3;

  /** The activity's number, the leg and the rank. */
  private static final int WHAT = 4;

  private static final int RANK_BITS = 13;
  private static final int LEG_BITS = 3;
  private static final List<Leg> LEGS = List.of(Leg.values());

  private final Table marks = new Table(5);
  private final Messages messages;
  private final Activities activities;

  Marks(Messages messages, Activities activities) {
    this.messages = messages;
    this.activities = activities;
  }

  int count() {
    return marks.rows();
  }

  /** Begins a packet's life where the host was done with the one before, if there was one. */
  int first(int packet, int before, int rank) {
    long timePs = before == NONE ? messages.start(messages.messageOf(packet)) : time(before);
    return add(before, packet, timePs, Activities.PROGRAM, Leg.SEND, rank);
  }

  /** Returns a mark after {@code mark}, or that one if it is none or no time has passed. */
  int extend(int mark, long untilPs, Activity activity, Leg leg, int rank) {
    // The recorder stops new packets long before; this stops one that is resent for ever.
    if (mark == NONE || untilPs <= time(mark) || count() > Recorder.MOST_RECORDS) {
      return mark;
    }
    return add(mark, packet(mark), untilPs, activity, leg, rank);
  }

  private int add(int before, int packet, long timePs, Activity activity, Leg leg, int rank) {
    int mark = marks.add();
    marks.setLong(mark, TIME, timePs);
    marks.set(mark, BEFORE, before);
    marks.set(mark, PACKET, packet);
    int number = activities.number(activity);
    marks.set(mark, WHAT, ((number << LEG_BITS | LEGS.indexOf(leg)) << RANK_BITS) | rank);
    messages.reached(packet, mark);

    return mark;
  }

  int packet(int mark) {
    return mark == NONE ? NONE : marks.get(mark, PACKET);
  }

  int message(int mark) {
    return mark == NONE ? NONE : messages.messageOf(packet(mark));
  }

  private long time(int mark) {
    return marks.getLong(mark, TIME);
  }

  private int before(int mark) {
    return marks.get(mark, BEFORE);
  }

  private Activity activity(int mark) {
    return activities.get(marks.get(mark, WHAT) >> (RANK_BITS + LEG_BITS));
  }

  private Leg leg(int mark) {
    return LEGS.get((marks.get(mark, WHAT) >> RANK_BITS) & ((1 << LEG_BITS) - 1));
  }

  /** Returns how far a message has come. */
  long end(int message) {
    int packet = messages.lastPacket(message);
    return packet == NONE ? messages.start(message) : time(messages.lastMark(packet));
  }

  /** Returns a message with its stages, under its index in the trace. */
  Message life(int message, int index) {
    int packet = messages.lastPacket(message);
    List<Stage> stages = packet == NONE ? List.of() : criticalPath(messages.lastMark(packet));
    return messages.get(message, index, end(message), stages);
  }

  /**
   * Walks back from a mark to the send call. Where a packet waited for a leg that the packet before
   * it was still on, the walk goes on with that packet.
   */
  private List<Stage> criticalPath(int last) {
    List<Stage> stages = new ArrayList<>();
    long untilPs = time(last);
    for (int mark = last; before(mark) != NONE; ) {
      long fromPs = time(before(mark));
      int next = before(mark);
      int ahead = fromPs < untilPs && activity(mark).waiting() ? packetAhead(mark) : NONE;
      if (ahead != NONE && time(ahead) > fromPs) {
        fromPs = time(ahead);
        next = ahead;
      }
      if (fromPs < untilPs) {
        int rank = marks.get(mark, WHAT) & ((1 << RANK_BITS) - 1);
        stages.add(new Stage(fromPs, untilPs, activity(mark), rank, messages.index(packet(mark))));
        untilPs = fromPs;
      }
      mark = next;
    }
    return List.copyOf(stages.reversed());
  }

  /** Returns the mark at which the packet before this mark's left this mark's leg, or none. */
  private int packetAhead(int mark) {
    int packet = messages.previous(packet(mark));
    if (packet == NONE) {
      return NONE;
    }
    for (int at = messages.lastMark(packet); packet(at) == packet; at = before(at)) {
      if (leg(at) == leg(mark)) {
        return at;
      }
    }
    return NONE;
  }
}
