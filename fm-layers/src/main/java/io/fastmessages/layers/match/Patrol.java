package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.sharing.Departures;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Learns which peers have left, and fails the transfers that need them. */
final class Patrol {
  final Silences silences;

  private final Endpoint endpoint;
  private final Inflow inflow;
  private final Outflow outflow;
  private @Nullable PeerLostException loss;
  private final Consumer<PeerLostException> onLoss = this::lose;
  private int departed;

  Patrol(Endpoint endpoint, Inflow inflow, Outflow outflow) {
    this.endpoint = endpoint;
    this.inflow = inflow;
    this.outflow = outflow;
    silences = new Silences(endpoint);
  }

  @Nullable PeerLostException loss() {
    return loss;
  }

  boolean isAlone() {
    return departed >= endpoint.size() - 1;
  }

  /** Returns why no further message can come for a receive, or null if one can. */
  @Nullable RuntimeException hopelessFor(Transfer receive) {
    RuntimeException left = inflow.departure(receive.peer);
    return left != null ? left : silences.cause(receive.peer, receive.context);
  }

  /** Extracts, and takes note of the losses that the endpoint reports. */
  void extract(long maxBytes) {
    Departures.extract(endpoint, maxBytes, onLoss);
  }

  private void lose(PeerLostException lost) {
    depart(lost.rank(), lost);
  }

  /** Looks for peers that have left or fallen silent. */
  void look(boolean waiting) {
    Map<Integer, RuntimeException> left = new LinkedHashMap<>();
    for (int rank = 0; rank < endpoint.size(); rank++) {
      boolean present = rank != endpoint.rank() && inflow.departure(rank) == null;
      RuntimeException cause = present ? Departures.of(endpoint, rank) : null;
      if (cause != null) {
        left.put(rank, cause);
      }
    }
    if (!left.isEmpty()) {
      extract(Long.MAX_VALUE); // What they sent before they left still counts.
      left.forEach(this::depart);
    }
    silences.failTransfers(inflow, outflow, waiting);
  }

  void depart(int rank, RuntimeException cause) {
    if (inflow.departure(rank) != null) {
      return;
    }
    departed++;
    if (loss == null && cause instanceof PeerLostException first) {
      loss = first;
    }
    inflow.depart(rank, cause);
    outflow.peer(rank).depart(cause);
    if (cause instanceof PeerLostException) {
      inflow.failPosted(receive -> receive.peer == Matcher.ANY_SOURCE, cause);
    }
  }
}
