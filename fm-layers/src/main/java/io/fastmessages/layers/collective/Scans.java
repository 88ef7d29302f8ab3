package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Plan.OUT;

/** The scans. Both begin with a message to the next rank. */
final class Scans {
  private Scans() {}

  /** Doubles the run of ranks, ending at this one, that each has combined. */
  static void doubling(Plan plan, long in, long bytes, boolean inclusive) {
    long theirs = plan.scratch(bytes);
    long run = inclusive ? OUT : plan.scratch(bytes);
    plan.copy(in, run, bytes);
    for (int distance = 1; distance < plan.size; distance *= 2) {
      if (plan.rank + distance < plan.size) {
        plan.send(plan.rank + distance, run, bytes);
      }
      if (plan.rank >= distance) {
        plan.receive(plan.rank - distance, theirs, bytes);
        plan.fence();
        plan.combine(theirs, run, run, bytes);
        if (!inclusive && distance == 1) {
          plan.copy(theirs, OUT, bytes);
        } else if (!inclusive) {
          plan.combine(theirs, OUT, OUT, bytes);
        }
      }
    }
  }

  /** Passes each piece along the ranks while the next one arrives. No rank sends it twice. */
  static void chain(Plan plan, long in, long bytes, long pieceBytes, boolean inclusive) {
    boolean last = plan.rank == plan.size - 1;
    long theirs = plan.scratch(Math.min(pieceBytes, bytes));
    long spare = inclusive ? 0 : plan.scratch(Math.min(pieceBytes, bytes));
    for (long at = 0; at == 0 || at < bytes; at += pieceBytes) {
      long piece = Math.min(pieceBytes, bytes - at);
      long run = plan.rank == 0 ? in + at : inclusive ? OUT + at : spare;
      if (plan.rank > 0) {
        plan.receive(plan.rank - 1, theirs, piece);
      }
      plan.fence();
      if (plan.rank > 0 && (inclusive || !last)) {
        plan.combine(theirs, in + at, run, piece);
      }
      if (!last) {
        plan.send(plan.rank + 1, run, piece);
      }
      if (inclusive || plan.rank > 0) {
        plan.copy(inclusive ? run : theirs, OUT + at, piece);
      }
    }
  }
}
