package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Times experiments on the simulator's clock. Each takes a fresh network, and closes it. */
public final class Stopwatch {
  private Stopwatch() {}

  /** Runs a part on every rank, and returns the time that each gave. */
  static long[] eachRank(Network network, ToLongFunction<Endpoint> part) {
    try (network) {
      long[] ns = new long[network.size()];
      network.run(endpoint -> ns[endpoint.rank()] = part.applyAsLong(endpoint));
      return ns;
    }
  }

  /**
   * Sets each rank up, runs the traffic that the set-up returns, and gives rank 0's time for it.
   */
  public static long leaderNs(Network network, Function<Endpoint, Runnable> setUp) {
    return eachRank(network, endpoint -> timeNs(endpoint, setUp.apply(endpoint)))[0];
  }

  static long timeNs(Endpoint endpoint, Runnable work) {
    long startNs = endpoint.nanoTime();
    work.run();
    return endpoint.nanoTime() - startNs;
  }
}
