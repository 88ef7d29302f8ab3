package io.fastmessages.layers.match;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * State for each peer, made on first use, so that a large job pays only for its peers. It is a base
 * class because every message looks its peer up, and each reference followed on the way counts.
 */
abstract class PerPeer<T> {
  private static final int MOST_LISTED = 256;

  private final @Nullable Object[] listed;
  private final Map<Integer, T> all = new HashMap<>();

  PerPeer(int ranks) {
    listed = new Object[Math.min(ranks, MOST_LISTED)];
  }

  abstract T create(int rank);

  @SuppressWarnings("unchecked") // Only find stores a state.
  final T peer(int rank) {
    Object state = rank < listed.length ? listed[rank] : null;
    return state == null ? find(rank) : (T) state;
  }

  private T find(int rank) {
    T state = all.computeIfAbsent(rank, this::create);
    if (rank < listed.length) {
      listed[rank] = state;
    }
    return state;
  }
}
