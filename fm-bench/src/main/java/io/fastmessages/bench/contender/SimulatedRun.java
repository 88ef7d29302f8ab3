package io.fastmessages.bench.contender;

import io.fastmessages.Network;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.traffic.Port;
import io.fastmessages.bench.traffic.Traffic;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** One batch of traffic between two simulated ranks, timed on rank 0's virtual clock. */
public record SimulatedRun(long messages, long modelledNs, Map<String, Double> percentilesNs) {
  /** Runs the batch on a fresh network, and closes that. */
  public static SimulatedRun of(Network network, Reception reception, Case kind, int bytes) {
    // A stream is long enough that filling the pipeline and the closing mark count for little.
    int steps =
        kind.streams()
            ? Case.batchFor(bytes, 2 << 20, 2, 5_000)
            : Case.batchFor(bytes, 1 << 20, 2, 1_000);
    var result = new AtomicReference<SimulatedRun>();
    try (var link = new NetworkLink(network, reception)) {
      network.run(
          endpoint -> {
            Port port = link.open(endpoint.rank(), kind, bytes);
            Traffic traffic = Traffic.of(kind, port, steps);
            if (endpoint.rank() == 0) {
              long start = endpoint.nanoTime();
              traffic.finishBatch();
              result.set(
                  new SimulatedRun(
                      (long) steps * kind.messagesPerStep(),
                      endpoint.nanoTime() - start,
                      traffic.takePercentiles()));
            } else {
              traffic.follow();
              port.checkPayload();
            }
          });
    }
    return Objects.requireNonNull(result.get());
  }

  /** Returns the modelled time per message. */
  public double ns() {
    return (double) modelledNs / messages;
  }
}
