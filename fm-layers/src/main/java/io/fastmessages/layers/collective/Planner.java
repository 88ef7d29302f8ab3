package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Exchanges.NOBODY;
import static io.fastmessages.layers.collective.Plan.IN;
import static io.fastmessages.layers.collective.Plan.OUT;

import io.fastmessages.layers.tree.Tree;

/**
 * Chooses each collective's algorithm, by the length and the number of ranks.
 *
 * <p>Ranks whose lengths disagree may choose differently, and must find out. Where two algorithms
 * do not begin with the same peers, the one for long messages first takes the other's way with
 * empty ones.
 */
final class Planner {
  private static final int FEWEST_RANKS_FOR_BRUCK = 8;
  private static final int PIECES_IN_SLICE = 32;

  private final Thresholds thresholds;
  private final int size;
  private final boolean few;

  Planner(Thresholds thresholds, int size) {
    this.thresholds = thresholds;
    this.size = size;
    few = size > 2 && size <= thresholds.directRanks();
  }

  /** Returns the most transfers that an exchange has under way at a time. */
  int window() {
    return 2 * pairsInFlight();
  }

  private int pairsInFlight() {
    return few ? size : Exchanges.PAIRS_IN_FLIGHT;
  }

  void barrier(Plan plan) {
    if (few) {
      Star.allReduce(plan, OUT, OUT, 0);
    } else {
      Exchanges.barrier(plan);
    }
  }

  void broadcast(Plan plan, long bytes, int root) {
    if (few && bytes < Star.BROADCAST_BYTES && bytes < thresholds.broadcast()) {
      Star.broadcast(plan, OUT, bytes, root);
      return;
    }
    if (few) {
      Star.broadcast(plan, OUT, 0, root);
    }
    if (bytes >= thresholds.broadcast() && bytes >= size && size > 2) {
      Rooted.broadcastLarge(plan, bytes, root);
    } else {
      Rooted.broadcast(plan, bytes, root);
    }
  }

  void multicast(Plan plan, Tree tree, long bytes) {
    Rooted.multicast(plan, tree, bytes, thresholds.piece());
  }

  void reduce(Plan plan, long in, long count, int elementBytes, int root) {
    long bytes = count * elementBytes;
    if (bytes < thresholds.reduce()) {
      Rooted.reduce(plan, in, OUT, bytes, root);
      return;
    }
    if (size > 2) {
      Rooted.agree(plan, root);
    }
    reduceInSlices(plan, in, count, elementBytes, root);
  }

  /** A slice at a time needs little scratch memory, which is kept and stays in the cache. */
  private void reduceInSlices(Plan plan, long in, long count, int elementBytes, int root) {
    long most = Math.min(piece(elementBytes) / elementBytes, Integer.MAX_VALUE) * PIECES_IN_SLICE;
    for (long done = 0; done == 0 || done < count; done += most) {
      long slice = Math.min(most, count - done);
      long at = done * elementBytes;
      if (done > 0) {
        plan.reuseScratch();
      }
      if (size <= 2 && root != NOBODY) {
        Rooted.reduce(plan, in + at, OUT + at, slice * elementBytes, root);
      } else {
        Reductions.halving(plan, in + at, OUT + at, slice, elementBytes, root);
      }
    }
  }

  void allReduce(Plan plan, long in, long count, int elementBytes) {
    long bytes = count * elementBytes;
    if (bytes < thresholds.reduce()) {
      allReduceShort(plan, in, OUT, bytes);
      return;
    }
    if (few) {
      Star.reduce(plan, OUT, OUT, 0);
    }
    reduceInSlices(plan, in, count, elementBytes, NOBODY);
  }

  private void allReduceShort(Plan plan, long in, long out, long bytes) {
    if (few) {
      Star.allReduce(plan, in, out, bytes);
    } else {
      Reductions.doubling(plan, in, out, bytes);
    }
  }

  void reduceScatter(Plan plan, long in, Blocks blocks, Reduction reduction) {
    long total = blocks.total(size);
    int elementBytes = reduction.elementBytes();
    boolean isShort = total < thresholds.reduce();
    if (isShort || (size > thresholds.directRanks() && total / size < thresholds.gather())) {
      long sum = plan.scratch(total);
      if (isShort) {
        allReduceShort(plan, in, sum, total);
      } else {
        Reductions.halving(plan, in, sum, total / elementBytes, elementBytes, NOBODY);
      }
      plan.copy(sum + blocks.offset(plan.rank), OUT, blocks.bytes(plan.rank));
    } else if (size > 1 && size <= thresholds.directRanks()) {
      Direct.reduceScatter(plan, in, blocks, piece(elementBytes));
    } else {
      Reductions.doubling(plan, OUT, OUT, 0);
      Reductions.pairwise(plan, in, blocks, reduction.commutes());
    }
  }

  void scan(Plan plan, long in, long bytes, int elementBytes, boolean inclusive) {
    long piece = piece(elementBytes);
    long pieces = Math.ceilDiv(bytes, piece);
    int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
    if (size > 1 && pieces + size - 2 <= pieces * rounds) {
      Scans.chain(plan, in, bytes, piece, inclusive);
    } else {
      Scans.doubling(plan, in, bytes, inclusive);
    }
  }

  /** Returns the length of a piece of whole elements. */
  private long piece(int elementBytes) {
    return Math.max(thresholds.piece() / elementBytes, 1) * elementBytes;
  }

  void scatter(Plan plan, Blocks uniform, long own, int root) {
    long bytes = uniform.bytes(root);
    if (!few && bytes < thresholds.gather()) {
      Rooted.scatter(plan, IN, uniform, own, root);
      return;
    }
    if (!few && size > 2) {
      Rooted.scatterDown(plan, OUT, Rooted.EMPTY, 0, size, root);
    }
    Rooted.scatterDirectly(plan, uniform, own, bytes, root);
  }

  void gather(Plan plan, long own, Blocks uniform, int root) {
    long bytes = uniform.bytes(root);
    if (!few && bytes < thresholds.gather()) {
      Rooted.gather(plan, own, OUT, uniform, root);
      return;
    }
    if (!few && size > 2) {
      Rooted.agree(plan, root);
    }
    Rooted.gatherDirectly(plan, own, bytes, uniform, root);
  }

  void allGather(Plan plan, Blocks blocks, long total) {
    if (few && total / size < thresholds.piece()) {
      Direct.allGather(plan, blocks);
    } else if (!few && total / size < thresholds.allGather() && size > 3) {
      Exchanges.bruckAllGather(plan, blocks);
    } else {
      Exchanges.ring(plan, blocks, NOBODY);
    }
  }

  void allToAll(Plan plan, long in, Blocks uniform) {
    long bytes = uniform.bytes(0);
    if (!few && bytes < thresholds.allToAll() && size >= FEWEST_RANKS_FOR_BRUCK) {
      Exchanges.bruckAllToAll(plan, in, bytes);
    } else {
      allToAll(plan, in, uniform, uniform);
    }
  }

  void allToAll(Plan plan, long in, Blocks sent, Blocks received) {
    Exchanges.pairwise(plan, in, sent, received, pairsInFlight());
  }
}
