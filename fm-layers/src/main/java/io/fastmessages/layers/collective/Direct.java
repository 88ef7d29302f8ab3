package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Plan.OUT;

/**
 * The algorithms for a few ranks, in which each talks to all the others at once. Nothing is passed
 * on, so a rank that is late holds the others up once and not in every round.
 *
 * <p>Every rank hears from every other in the first step, and so meets any that chose another
 * algorithm.
 */
final class Direct {
  private Direct() {}

  /** All-gathers in place. */
  static void allGather(Plan plan, Blocks blocks) {
    for (int distance = 1; distance < plan.size; distance++) {
      int from = plan.around(-distance);
      plan.send(plan.around(distance), OUT + blocks.offset(plan.rank), blocks.bytes(plan.rank));
      plan.receive(from, OUT + blocks.offset(from), blocks.bytes(from));
    }
  }

  /** Reduce-scatters a piece of each block at a time, which bounds the scratch memory. */
  static void reduceScatter(Plan plan, long in, Blocks blocks, long pieceBytes) {
    long theirs = plan.scratch(plan.size * Math.min(pieceBytes, blocks.bytes(plan.rank)));
    long longest = blocks.longest(plan.size);
    for (long at = 0; at == 0 || at < longest; at += pieceBytes) {
      // In place the result covers only pieces that have been sent, but perhaps part of an operand.
      long sum = in == OUT ? theirs : OUT + at;
      combinePiece(plan, in, blocks, at, pieceBytes, theirs, sum);
      plan.copy(sum, OUT + at, piece(blocks, plan.rank, at, pieceBytes));
    }
  }

  /** Sends each rank its piece, and combines those of this rank's block in rank order. */
  private static void combinePiece(
      Plan plan, long in, Blocks blocks, long at, long pieceBytes, long theirs, long sum) {
    long bytes = piece(blocks, plan.rank, at, pieceBytes);
    for (int distance = 1; distance < plan.size; distance++) {
      int from = plan.around(-distance);
      int to = plan.around(distance);
      long sent = piece(blocks, to, at, pieceBytes);
      if (at == 0 || bytes > 0) {
        plan.receive(from, theirs + from * bytes, bytes);
      }
      if (at == 0 || sent > 0) {
        plan.send(to, in + blocks.offset(to) + at, sent);
      }
    }
    plan.fence();
    long own = in + blocks.offset(plan.rank) + at;
    long left = plan.rank == 0 ? own : theirs;
    for (int rank = 1; rank < plan.size; rank++) {
      long right = rank == plan.rank ? own : theirs + rank * bytes;
      plan.combine(left, right, rank == plan.size - 1 ? sum : theirs, bytes);
      left = theirs;
    }
  }

  private static long piece(Blocks blocks, int rank, long at, long pieceBytes) {
    return Math.clamp(blocks.bytes(rank) - at, 0, pieceBytes);
  }
}
