package io.fastmessages.sim.recorder;

import static io.fastmessages.sim.trace.Message.NONE;

import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Part;
import io.fastmessages.sim.trace.Slice;
import io.fastmessages.sim.trace.Track;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The slices of all tracks, in the order in which they became known. */
final class Tracks {
  private static final List<Part> PARTS = List.of(Part.values());
  private static final int START = 0;
  private static final int END = 2;
  private static final int TRACK = 4;
  private static final int ACTIVITY = 5;
  private static final int MESSAGE = 6;

  private final Table slices = new Table(7);
  private final Activities activities;
  private final int[] lastOfHost;

  Tracks(int ranks, Activities activities) {
    this.activities = activities;
    lastOfHost = new int[ranks];
    Arrays.fill(lastOfHost, NONE);
  }

  int count() {
    return slices.rows();
  }

  void add(int rank, Part part, long fromPs, long untilPs, Activity activity, int message) {
    int number = activities.number(activity);
    int slice = part == Part.HOST && message == NONE ? lastOfHost[rank] : NONE;
    // A loop of polls is one slice.
    if (slice == NONE
        || slices.get(slice, ACTIVITY) != number
        || slices.getLong(slice, END) != fromPs) {
      slice = slices.add();
      slices.setLong(slice, START, fromPs);
      slices.set(slice, TRACK, rank * PARTS.size() + PARTS.indexOf(part));
      slices.set(slice, ACTIVITY, number);
      slices.set(slice, MESSAGE, message);
    }
    slices.setLong(slice, END, untilPs);
    if (part == Part.HOST) {
      lastOfHost[rank] = message == NONE ? slice : NONE;
    }
  }

  /** Beyond the cut, a trace has only the slices of its own messages. */
  private boolean isIn(Excerpt kept, int row) {
    return slices.getLong(row, START) < kept.cutPs || kept.index(slices.get(row, MESSAGE)) != NONE;
  }

  long endPs(Excerpt kept) {
    return IntStream.range(0, count())
        .filter(row -> isIn(kept, row))
        .mapToLong(row -> slices.getLong(row, END))
        .reduce(0, Math::max);
  }

  List<Track> tracks(Excerpt kept) {
    int[][] rows = slices.groupBy(TRACK, lastOfHost.length * PARTS.size());
    return IntStream.range(0, rows.length)
        .mapToObj(track -> track(track, rows[track], kept))
        .toList();
  }

  private Track track(int track, int[] rows, Excerpt kept) {
    // Of two slices with the same times, the outer one became known last.
    Comparator<Integer> order =
        Comparator.<Integer>comparingLong(row -> slices.getLong(row, START))
            .thenComparingLong(row -> -slices.getLong(row, END))
            .thenComparing(Comparator.reverseOrder());
    int[] sorted =
        Arrays.stream(rows)
            .filter(row -> isIn(kept, row))
            .boxed()
            .sorted(order)
            .mapToInt(row -> row)
            .toArray();
    return new Track(
        track / PARTS.size(),
        PARTS.get(track % PARTS.size()),
        new View<>(sorted.length, index -> slice(sorted[index], kept)));
  }

  private Slice slice(int row, Excerpt kept) {
    return new Slice(
        slices.getLong(row, START),
        slices.getLong(row, END),
        activities.get(slices.get(row, ACTIVITY)),
        kept.index(slices.get(row, MESSAGE)));
  }
}
