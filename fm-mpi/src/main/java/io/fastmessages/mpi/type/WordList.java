package io.fastmessages.mpi.type;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The place of every word in a sequence of short runs, as in an indexed type. One loop over words
 * is several times as fast as a copy for each run, whose length the processor cannot guess.
 */
final class WordList {
  private static final int LONGEST_MEAN_RUN_WORDS = 8;

  /** Words have 8 or 4 bytes. */
  private final int shift;

  /** In words from the origin. */
  private final int[] places;

  private WordList(int shift, int[] places) {
    this.shift = shift;
    this.places = places;
  }

  /** Returns null if the runs are long, or not made of words of the elements' width. */
  static @Nullable WordList of(int width, int count, long[] places, long[] starts) {
    int shift = Integer.numberOfTrailingZeros(width);
    long words = starts[count] >> shift;
    if (shift < 2 || words > Math.min((long) LONGEST_MEAN_RUN_WORDS * count, Region.MAX_ARRAY)) {
      return null;
    }
    int[] list = new int[(int) words];
    for (int i = 0; i < count; i++) {
      long length = starts[i + 1] - starts[i];
      if ((places[i] | length) % width != 0 || Math.abs(places[i]) + length > Integer.MAX_VALUE) {
        return null;
      }
      for (int word = 0; word < length >> shift; word++) {
        list[(int) (starts[i] >> shift) + word] = (int) (places[i] >> shift) + word;
      }
    }
    return new WordList(shift, list);
  }

  /** Moves the words between two positions of the packed form, which begins at {@code base}. */
  void move(
      boolean packing,
      Object buffer,
      MemorySegment memory,
      long origin,
      long from,
      long to,
      byte[] packed,
      long base) {
    int first = (int) (from >> shift);
    int n = (int) ((to - from) >> shift);
    int at = (int) (base + from);
    if (shift == 3 && origin % 8 == 0 && buffer instanceof double[] array) {
      move(packing, array, (int) (origin >> 3), first, n, packed, at);
    } else if (shift == 2 && origin % 4 == 0 && buffer instanceof int[] array) {
      move(packing, array, (int) (origin >> 2), first, n, packed, at);
    } else if (shift == 3) {
      moveLongs(packing, memory, origin, first, n, packed, at);
    } else {
      moveInts(packing, memory, origin, first, n, packed, at);
    }
  }

  private void move(
      boolean packing, double[] array, int origin, int first, int n, byte[] packed, int at) {
    for (int i = 0; i < n; i++) {
      if (packing) {
        Columns.DOUBLE.set(packed, at + 8 * i, array[origin + places[first + i]]);
      } else {
        array[origin + places[first + i]] = (double) Columns.DOUBLE.get(packed, at + 8 * i);
      }
    }
  }

  private void move(
      boolean packing, int[] array, int origin, int first, int n, byte[] packed, int at) {
    for (int i = 0; i < n; i++) {
      if (packing) {
        Columns.INT.set(packed, at + 4 * i, array[origin + places[first + i]]);
      } else {
        array[origin + places[first + i]] = (int) Columns.INT.get(packed, at + 4 * i);
      }
    }
  }

  private void moveLongs(
      boolean packing, MemorySegment memory, long origin, int first, int n, byte[] packed, int at) {
    for (int i = 0; i < n; i++) {
      long place = origin + 8L * places[first + i];
      if (packing) {
        Columns.LONG.set(packed, at + 8 * i, memory.get(JAVA_LONG_UNALIGNED, place));
      } else {
        memory.set(JAVA_LONG_UNALIGNED, place, (long) Columns.LONG.get(packed, at + 8 * i));
      }
    }
  }

  private void moveInts(
      boolean packing, MemorySegment memory, long origin, int first, int n, byte[] packed, int at) {
    for (int i = 0; i < n; i++) {
      long place = origin + 4L * places[first + i];
      if (packing) {
        Columns.INT.set(packed, at + 4 * i, memory.get(JAVA_INT_UNALIGNED, place));
      } else {
        memory.set(JAVA_INT_UNALIGNED, place, (int) Columns.INT.get(packed, at + 4 * i));
      }
    }
  }
}
