package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Plan.IN;
import static io.fastmessages.layers.collective.Plan.OUT;

import io.fastmessages.layers.tree.Tree;
import java.util.List;
import java.util.OptionalInt;

/**
 * The algorithms that move data from or to one rank.
 *
 * <p>Their binomial tree halves the range of ranks at each level. The half without the root is led
 * by its first rank. Whichever the root, every subtree is a run of neighbours, so blocks need no
 * rotating and reductions keep rank order.
 */
final class Rooted {
  /** Blocks of nothing, to check along the tree that all ranks agree before they leave it. */
  static final Blocks EMPTY = Blocks.uniform(0);

  private Rooted() {}

  /** One level of the tree, seen from this rank: it and {@code peer} lead the two halves. */
  private record Split(int low, int high, int leader, int peer, int farLow, int farHigh) {
    /** Halves the ranks from {@code low} to before {@code high}, which {@code leader} leads. */
    static Split of(int rank, int low, int high, int leader) {
      int middle = (low + high + 1) >>> 1;
      int lowLeader = leader < middle ? leader : low;
      int highLeader = leader < middle ? middle : leader;
      boolean lower = rank < middle;
      return new Split(
          lower ? low : middle,
          lower ? middle : high,
          lower ? lowLeader : highLeader,
          lower ? highLeader : lowLeader,
          lower ? middle : low,
          lower ? high : middle);
    }
  }

  static void broadcast(Plan plan, long bytes, int root) {
    for (int low = 0, high = plan.size, leader = root; high - low > 1; ) {
      Split half = Split.of(plan.rank, low, high, leader);
      if (plan.rank == leader) {
        plan.send(half.peer, OUT, bytes);
      } else if (plan.rank == half.leader) {
        plan.receive(leader, OUT, bytes);
        plan.fence();
      }
      low = half.low;
      high = half.high;
      leader = half.leader;
    }
  }

  /** Scatters the message and all-gathers it, so that no rank sends it more than twice. */
  static void broadcastLarge(Plan plan, long bytes, int root) {
    Blocks blocks = Blocks.split(bytes, plan.size);
    scatterDown(plan, OUT, blocks, 0, plan.size, root);
    plan.fence();
    Exchanges.ring(plan, blocks, root);
  }

  /** Passes each piece on while the next one arrives. */
  static void multicast(Plan plan, Tree tree, long bytes, long pieceBytes) {
    OptionalInt parent = tree.parent(plan.rank);
    List<Integer> children = tree.children(plan.rank);
    long at = 0;
    do {
      long piece = Math.min(pieceBytes, bytes - at);
      if (parent.isPresent()) {
        plan.receive(parent.getAsInt(), OUT + at, piece);
      }
      plan.fence();
      for (int child : children) {
        plan.send(child, OUT + at, piece);
      }
      at += piece;
    } while (at < bytes);
  }

  /** Scatters uniform blocks from {@code all} on the root to {@code own}, through the tree. */
  static void scatter(Plan plan, long all, Blocks blocks, long own, int root) {
    long base = plan.rank == root ? all : subtreeBase(plan, blocks, own, root);
    scatterDown(plan, base, blocks, 0, plan.size, root);
    plan.copy(base + blocks.offset(plan.rank), own, blocks.bytes(plan.rank));
  }

  /** Gathers uniform blocks from {@code own} to {@code all} on the root, through the tree. */
  static void gather(Plan plan, long own, long all, Blocks blocks, int root) {
    long base = plan.rank == root ? all : subtreeBase(plan, blocks, own, root);
    plan.copy(own, base + blocks.offset(plan.rank), blocks.bytes(plan.rank));
    gatherUp(plan, base, blocks, 0, plan.size, root);
  }

  /** Returns where block 0 would lie, had this rank room for more than its subtree's blocks. */
  private static long subtreeBase(Plan plan, Blocks blocks, long own, int root) {
    Split half = Split.of(plan.rank, 0, plan.size, root);
    while (half.leader != plan.rank) {
      half = Split.of(plan.rank, half.low, half.high, half.leader);
    }
    long first = half.high - half.low == 1 ? own : plan.scratch(span(blocks, half.low, half.high));
    return first - blocks.offset(half.low);
  }

