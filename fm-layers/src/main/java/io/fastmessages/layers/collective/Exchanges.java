package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Plan.OUT;

/**
 * The algorithms in which every rank hears from every other, without a reduction.
 *
 * <p>The two algorithms of a collective begin with the same neighbours, so ranks whose lengths made
 * them choose differently find out in the first step.
 */
final class Exchanges {
  /** Stands for no rank. */
  static final int NOBODY = -1;

  static final int PAIRS_IN_FLIGHT = 8;

  private Exchanges() {}

  /** The dissemination barrier. */
  static void barrier(Plan plan) {
    for (int distance = 1; distance < plan.size; distance *= 2) {
      plan.send(plan.around(distance), OUT, 0);
      plan.receive(plan.around(-distance), OUT, 0);
      plan.fence();
    }
  }

  /** All-gathers in place by passing blocks down a ring, but none to a rank that has them all. */
  static void ring(Plan plan, Blocks blocks, int hasAll) {
    int to = plan.around(-1);
    for (int step = 0; step < plan.size - 1; step++) {
      int outgoing = plan.around(step);
      int incoming = plan.around(step + 1);
      if (to != hasAll) {
        plan.send(to, OUT + blocks.offset(outgoing), blocks.bytes(outgoing));
      }
      if (plan.rank != hasAll) {
        plan.receive(plan.around(1), OUT + blocks.offset(incoming), blocks.bytes(incoming));
      }
      plan.fence();
    }
  }

  /** Bruck's all-gather, in place: each step doubles the blocks held, from this rank's upwards. */
  static void bruckAllGather(Plan plan, Blocks blocks) {
    long held = plan.scratch(blocks.total(plan.size));
    long heldBytes = blocks.bytes(plan.rank);
    plan.copy(OUT + blocks.offset(plan.rank), held, heldBytes);
    for (int distance = 1; distance < plan.size; distance *= 2) {
      long outgoing = 0;
      long incoming = 0;
      for (int block = 0; block < Math.min(distance, plan.size - distance); block++) {
        outgoing += blocks.bytes(plan.around(block));
        incoming += blocks.bytes(plan.around(distance + block));
      }
      plan.send(plan.around(-distance), held, outgoing);
      plan.receive(plan.around(distance), held + heldBytes, incoming);
      plan.fence();
      heldBytes += incoming;
    }
    long from = held + blocks.bytes(plan.rank);
    for (int distance = 1; distance < plan.size; distance++) {
      int peer = plan.around(distance);
      plan.copy(from, OUT + blocks.offset(peer), blocks.bytes(peer));
      from += blocks.bytes(peer);
    }
  }

  /** Bruck's all-to-all: a block travels its distance one binary digit at a time. */
  static void bruckAllToAll(Plan plan, long in, long bytes) {
    int size = plan.size;
    long byDistance = plan.scratch(size * bytes);
    long outgoing = plan.scratch(size / 2 * bytes);
    long incoming = plan.scratch(size / 2 * bytes);
    for (int distance = 0; distance < size; distance++) {
      plan.copy(in + plan.around(distance) * bytes, byDistance + distance * bytes, bytes);
    }
    for (int digit = 1; digit < size; digit *= 2) {
      long packed = 0;
      for (int distance = digit; distance < size; distance = (distance + 1) | digit) {
        plan.copy(byDistance + distance * bytes, outgoing + packed, bytes);
        packed += bytes;
      }
      plan.send(plan.around(digit), outgoing, packed);
      plan.receive(plan.around(-digit), incoming, packed);
      plan.fence();
      long from = incoming;
      for (int distance = digit; distance < size; distance = (distance + 1) | digit) {
        plan.copy(from, byDistance + distance * bytes, bytes);
        from += bytes;
      }
    }
    for (int distance = 0; distance < size; distance++) {
      plan.copy(byDistance + distance * bytes, OUT + plan.around(-distance) * bytes, bytes);
    }
  }

  /** Sends every block straight to its rank, to a different one from each rank at a time. */
  static void pairwise(Plan plan, long in, Blocks sent, Blocks received, int inFlight) {
    int rank = plan.rank;
    plan.copy(in + sent.offset(rank), OUT + received.offset(rank), sent.bytes(rank));
    long saved = in == OUT ? save(plan, sent) : 0;
    for (int distance = 1; distance < plan.size; distance++) {
      int to = plan.around(distance);
      int from = plan.around(-distance);
      plan.send(to, in == OUT ? saved : in + sent.offset(to), sent.bytes(to));
      saved += sent.bytes(to);
      plan.receive(from, OUT + received.offset(from), received.bytes(from));
      if (distance % inFlight == 0) {
        plan.fence();
      }
    }
  }

  /** Copies the blocks that an exchange in place will overwrite, in the order of sending. */
  private static long save(Plan plan, Blocks blocks) {
    long saved = plan.scratch(blocks.total(plan.size));
    long into = saved;
    for (int distance = 1; distance < plan.size; distance++) {
      int peer = plan.around(distance);
      plan.copy(OUT + blocks.offset(peer), into, blocks.bytes(peer));
      into += blocks.bytes(peer);
    }
    return saved;
  }
}
