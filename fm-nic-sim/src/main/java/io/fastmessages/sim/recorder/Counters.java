package io.fastmessages.sim.recorder;

import io.fastmessages.sim.trace.Counter;
import io.fastmessages.sim.trace.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The counters, kept as changes, since a host and its hardware report them out of order. */
final class Counters {
  private static final int TIME = 0;
  private static final int COUNTER = 2;
  private static final int CHANGE = 3;

  private record Key(int rank, Counter.Kind kind, int peer, int initial) {}

  private final Table changes = new Table(4);
  private final List<Key> keys = new ArrayList<>();

  int count() {
    return changes.rows();
  }

  int add(int rank, Counter.Kind kind, int peer, int initial) {
    keys.add(new Key(rank, kind, peer, initial));
    return keys.size() - 1;
  }

  void change(int counter, long timePs, int by) {
    int row = changes.add();
    changes.setLong(row, TIME, timePs);
    changes.set(row, COUNTER, counter);
    changes.set(row, CHANGE, by);
  }

  List<Counter> counters(long cutPs) {
    int[][] rows = changes.groupBy(COUNTER, keys.size());
    Arrays.setAll(rows, counter -> before(cutPs, rows[counter]));
    return IntStream.range(0, rows.length)
        .filter(counter -> rows[counter].length > 0)
        .mapToObj(counter -> counter(keys.get(counter), rows[counter]))
        .sorted(
            Comparator.comparingInt(Counter::rank)
                .thenComparing(Counter::kind)
                .thenComparingInt(Counter::peer))
        .toList();
  }

  private int[] before(long timePs, int[] rows) {
    return Arrays.stream(rows).filter(row -> changes.getLong(row, TIME) < timePs).toArray();
  }

  private Counter counter(Key key, int[] rows) {
    long[] times = new long[rows.length + 1];
    int[] values = new int[rows.length + 1];
    values[0] = key.initial;
    int last = 0;
    Comparator<Integer> byTime = Comparator.comparingLong(row -> changes.getLong(row, TIME));
    for (int row : Arrays.stream(rows).boxed().sorted(byTime).toList()) {
      long timePs = changes.getLong(row, TIME);
      if (timePs > times[last]) {
        times[++last] = timePs;
        values[last] = values[last - 1];
      }
      values[last] += changes.get(row, CHANGE);
    }
    return new Counter(
        key.rank,
        key.kind,
        key.peer,
        new View<>(last + 1, at -> new Sample(times[at], values[at])));
  }
}
