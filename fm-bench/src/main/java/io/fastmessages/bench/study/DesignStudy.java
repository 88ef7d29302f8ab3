package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.result.Fit;
import io.fastmessages.bench.result.Measurement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The steps by which the FM paper arrived at its design, each as an option of the machine. */
final class DesignStudy extends Study {
  private static final List<Integer> SIZES =
      List.of(0, 16, 32, 64, 128, 256, 512, 1 << 10, 4 << 10, 16 << 10, 64 << 10);
  private static final List<Integer> JOB_SIZES = List.of(2, 4, 8, 16, 32, 48);
  private static final int SHORT_BYTES = 16;
  private static final int PACKET_BYTES = 512;

  private static final String NONE = "protocol.flow_control=none";
  private static final String RETURNS = "protocol.flow_control=return-to-sender";
  private static final String CREDITS = "protocol.flow_control=credits";
  private static final String SCARCE_MEMORY = "protocol.host_bytes=65536";
  private static final int SENDERS = 7;
  private static final Duration SLOW_HANDLER = Duration.ofNanos(20_000);

  private static final List<String> NOTES =
      List.of(
          "The steps follow Pakin, Lauria and Chien, SC'95, as a reconstruction. Only the finished"
              + " design has a published figure beside it, and the machine was fitted to that"
              + " design alone, so what is predicted is how each step differs from it. The handler"
              + " leaves the payload unread.",
          "Up to the dispatch there is no flow control. The baseline loop goes the whole way round"
              + " for each packet, and the streamed one stays with the work. Hybrid sends by"
              + " processor writes and receives by DMA; all-DMA copies the payload to pinned memory"
              + " for the LANai to fetch. The dispatch adds an assumed 30 instructions to each"
              + " arrival.",
          "The last rows and figure have 64 KiB of receive memory and messages of 128 B. Overload"
              + " is seven senders to a handler that takes 20 µs. Without flow control the memory"
              + " overflows, and the senders are reported lost. Return-to-sender shares the memory"
              + " and sends what does not fit back to a reject queue, which costs packets under"
              + " overload. Credits divide it, so each window shrinks as the job grows.");

