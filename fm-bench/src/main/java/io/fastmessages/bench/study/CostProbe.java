package io.fastmessages.bench.study;

import io.fastmessages.layers.tree.CostModel;
import io.fastmessages.layers.tree.CostModel.Cost;
import io.fastmessages.layers.tree.Tree;
import io.fastmessages.sim.Topology;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Measures the terms of a {@link CostModel} with single messages between two hosts. */
final class CostProbe {
  static final int SHORT_BYTES = 16;
  static final int LONG_BYTES = 1024;

  /** Any valid size will do: a single switch grows with its hosts. */
  private static final int PORTS = 8;

  private static final Duration LONGER_THAN_ANY_TRIP = Duration.ofMillis(10);

  private record Overheads(long sendNs, long receiveNs) {}

  private final long seed;
  private final Map<Double, CostModel.Host> hostsBySpeed = new HashMap<>();
  private final Cost wire;

  CostProbe(long seed) {
    this.seed = seed;
    wire = line(wireNs(SHORT_BYTES), wireNs(LONG_BYTES));
  }

  /** Returns hosts of these speeds on one switch. */
  Cluster cluster(double... speeds) {
    return new Cluster(
        Cluster.USUAL, Topology.of("single", speeds.length, PORTS, seed).withSpeeds(speeds), seed);
  }

  CostModel model(double... speeds) {
    return new CostModel(
        Arrays.stream(speeds)
            .mapToObj(each -> hostsBySpeed.computeIfAbsent(each, this::host))
            .toList(),
        wire);
  }

  private CostModel.Host host(double speed) {
    Overheads small = overheads(speed, SHORT_BYTES);
    Overheads large = overheads(speed, LONG_BYTES);
    return new CostModel.Host(
        line(small.sendNs(), large.sendNs()), line(small.receiveNs(), large.receiveNs()));
  }

  /** The wire is what remains of a one-way trip without the two hosts' shares. */
  private long wireNs(int bytes) {
    Overheads hosts = overheads(1, bytes);
    long tripNs =
        TreeTraffic.BROADCAST.run(cluster(1, 1), Tree.flat(List.of(0, 1)), bytes).latencyNs();
    return tripNs - hosts.sendNs() - hosts.receiveNs();
  }

  /** Times a send into an idle network, and the receipt of a message that is already there. */
  private Overheads overheads(double speed, int bytes) {
    byte[] payload = new byte[bytes];
    long[] ns =
        Stopwatch.eachRank(
            cluster(speed, speed).create(),
            endpoint -> {
              IntSupplier received = TreeTraffic.receiveInto(endpoint, payload);
              endpoint.compute(LONGER_THAN_ANY_TRIP.multipliedBy(endpoint.rank()));
              return Stopwatch.timeNs(
                  endpoint,
                  endpoint.rank() == 0
                      ? () -> endpoint.send(1, TreeTraffic.HANDLER, payload, 0, bytes)
                      : () -> endpoint.extractUntil(() -> received.getAsInt() == 1));
            });
    return new Overheads(ns[0], ns[1]);
  }

  private static Cost line(long shortNs, long longNs) {
    double perByteNs = (double) (longNs - shortNs) / (LONG_BYTES - SHORT_BYTES);
    return new Cost(shortNs - perByteNs * SHORT_BYTES, perByteNs);
  }
}
