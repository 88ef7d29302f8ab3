package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerLostException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an endpoint's matcher going, if it has one, while another layer waits on that endpoint. MPI
 * and the collectives would otherwise stand still until their own next call.
 */
public final class Bystander {
  private final Endpoint endpoint;
  private @Nullable Matcher matcher;
  private int matchersSeen;

  /** Serves the matcher that the endpoint has now or gets later. */
  public Bystander(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Sends what the matcher has queued and there is room for. Call it in a wait's condition. */
  public void advance() {
    Matcher found = find();
    if (found != null) {
      found.outflow.advance();
    }
  }

  /** Passes on a loss that the layer has caught, as the endpoint reports each only once. */
  public void noteLoss(PeerLostException loss) {
    Matcher found = find();
    if (found != null) {
      found.patrol.depart(loss.rank(), loss);
    }
  }

  private @Nullable Matcher find() {
    if (matcher == null && matchersSeen != Matchers.made()) {
      matchersSeen = Matchers.made();
      matcher = Matchers.find(endpoint);
    }
    return matcher;
  }
}
