package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.contender.SimulatedRun;
import io.fastmessages.bench.result.Comparison;
import io.fastmessages.bench.result.Fit;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Publication;
import io.fastmessages.bench.result.Sample;
import io.fastmessages.bench.run.UsualPlans;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Measures two ranks of a simulated machine in this JVM. The traffic is that of {@code fm bench},
 * and so are the modelled figures; only JMH is left out.
 */
record Gauge(Platform platform, Reception reception) {
  /** Refuses a NIC whose time is not modelled. */
  Gauge {
    if (!platform.simulated()) {
      throw new IllegalArgumentException("a gauge needs --nic sim, not " + platform.nic());
    }
  }

  /** Returns a gauge of a machine with {@code KEY=VALUE} overrides, and its paper's handler. */
  static Gauge on(String machine, long seed, String... overrides) {
    return on(new Platform(Platform.Nic.SIM, machine, List.of(overrides), seed));
  }

  /** Returns a gauge with the handler of the paper whose machine is most like this one. */
  static Gauge on(Platform platform) {
    return new Gauge(platform, Publication.receptionOn(platform));
  }

  /** Returns the one-way latency. */
  double latencyUs(int bytes) {
    return measure(Case.LATENCY, bytes).ns() / 1e3;
  }

  /** Returns the bandwidth of a stream. */
  double oneWayMbps(int bytes) {
    return Objects.requireNonNull(measure(Case.ONE_WAY, bytes).mbps());
  }

  /** Returns the bandwidth of a stream each way, both together. */
  double twoWayMbps(int bytes) {
    return Objects.requireNonNull(measure(Case.TWO_WAY, bytes).mbps());
  }

  /** Measures one case at one size, on a fresh network. */
  Measurement measure(Case kind, int bytes) {
    return result(kind, bytes, SimulatedRun.of(platform.create(2), reception, kind, bytes).ns());
  }

  /** Returns a time per message, measured on this platform, as a point to fit or draw. */
  Measurement result(Case kind, int bytes, double ns) {
    return Measurement.of(
        new Trial(platform, Contender.FM, kind, bytes, reception, Effort.on(platform, true)),
        List.of(new Sample(ns, null, null, null, null, null, null, null)),
        Placement.ANY);
  }

  /** Measures one case at each of the rising sizes. The simulations run side by side. */
  List<Measurement> curve(Case kind, List<Integer> sizes) {
    return sizes.parallelStream().map(bytes -> measure(kind, bytes)).toList();
  }

  /** Measures one case at the sizes of {@code fm bench}, from 0 B to 4 MiB. */
  List<Measurement> curve(Case kind) {
    return curve(kind, UsualPlans.sizes(platform, List.of(Contender.FM), kind));
  }

  /** Returns r∞ and n½ of a one-way curve of at least three sizes. */
  static Fit fit(List<Measurement> oneWay) {
    return Fit.of(oneWay).orElseThrow();
  }

  /** Sets two curves beside the figures published for exactly this machine and handler. */
  List<Comparison> published(List<Measurement> latency, List<Measurement> oneWay) {
    return Publication.compare(
        platform,
        reception,
        Stream.concat(latency.stream(), oneWay.stream()).toList(),
        Fit.of(oneWay).stream().toList());
  }
}
