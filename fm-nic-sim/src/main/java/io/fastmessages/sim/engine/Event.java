package io.fastmessages.sim.engine;

import org.jspecify.annotations.Nullable;

/** Something that happens at a virtual time. A part reuses its event, so nothing is allocated. */
public abstract class Event {
  static final int UNSCHEDULED = -1;
  static final int ON_WHEEL = -2;

  long time;
  long order;

  /** Its ticket in the {@link EventHeap}, or one of the constants. */
  int place = UNSCHEDULED;

  /** The next in its slot of the {@link EventWheel}. */
  @Nullable Event later;

  /** Returns whether the event is in the queue. */
  public final boolean scheduled() {
    return place != UNSCHEDULED;
  }

  final boolean isBefore(Event other) {
    return isBefore(time, order, other.time, other.order);
  }

  static boolean isBefore(long time, long order, long otherTime, long otherOrder) {
    // Without a branch, which in a heap could not be predicted.
    return time < otherTime + ((order - otherOrder) >>> 63);
  }

  /** Happens, with the queue's clock at the event's time. */
  protected abstract void fire();

  /** Returns an event that runs {@code action}. */
  public static Event of(Runnable action) {
    return new Event() {
      @Override
      protected void fire() {
        action.run();
      }
    };
  }
}
