package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.Session;
import java.util.ArrayDeque;
import java.util.Deque;

/** What spares a wait for any of many requests from searching them all each time. */
final class Completions {
  private static final int MOST_HINTS = 1 << 20;

  /**
   * The indices of requests that a search passed and that have ended since. Losing one costs only a
   * search.
   */
  final Deque<Integer> hints = new ArrayDeque<>();

  /** How many such requests there have been. */
  long count;

  /** Where the last search of a large set stopped. */
  int cursor;

  static Completions of(Session session) {
    return session.part(Completions.class, _ -> new Completions());
  }

  void add(int index) {
    count++;
    if (hints.size() < MOST_HINTS) {
      hints.add(index);
    }
  }
}
