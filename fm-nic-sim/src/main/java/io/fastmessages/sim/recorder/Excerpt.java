package io.fastmessages.sim.recorder;

import static io.fastmessages.sim.trace.Message.NONE;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The messages that a trace keeps: all that start before the cut, and none that starts after it.
 * Ranks run ahead of each other, so the simulator does not meet messages in order of time, and
 * which are the earliest is known only at the end.
 */
final class Excerpt {
  final long cutPs;

  /** The rows of the messages that are kept, and the index in the trace of each row. */
  private final int[] rows;

  private final int[] indices;

  /** Keeps the earliest messages. From {@code gapPs} on, some were not recorded. */
  Excerpt(Messages messages, int most, long gapPs) {
    long[] starts = IntStream.range(0, messages.count()).mapToLong(messages::start).toArray();
    long[] sorted = Arrays.stream(starts).sorted().toArray();
    cutPs = sorted.length > most ? Math.min(gapPs, sorted[most]) : gapPs;
    long roomAtCut = most - Arrays.stream(starts).filter(start -> start < cutPs).count();
    indices = new int[starts.length];
    int kept = 0;
    for (int row = 0; row < starts.length; row++) {
      boolean keep = starts[row] < cutPs || (starts[row] == cutPs && roomAtCut-- > 0);
      indices[row] = keep ? kept++ : NONE;
    }
    rows = IntStream.range(0, starts.length).filter(row -> indices[row] != NONE).toArray();
  }

  int size() {
    return rows.length;
  }

  int row(int index) {
    return rows[index];
  }

  /** Returns the index in the trace of a recorded message, or none. */
  int index(int row) {
    return row == NONE ? NONE : indices[row];
  }
}
