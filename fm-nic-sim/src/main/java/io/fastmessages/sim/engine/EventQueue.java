package io.fastmessages.sim.engine;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The virtual clock and the events to come, ordered by time, origin and sequence. An origin is a
 * node; the seed decides which of two nodes goes first at the same instant.
 */
public final class EventQueue {
  private static final int SEQUENCE_BITS = 48;
  private static final int LEAST_ORIGINS_FOR_WHEEL = 8;

  private final long[] precedence;

  private final EventHeap heap = new EventHeap();

  /** Takes the near future off the heap. It pays only where there are many events. */
  private final @Nullable EventWheel wheel;

  private long sequence;
  private long now;

  /** Starts at time 0. Seed 0 orders the origins by number. */
  public EventQueue(int origins, long seed) {
    precedence = new long[origins];
    wheel = origins >= LEAST_ORIGINS_FOR_WHEEL ? new EventWheel() : null;
    var random = new Random(seed);
    for (int origin = 0; origin < origins; origin++) {
      int place = seed == 0 ? origin : random.nextInt(origin + 1);
      precedence[origin] = precedence[place];
      precedence[place] = (long) origin << SEQUENCE_BITS;
    }
  }

  public long now() {
    return now;
  }

  /** Has {@code event} fire at {@code time}, no earlier than now, and at no other time. */
  public void schedule(Event event, long time, int origin) {
    cancel(event);
    event.time = Math.max(time, now);
    event.order = precedence[origin] | sequence++;
    if (wheel == null || !wheel.offer(event, now)) {
      heap.add(event);
    }
  }

  /** Takes an event out of the queue if it is there. */
  public void cancel(Event event) {
    if (event.place >= 0) {
      heap.remove(event);
    } else if (event.place == Event.ON_WHEEL && wheel != null) {
      wheel.remove(event);
    }
    event.place = Event.UNSCHEDULED;
  }

  @Nullable Event next() {
    return heap.firstOr(wheel == null ? null : wheel.first(now));
  }

  /** Fires the event that {@link #next} returned. */
  void fire(Event next) {
    cancel(next);
    now = next.time;
    next.fire();
  }

  /** Fires the next event, for a model without ranks, and returns whether there was one. */
  public boolean fireNext() {
    Event next = next();
    if (next != null) {
      fire(next);
    }
    return next != null;
  }

  /** Moves the clock to {@code time} if no event is due by then. */
  boolean skipTo(long time) {
    Event next = next();
    if (next != null && next.time <= time) {
      return false;
    }
    now = Math.max(now, time);
    return true;
  }
}
