package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Platform;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Message;
import java.time.Duration;
import java.util.function.ToLongBiFunction;

/** Blocking sends and receives between two simulated ranks, each measure on a fresh network. */
record Dialogue(Platform platform, Speaker.Kind kind) {
  private static final int ROUND_TRIPS = 100;
  private static final Duration LONGER_THAN_ANY_TRIP = Duration.ofMillis(5);

  /** What one message takes from the two programs. */
  record Overhead(double sendUs, double receiveUs) {}

  double latencyUs(int bytes) {
    return exchangeNs(ROUND_TRIPS, 1, bytes, bytes) / 2e3 / ROUND_TRIPS;
  }

  /** Times a stream up to the receiver's empty reply. */
  double oneWayMbps(int bytes) {
    int messages = Case.batchFor(bytes, 1 << 20, 2, 1_000);
    return 1e3 * messages * bytes / exchangeNs(1, messages, bytes, 0);
  }

  /**
   * Times a send into an idle network, and the receipt of a message that is already there. Both
   * ranks also compute, and whatever interrupts them meanwhile counts.
   */
  Overhead overhead(int bytes) {
    try (Network network = platform.create(2)) {
      long[] ns =
          run(
              network,
              bytes,
              (endpoint, speaker) -> {
                exchange(endpoint, speaker, 1, 1, bytes, bytes);
                endpoint.compute(LONGER_THAN_ANY_TRIP);
                long startNs = endpoint.nanoTime();
                if (endpoint.rank() == 0) {
                  endpoint.compute(LONGER_THAN_ANY_TRIP);
                  speaker.send(bytes);
                  endpoint.compute(LONGER_THAN_ANY_TRIP);
                } else {
                  endpoint.compute(LONGER_THAN_ANY_TRIP.multipliedBy(2));
                  speaker.receive(bytes);
                }
                long busyNs = endpoint.nanoTime() - startNs - 2 * LONGER_THAN_ANY_TRIP.toNanos();
                // Keeps one rank's farewell out of the other's time.
                endpoint.compute(LONGER_THAN_ANY_TRIP);
                return busyNs;
              });
      return new Overhead(ns[0] / 1e3, ns[1] / 1e3);
    }
  }

  /** Returns the life of a message from rank 0 in the middle of a ping-pong. */
  Message traced(int bytes) {
    try (Myrinet network = (Myrinet) platform.create(2)) {
      network.startTrace();
      run(network, bytes, (endpoint, speaker) -> exchange(endpoint, speaker, 5, 1, bytes, bytes));
      return network.trace().messages().stream().filter(each -> each.source() == 0).toList().get(3);
    }
  }

  private long exchangeNs(int rounds, int messages, int bytes, int replyBytes) {
    try (Network network = platform.create(2)) {
      return run(
          network,
          bytes,
          (endpoint, speaker) -> exchange(endpoint, speaker, rounds, messages, bytes, replyBytes))[
          0];
    }
  }

  /** In each round, rank 0 sends some messages and rank 1 answers once. Returns the time. */
  private static long exchange(
      Endpoint endpoint, Speaker speaker, int rounds, int messages, int bytes, int replyBytes) {
    long startNs = endpoint.nanoTime();
    for (int round = 0; round < rounds; round++) {
      for (int message = 0; message < messages; message++) {
        move(speaker, endpoint.rank() == 0, bytes);
      }
      move(speaker, endpoint.rank() == 1, replyBytes);
    }
    return endpoint.nanoTime() - startNs;
  }

  private static void move(Speaker speaker, boolean sends, int bytes) {
    if (sends) {
      speaker.send(bytes);
    } else {
      speaker.receive(bytes);
    }
  }

  private long[] run(Network network, int bytes, ToLongBiFunction<Endpoint, Speaker> program) {
    long[] results = new long[2];
    network.run(
        endpoint -> {
          Speaker speaker = kind.on(endpoint, new byte[bytes]);
          results[endpoint.rank()] = program.applyAsLong(endpoint, speaker);
          speaker.finish();
        });
    return results;
  }
}
