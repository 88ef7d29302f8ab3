package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Learns which peers have left, and fails the transfers that need them. */
final class Departures {
  final Silences silences;

  private final Endpoint endpoint;
  private final Inflow inflow;
  private final Outflow outflow;
  private @Nullable PeerLostException loss;
  private int departed;

  Departures(Endpoint endpoint, Inflow inflow, Outflow outflow) {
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
    while (true) {
      try {
        endpoint.extract(maxBytes);
        return;
      } catch (PeerLostException e) {
        depart(e.rank(), e);
      }
    }
  }

  /** Looks for peers that have left or fallen silent. */
  void patrol(boolean waiting) {
    Map<Integer, RuntimeException> left = new LinkedHashMap<>();
    for (int rank = 0; rank < endpoint.size(); rank++) {
      try {
        if (rank != endpoint.rank() && inflow.departure(rank) == null) {
          endpoint.checkPeer(rank);
        }
      } catch (PeerLostException | PeerClosedException e) {
        left.put(rank, e);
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
