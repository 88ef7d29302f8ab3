package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Exchanges.NOBODY;
import static io.fastmessages.layers.collective.Plan.OUT;

/**
 * The reductions that do not follow a tree. All combine neighbouring runs of ranks, the lower on
 * the left, so an operation need not commute and two ranks that combine the same get the same bits.
 *
 * <p>A butterfly has a power of two of seats. If there are more ranks, the first seats are shared
 * by two neighbours, of which one hands its vector to the other and sits out.
 */
final class Reductions {
  private Reductions() {}

  /** Recursive doubling: whole vectors, in the fewest steps. */
  static void doubling(Plan plan, long in, long out, long bytes) {
    long theirs = plan.scratch(bytes);
    if (sitsOut(plan, in, out, bytes, NOBODY)) {
      return;
    }
    long mine = takeNeighbours(plan, in, theirs, out, bytes);
    int seat = seatOf(plan, plan.rank);
    for (int bit = 1; bit < Integer.highestOneBit(plan.size); bit *= 2) {
      int peer = rankAt(plan, seat ^ bit, NOBODY);
      plan.send(peer, mine, bytes);
      plan.receive(peer, theirs, bytes);
      plan.fence();
      plan.combineWith(peer, theirs, mine, out, bytes);
      mine = out;
    }
    plan.copy(mine, out, bytes);
    if (shares(plan)) {
      plan.send(plan.rank ^ 1, out, bytes);
    }
  }

  /**
   * Reduce-scatters by recursive halving, then retraces the steps to gather the result on the root,
   * or on every rank if that is {@link Exchanges#NOBODY}. It meets its peers in the same order as
   * {@link #doubling}.
   */
  static void halving(Plan plan, long in, long result, long count, int elementBytes, int root) {
    long bytes = count * elementBytes;
    if (sitsOut(plan, in, result, bytes, root)) {
      return;
    }
    long out = root == NOBODY || root == plan.rank ? result : plan.scratch(bytes);
    long theirs = plan.scratch(shares(plan) ? bytes : Math.ceilDiv(count, 2) * elementBytes);
    long mine = takeNeighbours(plan, in, theirs, out, bytes);
    new Halving(plan, theirs, elementBytes, root).step(1, mine, out, count);
    if (shares(plan) && root == NOBODY) {
      plan.send(plan.rank ^ 1, result, bytes);
    }
  }

  private record Halving(Plan plan, long theirs, int elementBytes, int root) {
    void step(int bit, long mine, long out, long count) {
      long bytes = count * elementBytes;
      if (bit == Integer.highestOneBit(plan.size)) {
        plan.copy(mine, out, bytes);
        return;
      }
      int seat = seatOf(plan, plan.rank);
      int peer = rankAt(plan, seat ^ bit, root);
      long keptCount = plan.rank < peer ? count / 2 : count - count / 2;
      long keptBytes = keptCount * elementBytes;
      long givenBytes = bytes - keptBytes;
      long kept = plan.rank < peer ? 0 : givenBytes;
      long given = plan.rank < peer ? keptBytes : 0;
      plan.send(peer, mine + given, givenBytes);
      plan.receive(peer, theirs, keptBytes);
      plan.fence();
      plan.combineWith(peer, theirs, mine + kept, out + kept, keptBytes);

      step(2 * bit, out + kept, out + kept, keptCount);

      // Towards a root, a seat sends at the highest bit in which it differs, and is then finished.
      int differs = root == NOBODY ? 0 : Integer.highestOneBit(seat ^ seatOf(plan, root));
      if (root == NOBODY || differs == bit) {
        plan.send(peer, out + kept, keptBytes);
      }
      if (differs < bit) {
        plan.receive(peer, out + given, givenBytes);
        plan.fence();
      }
    }
  }

  private static int sharedSeats(Plan plan) {
    return plan.size - Integer.highestOneBit(plan.size);
  }

  private static boolean shares(Plan plan) {
    return plan.rank < 2 * sharedSeats(plan);
  }

  private static int seatOf(Plan plan, int rank) {
    return rank < 2 * sharedSeats(plan) ? rank / 2 : rank - sharedSeats(plan);
  }

  /** Returns the rank in a seat. Of two that share, it is the root, or else the lower. */
  private static int rankAt(Plan plan, int seat, int root) {
    if (seat >= sharedSeats(plan)) {
      return seat + sharedSeats(plan);
    }
    return root == 2 * seat + 1 ? root : 2 * seat;
  }

  /** Plans the whole part of a rank that has no seat, and returns whether this is one. */
  private static boolean sitsOut(Plan plan, long in, long out, long bytes, int root) {
    if (rankAt(plan, seatOf(plan, plan.rank), root) == plan.rank) {
      return false;
    }
    plan.send(plan.rank ^ 1, in, bytes);
    if (root == NOBODY) {
      plan.fence();
      plan.receive(plan.rank ^ 1, out, bytes);
      plan.fence();
    }
    return true;
  }

  /** Adds the vector of a neighbour that sits out, and returns where this seat's vector is. */
  private static long takeNeighbours(Plan plan, long in, long theirs, long out, long bytes) {
    if (!shares(plan)) {
      return in;
    }
    plan.receive(plan.rank ^ 1, theirs, bytes);
    plan.fence();
    plan.combineWith(plan.rank ^ 1, theirs, in, out, bytes);
    return out;
  }

  /** Reduce-scatters by sending each block straight to the rank that combines it. */
  static void pairwise(Plan plan, long in, Blocks blocks, boolean commutes) {
    long bytes = blocks.bytes(plan.rank);
    long theirs = plan.scratch(bytes);
    long sum = plan.scratch(bytes);
    // Blocks come from the ranks below this one, downwards, and then from the top rank downwards.
    long above = commutes ? sum : plan.scratch(bytes);
    plan.copy(in + blocks.offset(plan.rank), sum, bytes);
    for (int distance = 1; distance < plan.size; distance++) {
      int to = plan.around(distance);
      int from = plan.around(-distance);
      boolean beginsAbove = !commutes && from == plan.size - 1;
      plan.send(to, in + blocks.offset(to), blocks.bytes(to));
      plan.receive(from, beginsAbove ? above : theirs, bytes);
      plan.fence();
      if (!beginsAbove) {
        long run = from < plan.rank ? sum : above;
        plan.combine(theirs, run, run, bytes);
      }
    }
    if (commutes || plan.rank == plan.size - 1) {
      plan.copy(sum, OUT, bytes);
    } else {
      plan.combine(sum, above, OUT, bytes);
    }
  }
}
