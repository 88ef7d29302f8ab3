package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ranks that are still there, but have said that they will neither send nor receive. */
final class Silences {
  /** What a rank had queued when it fell silent gets this long to arrive. */
  private static final long GRACE_NS = 200_000_000;

  private record Silence(int contexts, RuntimeException cause, long sinceNs) {}

  private final Endpoint endpoint;
  private final Map<Integer, Silence> byRank = new HashMap<>();
  private @Nullable Silence latest;

  /** Whether another thread of this rank might yet send what a receive from any rank waits for. */
  boolean threaded;

  Silences(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void add(int rank, int contexts, RuntimeException cause) {
    latest = new Silence(contexts, cause, endpoint.nanoTime());
    byRank.put(rank, latest);
  }

  void clear() {
    byRank.clear();
    latest = null;
  }

  /** Returns why a wait for that peer in that context cannot end, or null if it can. */
  @Nullable RuntimeException cause(int peer, int context) {
    if (latest == null) {
      return null;
    }
    boolean alone = !threaded && byRank.size() == endpoint.size() - 1;
    Silence silence = peer == Matcher.ANY_SOURCE && alone ? latest : byRank.get(peer);
    return silence != null
            && context < silence.contexts
            && endpoint.nanoTime() - silence.sinceNs > GRACE_NS
        ? silence.cause
        : null;
  }

  void failTransfers(Inflow inflow, Outflow outflow, boolean waiting) {
    for (Map.Entry<Integer, Silence> entry : Map.copyOf(byRank).entrySet()) {
      int rank = entry.getKey();
      RuntimeException cause = entry.getValue().cause;
      inflow.failPosted(receive -> receive.peer == rank && isHopeless(receive), cause);
      outflow.peer(rank).failOffers(this::isHopeless, cause);
    }
    if (latest != null && waiting) {
      inflow.failPosted(this::isHopeless, latest.cause);
    }
  }

  private boolean isHopeless(Transfer transfer) {
    return cause(transfer.peer, transfer.context) != null;
  }
}