  private static long span(Blocks blocks, int low, int high) {
    return blocks.offset(high) - blocks.offset(low);
  }

  static void scatterDown(Plan plan, long base, Blocks blocks, int low, int high, int leader) {
    if (high - low > 1) {
      Split half = Split.of(plan.rank, low, high, leader);
      if (plan.rank == leader) {
        long from = base + blocks.offset(half.farLow);
        plan.send(half.peer, from, span(blocks, half.farLow, half.farHigh));
      } else if (plan.rank == half.leader) {
        plan.receive(leader, base + blocks.offset(half.low), span(blocks, half.low, half.high));
        plan.fence();
      }
      scatterDown(plan, base, blocks, half.low, half.high, half.leader);
    }
  }

  /** Sends empty messages up the tree, which meet any rank that chose the tree for its data. */
  static void agree(Plan plan, int root) {
    gatherUp(plan, OUT, EMPTY, 0, plan.size, root);
    plan.fence();
  }

  private static void gatherUp(Plan plan, long base, Blocks blocks, int low, int high, int leader) {
    if (high - low > 1) {
      Split half = Split.of(plan.rank, low, high, leader);
      gatherUp(plan, base, blocks, half.low, half.high, half.leader);
      if (plan.rank == leader) {
        long into = base + blocks.offset(half.farLow);
        plan.receive(half.peer, into, span(blocks, half.farLow, half.farHigh));
      } else if (plan.rank == half.leader) {
        plan.fence();
        plan.send(leader, base + blocks.offset(half.low), span(blocks, half.low, half.high));
      }
    }
  }

  /** Sends every block straight from the root's {@link Plan#IN} to its rank. */
  static void scatterDirectly(Plan plan, Blocks blocks, long own, long bytes, int root) {
    if (plan.rank != root) {
      plan.receive(root, own, bytes);
      return;
    }
    for (int distance = 1; distance < plan.size; distance++) {
      int peer = plan.around(distance);
      plan.send(peer, IN + blocks.offset(peer), blocks.bytes(peer));
    }
    plan.copy(IN + blocks.offset(root), own, blocks.bytes(root));
  }

  /** Sends every block straight from its rank to the root's {@link Plan#OUT}. */
  static void gatherDirectly(Plan plan, long own, long bytes, Blocks blocks, int root) {
    if (plan.rank != root) {
      plan.send(root, own, bytes);
      return;
    }
    for (int distance = 1; distance < plan.size; distance++) {
      int peer = plan.around(distance);
      plan.receive(peer, OUT + blocks.offset(peer), blocks.bytes(peer));
    }
    plan.copy(own, OUT + blocks.offset(root), blocks.bytes(root));
  }

  /** Reduces through the tree, into {@code out} on the root. */
  static void reduce(Plan plan, long in, long out, long bytes, int root) {
    long sum = plan.rank == root ? out : plan.scratch(bytes);
    long result = reduceUp(plan, in, plan.scratch(bytes), sum, bytes, 0, plan.size, root);
    if (plan.rank == root) {
      plan.copy(result, out, bytes);
    } else if (result == in) {
      plan.scratchBytes = 0; // A leaf only sends.
    }
  }

  /** Returns where this rank has what it has combined so far. */
  private static long reduceUp(
      Plan plan, long in, long theirs, long sum, long bytes, int low, int high, int leader) {
    if (high - low == 1) {
      return in;
    }
    Split half = Split.of(plan.rank, low, high, leader);
    long mine = reduceUp(plan, in, theirs, sum, bytes, half.low, half.high, half.leader);
    if (plan.rank == leader) {
      plan.receive(half.peer, theirs, bytes);
      plan.fence();
      plan.combineWith(half.peer, theirs, mine, sum, bytes);
      return sum;
    }
    if (plan.rank == half.leader) {
      plan.send(leader, mine, bytes);
    }
    return mine;
  }
}
