package io.fastmessages.layers.collective;

import io.fastmessages.Endpoint;

/**
 * The lengths in bytes from which the algorithms for large messages take over. All ranks of a group
 * must use the same.
 *
 * @param broadcast the message
 * @param reduce the vector of a reduce, all-reduce or reduce-scatter
 * @param gather one block of a gather or scatter, or the average one of a reduce-scatter
 * @param allGather the average block
 * @param allToAll one block
 * @param piece the length of the pieces that follow each other in a multicast, a long scan, or a
 *     long reduce-scatter among a few ranks; other long reductions go in slices of 32 pieces
 * @param directRanks the most ranks that count as a few: from three up to this many talk straight
 *     to one another or to one hub, and not in rounds
 */
public record Thresholds(
    long broadcast,
    long reduce,
    long gather,
    long allGather,
    long allToAll,
    long piece,
    int directRanks) {
  /** The conventional lengths, for a network on which each message is costly. */
  public static final Thresholds DEFAULT =
      new Thresholds(128 << 10, 16 << 10, 1 << 10, 2 << 10, 128, 16 << 10, 0);

  /** For shared memory, where a message is cheap but a rank may have to wait for a core. */
  public static final Thresholds SHARED_MEMORY =
      new Thresholds(4 << 20, 32 << 10, 1 << 10, 2 << 10, 128, 64 << 10, 16);

  /** Returns the thresholds that suit an endpoint's NIC. */
  public static Thresholds of(Endpoint endpoint) {
    return endpoint.isSimulated() ? DEFAULT : SHARED_MEMORY;
  }

  /** Refuses pieces that could carry nothing. */
  public Thresholds {
    if (piece < 1) {
      throw new IllegalArgumentException("a piece cannot be " + piece + " bytes long");
    }
  }
}