  DesignStudy() {
    super("design", "the steps by which FM 1.0 was designed (" + Fm1Study.MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    long seed = platform.seed();
    listener.starting(0, 4, "control programs");
    Step baseline = Step.of("baseline loop", seed, NONE, "fm.loop=baseline");
    Step hybrid = Step.of("streamed loop, hybrid", seed, NONE);
    Step allDma = Step.of("all-DMA", seed, NONE, "fm.payload=all-dma");
    Step dispatch = Step.of("dispatch on the LANai", seed, NONE, "fm.dispatch_instructions=30");
    listener.starting(1, 4, "crossover");
    List<Row> rows = new ArrayList<>();
    Stream.of(baseline, hybrid, allDma).forEach(step -> rows.addAll(step.rows()));
    rows.addAll(crossovers(hybrid.gauge(), allDma.gauge()));
    rows.addAll(dispatch.rows());
    listener.starting(2, 4, "flow control");
    rows.addAll(Step.of("return-to-sender", seed, RETURNS).rows());
    rows.addAll(Step.of("credits", seed, CREDITS).rows());
    listener.starting(3, 4, "scarce memory");
    rows.addAll(overload(seed));
    List<Plot.Curve> growing =
        List.of(oneStream("return-to-sender", seed, RETURNS), oneStream("credits", seed, CREDITS));
    for (Plot.Curve curve : growing) {
      double mbps = curve.lastValue();
      String figure = "one stream among %s ranks, %s".formatted(JOB_SIZES.getLast(), curve.name());
      rows.add(Row.predicted(figure, mbps, "MB/s"));
    }
    return new Findings(
        rows,
        List.of(
            bandwidth("The LANai's loop, MB/s", dispatch, baseline, hybrid),
            bandwidth("The I/O bus, MB/s", allDma, hybrid),
            new Plot("One stream's MB/s, by ranks in the job", Plot.Axis.COUNT, growing)),
        NOTES);
  }

  private static Plot bandwidth(String title, Step... steps) {
    return new Plot(
        title,
        Plot.Axis.BYTES,
        Stream.of(steps)
            .map(step -> Plot.Curve.of(step.name(), step.oneWay()).first(SIZES.size() - 2))
            .toList());
  }

  private static List<Row> crossovers(Gauge hybrid, Gauge allDma) {
    return List.of(
        Row.predicted(
            "all-DMA has more bandwidth from",
            firstSize(bytes -> allDma.oneWayMbps(bytes) > hybrid.oneWayMbps(bytes)),
            "B"),
        Row.predicted(
            "all-DMA has less latency from",
            firstSize(bytes -> allDma.latencyUs(bytes) < hybrid.latencyUs(bytes)),
            "B"));
  }

  /** Finds by bisection the size within one packet from which all-DMA wins. */
  private static int firstSize(IntPredicate allDmaWins) {
    int loses = SHORT_BYTES;
    int wins = PACKET_BYTES;
    if (allDmaWins.test(loses) || !allDmaWins.test(wins)) {
      throw new IllegalStateException("hybrid and all-DMA do not cross within one packet");
    }
    while (wins - loses > 1) {
      int middle = (loses + wins) / 2;
      if (allDmaWins.test(middle)) {
        wins = middle;
      } else {
        loses = middle;
      }
    }
    return wins;
  }

  private static List<Row> overload(long seed) {
    List<Row> rows = new ArrayList<>();
    for (String flowControl : List.of(NONE, RETURNS, CREDITS)) {
      Funnel.Result result =
          Funnel.run(scarce(seed, flowControl), SENDERS + 1, SENDERS, SLOW_HANDLER);
      String name = "overload, " + flowControl.substring(flowControl.indexOf('=') + 1) + ": ";
      rows.add(Row.predicted(name + "delivered", 100 * result.deliveredShare(), "%"));
      if (!flowControl.equals(NONE)) {
        rows.add(Row.predicted(name + "bandwidth", result.mbps(), "MB/s"));
        rows.add(Row.predicted(name + "traffic", result.packetsPerMessage(), "packets/message"));
      }
    }
    return rows;
  }

  private static Plot.Curve oneStream(String name, long seed, String flowControl) {
    Platform platform = scarce(seed, flowControl);
    return Plot.Curve.of(
        name, JOB_SIZES, ranks -> Funnel.run(platform, ranks, 1, Duration.ZERO).mbps());
  }

  private static Platform scarce(long seed, String flowControl) {
    return Gauge.on(Fm1Study.MACHINE, seed, flowControl, SCARCE_MEMORY).platform();
  }

  private record Step(String name, Gauge gauge, List<Measurement> oneWay) {
    static Step of(String name, long seed, String... overrides) {
      Gauge gauge = Gauge.on(Fm1Study.MACHINE, seed, overrides);
      return new Step(name, gauge, gauge.curve(Case.ONE_WAY, SIZES));
    }

    List<Row> rows() {
      Fit fit = Gauge.fit(oneWay);
      List<Measurement> latency = gauge.curve(Case.LATENCY, List.of(SHORT_BYTES));
      return Stream.of(
              Row.predicted("latency", latency.getFirst().ns() / 1e3, "µs"),
              Row.predicted("r∞", fit.rInfinityMbps(), "MB/s"),
              Row.predicted("n½", Objects.requireNonNull(fit.nHalfBytes()), "B"))
          .map(row -> labelled(row, latency))
          .toList();
    }

    private Row labelled(Row row, List<Measurement> latency) {
      String figure = name + ": " + row.figure();
      return gauge.published(latency, oneWay).stream()
          .filter(paper -> paper.figure().equals(row.figure()))
          .findFirst()
          .map(paper -> Row.of(figure, paper, row.model()))
          .orElse(Row.predicted(figure, row.model(), row.unit()));
    }
  }
}
