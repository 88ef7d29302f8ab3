package io.fastmessages.layers.collective;

import java.util.Arrays;

/**
 * One rank's part in a collective, as a list of steps. Sends and receives only start; a {@link
 * #fence} waits for all that have started. Steps name memory by address: {@link #IN}, {@link #OUT}
 * or what {@link #scratch} returned, plus an offset in bytes.
 */
final class Plan {
  private static final int OFFSET_BITS = 60;
  static final long IN = 0;
  static final long OUT = 1L << OFFSET_BITS;
  static final long SCRATCH = 2L << OFFSET_BITS;

  // A step is five words: what to do, its length in bytes, and up to three operands.
  static final int STEP_WORDS = 5;
  static final int SEND = 0; // peer, from
  static final int RECEIVE = 1; // peer, into
  static final int COPY = 2; // from, into
  static final int COMBINE = 3; // left, right, into
  static final int FENCE = 4;

  final int rank;
  final int size;
  long[] words = new long[8 * STEP_WORDS];
  int end;

  /** The most scratch memory that is in use at once. */
  long scratchBytes;

  private long scratchEnd;

  Plan(int rank, int size) {
    this.rank = rank;
    this.size = size;
  }

  static long offset(long address) {
    return address & (OUT - 1);
  }

  void clear() {
    end = 0;
    scratchBytes = 0;
    scratchEnd = 0;
  }

  /** Returns the rank that lies {@code distance} further round the ring, in either direction. */
  int around(int distance) {
    int peer = rank + distance;
    return peer < 0 ? peer + size : peer >= size ? peer - size : peer;
  }

  /** Returns the address of fresh memory, aligned for any primitive. */
  long scratch(long bytes) {
    long address = SCRATCH + scratchEnd;
    scratchEnd += Math.ceilDiv(bytes, Long.BYTES) * Long.BYTES;
    scratchBytes = Math.max(scratchBytes, scratchEnd);
    return address;
  }

  /** Waits for all that has started, and frees the scratch memory for the steps that follow. */
  void reuseScratch() {
    fence();
    scratchEnd = 0;
  }

  void send(int peer, long from, long bytes) {
    add(SEND, bytes, peer, from, 0);
  }

  void receive(int peer, long into, long bytes) {
    add(RECEIVE, bytes, peer, into, 0);
  }

  /** Copies bytes, as part of the step before if it carries on where that one ends. */
  void copy(long from, long into, long bytes) {
    if (from == into || bytes == 0) {
      return;
    }
    int last = end - STEP_WORDS;
    if (last >= 0
        && words[last] == COPY
        && words[last + 2] + words[last + 1] == from
        && words[last + 3] + words[last + 1] == into) {
      words[last + 1] += bytes;
    } else {
      add(COPY, bytes, from, into, 0);
    }
  }

  /** Combines the elements of lower ranks, on the left, with those of higher ranks. */
  void combine(long left, long right, long into, long bytes) {
    if (bytes > 0) {
      add(COMBINE, bytes, left, right, into);
    }
  }

  /** Combines this rank's elements with a peer's in rank order. */
  void combineWith(int peer, long theirs, long mine, long into, long bytes) {
    combine(peer < rank ? theirs : mine, peer < rank ? mine : theirs, into, bytes);
  }

  void fence() {
    add(FENCE, 0, 0, 0, 0);
  }

  private void add(int action, long bytes, long first, long second, long third) {
    if (end == words.length) {
      words = Arrays.copyOf(words, 2 * end);
    }
    long[] steps = words;
    int at = end;
    steps[at] = action;
    steps[at + 1] = bytes;
    steps[at + 2] = first;
    steps[at + 3] = second;
    steps[at + 4] = third;
    end = at + STEP_WORDS;
  }
}
