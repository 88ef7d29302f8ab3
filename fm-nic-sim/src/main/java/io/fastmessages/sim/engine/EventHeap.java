package io.fastmessages.sim.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap from which any event can be taken, so that a timeout can be moved when a wait ends.
 * In a large job the events are out of cache, so it sorts copies of their times and orders and
 * never touches an event to do so. An event has a ticket instead, which leads to its index.
 */
final class EventHeap {
  private static final int FIRST_CAPACITY = 64;

  // By index. The tickets from size on are the free ones.
  private long[] times = {};
  private long[] orders = {};
  private int[] tickets = {};

  // By ticket.
  private Event[] events = {};
  private int[] indices = {};

  private int size;

  /** Returns whichever comes first, of its own first event and another. */
  @Nullable Event firstOr(@Nullable Event other) {
    boolean own = size > 0 && (other == null || isBefore(0, other.time, other.order));
    return own ? events[tickets[0]] : other;
  }

  void add(Event event) {
    if (size == tickets.length) {
      grow();
    }
    int ticket = tickets[size];
    events[ticket] = event;
    event.place = ticket;
    siftUp(size++, ticket, event.time, event.order);
  }

  private void grow() {
    int capacity = Math.max(FIRST_CAPACITY, 2 * size);
    times = Arrays.copyOf(times, capacity);
    orders = Arrays.copyOf(orders, capacity);
    tickets = Arrays.copyOf(tickets, capacity);
    events = Arrays.copyOf(events, capacity);
    indices = Arrays.copyOf(indices, capacity);
    for (int ticket = size; ticket < capacity; ticket++) {
      tickets[ticket] = ticket;
    }
  }

  void remove(Event event) {
    int index = indices[event.place];
    if (index == --size) {
      return;
    }
    // The hole sinks to a leaf, and the last event rises from there: it seldom has far to go.
    for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size) {
        child += isBefore(child + 1, times[child], orders[child]) ? 1 : 0;
      }
      put(index, tickets[child], times[child], orders[child]);
      index = child;
    }
    siftUp(index, tickets[size], times[size], orders[size]);
    tickets[size] = event.place;
  }

  private boolean isBefore(int index, long time, long order) {
    return Event.isBefore(times[index], orders[index], time, order);
  }

  private void siftUp(int index, int ticket, long time, long order) {
    while (index > 0 && !isBefore((index - 1) >> 1, time, order)) {
      int parent = (index - 1) >> 1;
      put(index, tickets[parent], times[parent], orders[parent]);
      index = parent;
    }
    put(index, ticket, time, order);
  }

  private void put(int index, int ticket, long time, long order) {
    tickets[index] = ticket;
    times[index] = time;
    orders[index] = order;
    indices[ticket] = index;
  }
}
