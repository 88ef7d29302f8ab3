package io.fastmessages.bench.traffic;

import io.fastmessages.bench.Case;
import java.util.Map;

/**
 * One rank's part in a pattern of messages, the same for every contender and NIC.
 *
 * <p>Rank 0 leads, one step at a time. Rank 1 follows a batch at a time and cannot finish a batch
 * before rank 0 has begun it, so the two need no other signal while they are timed.
 */
public abstract sealed class Traffic permits PingPong, OneWay, TwoWay, Collective {
  final Port port;
  final int batch;
  private final Counter stepsInBatch = new Counter();
  private final Counter batches = new Counter();
  private final Counter expected = new Counter();

  Traffic(Port port, int batch) {
    this.port = port;
    this.batch = batch;
  }

  /** Returns a rank's part in {@code kind}, with {@code batch} steps to a batch. */
  public static Traffic of(Case kind, Port port, int batch) {
    return switch (kind) {
      case ALL_REDUCE, BROADCAST, ALL_REDUCE_8, BROADCAST_8 -> new Collective(port, batch, kind);
      case LATENCY, TOKEN_RING, STRIDED, WILDCARDS, UNEXPECTED, OBJECTS, THREAD_MULTIPLE ->
          new PingPong(port, batch, kind.ranks());
      case ONE_WAY -> new OneWay(port, batch);
      case TWO_WAY -> new TwoWay(port, batch);
    };
  }

  /** On rank 0: one round trip, one message of a stream, or one collective. */
  public abstract void step();

  /** On the other ranks: the answer to one batch of steps. */
  public abstract void follow();

  /** On rank 0: steps to the end of the batch under way, or through a new one. */
  public final void finishBatch() {
    do {
      step();
    } while (stepsInBatch.get() != 0);
  }

  /** Returns the steps that rank 0 has taken. */
  public final long steps() {
    return batches.get() * batch + stepsInBatch.get();
  }

  /** Returns latency percentiles since the last call, in nanoseconds by name, if it keeps any. */
  public Map<String, Double> takePercentiles() {
    return Map.of();
  }

  final long batches() {
    return batches.get();
  }

  final boolean atBatchStart() {
    return stepsInBatch.get() == 0;
  }

  /** Counts a step and returns whether it was the last of its batch. */
  final boolean countStep() {
    if (stepsInBatch.add(1) < batch) {
      return false;
    }
    stepsInBatch.set(0);
    batches.add(1);
    return true;
  }

  final void send() {
    port.send(port.bytes);
  }

  /** Sends an empty message, whose arrival shows that all before it have arrived in full. */
  final void sendMark() {
    port.sendMark();
  }

  final void receive(int messages) {
    port.awaitReceived(expected.add(messages));
  }
}
