package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.layers.tree.CostModel;
import io.fastmessages.layers.tree.SpeedOrder;
import io.fastmessages.layers.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Broadcast trees for hosts of unequal speeds, and the cost model against the simulation. */
final class HeterogeneousStudy extends Study {
  private static final int BYTES = 128;
  private static final int LARGE_CLUSTER = 64;
  private static final int MEDIUM_CLUSTER = 16;
  private static final int SMALL_CLUSTER = 9;
  private static final int MOST_SLOWNESS = 16;
  private static final List<String> TREES = List.of("binomial", "SPOC", "FNF");

  private final int clusters;

  HeterogeneousStudy(int clusters) {
    super("heterogeneous", "binomial, SPOC and FNF trees on unequal hosts, and their cost model");
    this.clusters = clusters;
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    var probe = new CostProbe(platform.seed());
    var random = new Random(platform.seed());
    List<Row> rows = new ArrayList<>();
    listener.starting(0, 3, "trees on " + LARGE_CLUSTER + " hosts");
    Plot plot = compareTrees(probe, random, rows);
    listener.starting(1, 3, "FNF against the optimum");
    compareWithOptimum(probe, random, rows);
    listener.starting(2, 3, "the cost model against the simulation");
    for (TreeTraffic traffic : TreeTraffic.values()) {
      for (int bytes : List.of(BYTES, 4096)) {
        rows.add(modelError(probe, random, traffic, bytes));
      }
    }
    return new Findings(rows, List.of(plot), notes());
  }

  /** Half the hosts, picked at random, are slow; the root is fast. */
  private Plot compareTrees(CostProbe probe, Random random, List<Row> rows) {
    List<Plot.Curve> curves =
        TREES.stream().map(name -> new Plot.Curve(name, new ArrayList<>())).toList();
    List<Integer> ranks = ranks(LARGE_CLUSTER);
    double bestGain = 0;
    for (int slowness = 1; slowness <= MOST_SLOWNESS; slowness *= 2) {
      double[] meanUs = new double[TREES.size()];
      for (int each = 0; each < clusters; each++) {
        double[] speeds = halfSlow(random, slowness);
        CostModel model = probe.model(speeds);
        List<Tree> trees =
            List.of(
                Tree.binomial(ranks),
                SpeedOrder.SPOC.tree(model, 0, ranks, BYTES),
                SpeedOrder.FNF.tree(model, 0, ranks, BYTES));
        for (int tree = 0; tree < trees.size(); tree++) {
          meanUs[tree] += broadcastNs(probe.cluster(speeds), trees.get(tree)) / 1e3 / clusters;
        }
      }
      bestGain = Math.max(bestGain, meanUs[0] / meanUs[1]);
      for (int tree = 0; tree < TREES.size(); tree++) {
        curves.get(tree).points().add(new Plot.Point(slowness, meanUs[tree]));
        String figure = "%s, half the hosts at speed 1/%s".formatted(TREES.get(tree), slowness);
        rows.add(Row.predicted(figure, meanUs[tree], "µs"));
      }
    }
    rows.add(Row.predicted("binomial over SPOC, greatest", bestGain, "times").beside(4.8));
    return new Plot("broadcast in µs, by the slow hosts' slowness", Plot.Axis.COUNT, curves);
  }

  private void compareWithOptimum(CostProbe probe, Random random, List<Row> rows) {
    List<Integer> ranks = ranks(SMALL_CLUSTER);
    var modelled = new DoubleSummaryStatistics();
    var simulated = new DoubleSummaryStatistics();
    for (int each = 0; each < 5 * clusters; each++) {
      double[] speeds = mixed(random, SMALL_CLUSTER);
      CostModel model = probe.model(speeds);
      Cluster cluster = probe.cluster(speeds);
      Tree fnf = SpeedOrder.FNF.tree(model, 0, ranks, BYTES);
      Tree best = SpeedOrder.OPTIMAL.tree(model, 0, ranks, BYTES);
      modelled.accept(model.broadcastNs(fnf, BYTES) / model.broadcastNs(best, BYTES));
      simulated.accept(broadcastNs(cluster, fnf) / broadcastNs(cluster, best));
    }
    rows.add(Row.predicted("FNF over optimum, mean, cost model", modelled.getAverage(), "times"));
    rows.add(
        Row.predicted("FNF over optimum, worst, cost model", modelled.getMax(), "times")
            .besideAtMost(1.5));
    rows.add(
        Row.predicted("FNF over optimum, worst, simulated", simulated.getMax(), "times")
            .besideAtMost(1.5));
  }

  private Row modelError(CostProbe probe, Random random, TreeTraffic traffic, int bytes) {
    Tree tree = Tree.binomial(ranks(MEDIUM_CLUSTER));
    double worst = 0;
    for (int each = 0; each < clusters; each++) {
      double[] speeds = mixed(random, MEDIUM_CLUSTER);
      CostModel model = probe.model(speeds);
      double predictedNs =
          switch (traffic) {
            case BROADCAST -> model.broadcastNs(tree, bytes);
            case SCATTER -> model.scatterNs(tree, bytes);
            case GATHER -> model.gatherNs(tree, bytes);
          };
      double error = predictedNs / traffic.run(probe.cluster(speeds), tree, bytes).latencyNs() - 1;
      worst = Math.abs(error) > Math.abs(worst) ? error : worst;
    }
    String operation = traffic.name().toLowerCase(Locale.ROOT);
    return Row.predicted(
        "cost model's worst error, %s, %s B".formatted(operation, bytes), 100 * worst, "%");
  }

  private static double broadcastNs(Cluster cluster, Tree tree) {
    return TreeTraffic.BROADCAST.run(cluster, tree, BYTES).latencyNs();
  }

  private static double[] halfSlow(Random random, int slowness) {
    double[] speeds = new double[LARGE_CLUSTER];
    Arrays.fill(speeds, 1);
    random
        .ints(1, LARGE_CLUSTER)
        .distinct()
        .limit(LARGE_CLUSTER / 2)
        .forEach(rank -> speeds[rank] /= slowness);
    return speeds;
  }

  private static double[] mixed(Random random, int hosts) {
    return random
        .ints(hosts, 1, MOST_SLOWNESS + 1)
        .mapToDouble(slowness -> 1.0 / slowness)
        .toArray();
  }

  private static List<Integer> ranks(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private List<String> notes() {
    return List.of(
        "SPOC, FNF and the cost model are reconstructed after Banikazemi, Moorthy and Panda, whose"
            + " mix of speeds is not reproduced: SPOC's gain grows with the spread of speeds. The"
            + " bound of 1.5 is from Khuller et al. FNF ignores what receiving costs, so here it is"
            + " no guarantee: a few clusters in a thousand may exceed it slightly.",
        ("Hosts are %s on one switch. Broadcasts of %s B on %s hosts are means over %s random"
                + " clusters. The optimum is the cost model's, on %s clusters of %s hosts.")
            .formatted(
                Cluster.MACHINE, BYTES, LARGE_CLUSTER, clusters, 5 * clusters, SMALL_CLUSTER),
        ("The model's terms are measured with single messages of %s and %s B; its errors are for a"
             + " binomial tree on %s hosts. It adds sender, wire and receiver, which overlap once a"
             + " message has several packets, so it overestimates long messages.")
            .formatted(CostProbe.SHORT_BYTES, CostProbe.LONG_BYTES, MEDIUM_CLUSTER));
  }
}
