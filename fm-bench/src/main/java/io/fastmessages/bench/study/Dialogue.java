package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Platform;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Message;
import java.time.Duration;
import java.util.function.ToLongFunction;

/** Blocking sends and receives between two simulated ranks, each measure on a fresh network. */
record Dialogue(Platform platform, Speaker.Kind kind) {
  private static final int ROUND_TRIPS = 100;
  private static final Duration LONGER_THAN_ANY_TRIP = Duration.ofMillis(5);

  /** What one message takes from the two programs. */
  record Overhead(double sendUs, double receiveUs) {}

  double latencyUs(int bytes) {
    return timeNs(Exchange.pingPong(ROUND_TRIPS, bytes)) / 2e3 / ROUND_TRIPS;
  }

  /** Times a stream up to the receiver's empty reply. */
  double oneWayMbps(int bytes) {
    int messages = Case.batchFor(bytes, 1 << 20, 2, 1_000);
    return 1e3 * messages * bytes / timeNs(Exchange.stream(messages, bytes, 0));
  }

  /**
   * Times a send into an idle network, and the receipt of a message that is already there. Both
   * ranks also compute, and whatever interrupts them meanwhile counts.
   */
  Overhead overhead(int bytes) {
    long[] ns =
        Stopwatch.eachRank(
            platform.create(2),
            endpoint -> speak(endpoint, bytes, speaker -> busyNs(endpoint, speaker, bytes)));
    return new Overhead(ns[0] / 1e3, ns[1] / 1e3);
  }

  private static long busyNs(Endpoint endpoint, Speaker speaker, int bytes) {
    Exchange.pingPong(1, bytes).play(endpoint.rank(), speaker::send, speaker::receive);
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
  }

  /** Returns the life of a message from rank 0 in the middle of a ping-pong. */
  Message traced(int bytes) {
    try (Myrinet network = (Myrinet) platform.create(2)) {
      network.startTrace();
      network.run(endpoint -> play(endpoint, Exchange.pingPong(5, bytes)));
      return network.trace().messages().stream().filter(each -> each.source() == 0).toList().get(3);
    }
  }

  private long timeNs(Exchange exchange) {
    return Stopwatch.eachRank(platform.create(2), endpoint -> play(endpoint, exchange))[0];
  }

  private long play(Endpoint endpoint, Exchange exchange) {
    return speak(
        endpoint,
        exchange.bytes(),
        speaker ->
            Stopwatch.timeNs(
                endpoint, () -> exchange.play(endpoint.rank(), speaker::send, speaker::receive)));
  }

  private long speak(Endpoint endpoint, int bytes, ToLongFunction<Speaker> part) {
    Speaker speaker = kind.on(endpoint, new byte[bytes]);
    long ns = part.applyAsLong(speaker);
    speaker.finish();
    return ns;
  }
}
