package io.fastmessages.layers.sharing;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a layer learns that a peer has left. What follows from that is the layer's own business. */
public final class Departures {
  private Departures() {}

  /** Returns why a peer has left, or null. Its last messages may still wait to be extracted. */
  public static @Nullable RuntimeException of(Endpoint endpoint, int peer) {
    try {
      endpoint.checkPeer(peer);
      return null;
    } catch (PeerLostException | PeerClosedException e) {
      return e;
    }
  }

  /** Extracts, and carries on past each loss, which the endpoint reports only this once. */
  public static void extract(Endpoint endpoint, long maxBytes, Consumer<PeerLostException> onLoss) {
    while (true) {
      try {
        endpoint.extract(maxBytes);
        return;
      } catch (PeerLostException e) {
        onLoss.accept(e);
      }
    }
  }
}
