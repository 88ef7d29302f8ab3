package io.fastmessages.bench.run;

import io.fastmessages.Network;
import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.contender.SimulatedRun;
import io.fastmessages.bench.contender.TracedPing;
import io.fastmessages.bench.result.Publication;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Message;
import org.jspecify.annotations.Nullable;

/**
 * The life of one simulated message, beside the benchmark's latency for its size.
 *
 * @param benchPs the mean latency that the benchmark measures, between ranks 0 and 1 of two; null
 *     if a fault or the topology keeps it from running
 */
public record Explanation(
    Platform platform, int ranks, Reception reception, Message message, @Nullable Long benchPs) {
  /** The longest message that is explained. */
  public static final int MAX_BYTES = 4 << 20;

  /**
   * Follows a message of a ping-pong between two of {@code ranks} ranks.
   *
   * @param handler what the handler does, or null for the benchmark's default
   * @throws BenchmarkException if the ping-pong does not finish
   */
  public static Explanation of(
      Platform platform, int ranks, int from, int to, @Nullable Reception handler, int bytes) {
    check(platform, ranks, from, to, bytes);
    Reception reception = handler == null ? Publication.receptionOn(platform) : handler;
    try (Network network = platform.create(ranks)) {
      Message message;
      try {
        message = TracedPing.of((Myrinet) network, from, to, reception, bytes);
      } catch (IllegalArgumentException e) {
        throw e;
      } catch (RuntimeException e) {
        throw new BenchmarkException("the ping-pong did not finish: " + e.getMessage(), e);
      }
      return new Explanation(
          platform, ranks, reception, message, bench(platform, reception, bytes));
    }
  }

  private static void check(Platform platform, int ranks, int from, int to, int bytes) {
    if (!platform.simulated()) {
      throw new IllegalArgumentException(
          "only the simulator can follow a message, not --nic " + platform.nic());
    }
    if (bytes > MAX_BYTES) {
      throw new IllegalArgumentException("--size must be at most 4M, not " + bytes + " bytes");
    }
    if (from == to) {
      throw new IllegalArgumentException("--from and --to must differ, but both are " + to);
    }
    for (int rank : new int[] {from, to}) {
      if (rank < 0 || rank >= ranks) {
        throw new IllegalArgumentException("there is no rank " + rank + " among " + ranks);
      }
    }
  }

  private static @Nullable Long bench(Platform platform, Reception reception, int bytes) {
    try {
      SimulatedRun run = SimulatedRun.of(platform.create(2), reception, Case.LATENCY, bytes);
      return Math.round(1e3 * run.ns());
    } catch (RuntimeException _) {
      // The longer run met a fault that the message escaped, or the platform needs more ranks.
      return null;
    }
  }
}
