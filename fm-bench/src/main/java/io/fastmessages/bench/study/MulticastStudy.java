package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.layers.tree.MulticastOrder;
import io.fastmessages.layers.tree.SwitchGraph;
import io.fastmessages.sim.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The four multicast orders on random irregular networks. */
final class MulticastStudy extends Study {
  private static final List<MulticastOrder> ORDERS = List.of(MulticastOrder.values());
  private static final Setup BASE = new Setup(64, 8, 4096, 160);
  private static final Setup SLOW_LINKS = new Setup(64, 8, 4096, 40);
  private static final List<Sweep> SWEEPS =
      List.of(
          new Sweep(
              "latency in µs, by hosts",
              Plot.Axis.COUNT,
              List.of(32, 64, 128),
              hosts -> new Setup(hosts, 8, 4096, 160)),
          new Sweep(
              "latency in µs, by switch ports",
              Plot.Axis.COUNT,
              List.of(8, 16, 32),
              ports -> new Setup(64, ports, 4096, 160)),
          new Sweep(
              "latency in µs",
              Plot.Axis.BYTES,
              List.of(128, 4096, 16_384),
              bytes -> new Setup(64, 8, bytes, 160)),
          new Sweep(
              "latency in µs, by the links' MB/s",
              Plot.Axis.COUNT,
              List.of(40, 80, 160),
              mbps -> new Setup(64, 8, 4096, mbps)));

  /** A figure in which one value varies. */
  private record Sweep(
      String title, Plot.Axis axis, List<Integer> values, IntFunction<Setup> setup) {}

  /** Half of each switch's ports go to hosts. */
  private record Setup(int hosts, int ports, int bytes, int linkMbps) {
    Cluster cluster(long seed) {
      return new Cluster(
          Cluster.USUAL.with("link.mbps", Integer.toString(linkMbps)),
          Topology.of("irregular:" + 2 * hosts / ports, hosts, ports, seed),
          seed);
    }

    @Override
    public String toString() {
      return "%s hosts, %s ports, %s B, %s MB/s".formatted(hosts, ports, bytes, linkMbps);
    }
  }

  /** Means over the networks, for each order. */
  private static final class Means {
    final double[] latencyUs = new double[ORDERS.size()];
    final double[] blockedUs = new double[ORDERS.size()];
  }

  private final int networks;

  MulticastStudy(int networks) {
    super("multicast", "RO, SO, SHO and CCO on random irregular networks");
    this.networks = networks;
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    List<Setup> setups =
        SWEEPS.stream()
            .flatMap(sweep -> sweep.values().stream().map(sweep.setup()::apply))
            .distinct()
            .toList();
    Map<Setup, Means> results = new LinkedHashMap<>();
    for (Setup setup : setups) {
      listener.starting(results.size(), setups.size(), setup.toString());
      results.put(setup, measure(setup, platform.seed()));
    }
    List<Row> rows = new ArrayList<>();
    results.forEach((setup, means) -> addRows(rows, "latency, " + setup, means.latencyUs));
    for (Setup setup : List.of(BASE, SLOW_LINKS)) {
      addRows(rows, "blocked, " + setup, of(results, setup).blockedUs);
    }
    List<Plot> plots = SWEEPS.stream().map(sweep -> plot(sweep, results)).toList();
    return new Findings(rows, plots, notes(List.copyOf(results.values())));
  }

  private Means measure(Setup setup, long seed) {
    var means = new Means();
    List<Long> seeds = new Random(seed).longs(networks).boxed().toList();
    for (var outcomes : seeds.parallelStream().map(each -> onOneNetwork(setup, each)).toList()) {
      for (int order = 0; order < ORDERS.size(); order++) {
        means.latencyUs[order] += outcomes.get(order).latencyNs() / 1e3 / networks;
        means.blockedUs[order] += outcomes.get(order).blockedNs() / 1e3 / networks;
      }
    }
    return means;
  }

  /** Every order gets the same network, root and destinations. */
  private static List<TreeTraffic.Outcome> onOneNetwork(Setup setup, long seed) {
    var random = new Random(seed);
    Cluster cluster = setup.cluster(random.nextLong());
    Topology net = cluster.topology();
    SwitchGraph graph =
        SwitchGraph.of(net.hosts(), net::switchOf, net.switches(), net::neighbours, net::isDown);
    List<Integer> ranks = new ArrayList<>(IntStream.range(0, setup.hosts()).boxed().toList());
    Collections.shuffle(ranks, random);
    List<Integer> members = ranks.subList(0, setup.hosts() * 3 / 4);
    long orderSeed = random.nextLong();
    return ORDERS.stream()
        .map(order -> order.tree(graph, members.getFirst(), members, orderSeed))
        .map(tree -> TreeTraffic.BROADCAST.run(cluster, tree, setup.bytes()))
        .toList();
  }

  private static void addRows(List<Row> rows, String figure, double[] byOrder) {
    for (MulticastOrder order : ORDERS) {
      rows.add(Row.predicted(order + " " + figure, byOrder[ORDERS.indexOf(order)], "µs"));
    }
  }

  private static Plot plot(Sweep sweep, Map<Setup, Means> results) {
    List<Plot.Curve> curves = new ArrayList<>();
    for (MulticastOrder order : ORDERS) {
      List<Plot.Point> points = new ArrayList<>();
      for (int value : sweep.values()) {
        Means means = of(results, sweep.setup().apply(value));
        points.add(new Plot.Point(value, means.latencyUs[ORDERS.indexOf(order)]));
      }
      curves.add(new Plot.Curve(order.name(), points));
    }
    return new Plot(sweep.title(), sweep.axis(), curves);
  }

  private static Means of(Map<Setup, Means> results, Setup setup) {
    return Objects.requireNonNull(results.get(setup));
  }

  private List<String> notes(List<Means> results) {
    return List.of(
        ("Kesavan, Bondalapati and Panda found that CCO has the least latency and contention. Here"
                + " it has the least latency in %s of %s setups, and the least blocking in %s. The"
                + " orders differ little where hosts, not links, set the pace.")
            .formatted(
                wins(results, means -> means.latencyUs),
                results.size(),
                wins(results, means -> means.blockedUs)),
        ("The orders are reconstructions. Each figure is the mean over %s random networks of %s"
                + " hosts, in which a random three quarters of the hosts take part. Blocked is the"
                + " time that packets held links without moving, summed over the links.")
            .formatted(networks, Cluster.MACHINE));
  }

  private static long wins(List<Means> results, Function<Means, double[]> figure) {
    int cco = ORDERS.indexOf(MulticastOrder.CCO);
    return results.stream()
        .map(figure)
        .filter(byOrder -> Arrays.stream(byOrder).allMatch(other -> byOrder[cco] <= other))
        .count();
  }
}
