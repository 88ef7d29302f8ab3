package io.fastmessages.bench.contender;

import io.fastmessages.Network;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.traffic.Link;
import io.fastmessages.bench.traffic.Port;

/** The ranks of a Fast Messages network. */
record NetworkLink(Network network, Reception reception) implements Link {
  @Override
  public Port open(int rank, Case kind, int bytes) {
    return new EndpointPort(network.endpoint(rank), bytes, reception, kind);
  }

  @Override
  public void close() {
    network.close();
  }
}
