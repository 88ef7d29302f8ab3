package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.layers.match.MatchOptions;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** How much of FM's bandwidth reaches an MPI program, without and with the three techniques. */
final class LayeringStudy extends Study {
  private static final List<Integer> SIZES =
      List.of(16, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 512 << 10);

  private static final MatchOptions ON = MatchOptions.defaults();
  private static final MatchOptions OFF = ON.withTechniques(false, false, false);

  LayeringStudy() {
    super("layering", "MPI's share of FM's bandwidth (sparc-1995 and pci-1998)");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 2, "sparc-1995");
    var sparc = new Shares("sparc-1995", platform.seed());
    listener.starting(1, 2, "pci-1998");
    var pci = new Shares("pci-1998", platform.seed());
    List<Row> rows = new ArrayList<>();
    rows.add(sparc.row("all off, least", range(sparc.off).getMin(), "%"));
    rows.add(sparc.row("all off, most", range(sparc.off).getMax(), "%").beside(35));
    rows.add(sparc.row("all on, least", range(sparc.on).getMin(), "%"));
    rows.add(sparc.row("all on, most", range(sparc.on).getMax(), "%"));
    rows.add(sparc.row("latency, 0 B", sparc.with(ON).latencyUs(0), "µs").beside(19));
    rows.add(
        sparc.row("bandwidth, 64 KiB", sparc.with(ON).oneWayMbps(64 << 10), "MB/s").beside(17.3));
    rows.add(pci.row("all off, least", range(pci.off).getMin(), "%"));
    rows.add(pci.row("all off, most", range(pci.off).getMax(), "%"));
    rows.add(pci.row("all on, least", range(pci.on).getMin(), "%").beside(55));
    rows.add(pci.row("all on, most", range(pci.on).getMax(), "%").beside(95));
    return new Findings(
        rows,
        List.of(sparc.plot(), pci.plot()),
        List.of(
            "Published: 35% on FM 1.x and 55 to 95% on FM 2.x are from Lauria, Pakin and Chien,"
                + " Efficient Layering for High Speed Communication; 19 µs and 17.3 MB/s on FM 1.1"
                + " are from Lauria and Chien, MPI-FM.",
            "A stream of blocking MPI sends and receives is set against a stream of FM messages"
                + " whose handler stores the payload. Least and most are over the sizes drawn."
                + " Without gather, the sender copies header and payload together. Without in-place"
                + " receives, each message passes through a staging buffer. Without rendezvous, a"
                + " long message may arrive before its receive.",
            "The model charges MPI for its headers, messages and copies, but not for its own"
                + " instructions. So short messages, whose rate the LANai limits, lose almost"
                + " nothing, and the shares are above the published ones. The sparc-1995 machine is"
                + " fitted to FM 1.0, not to FM 1.1."));
  }

  private static DoubleSummaryStatistics range(Plot.Curve curve) {
    return curve.points().stream().mapToDouble(Plot.Point::value).summaryStatistics();
  }

  /** One machine's curves, in percent of FM's bandwidth at the same size. */
  private static final class Shares {
    final Plot.Curve off;
    final Plot.Curve on;
    private final String machine;
    private final Platform platform;
    private final Plot.Curve fm;

    Shares(String machine, long seed) {
      this.machine = machine;
      platform = Gauge.on(machine, seed).platform();
      fm = Plot.Curve.of("FM", SIZES, new Gauge(platform, Reception.STREAM)::oneWayMbps);
      off = curve("all off", OFF);
      on = curve("all on", ON);
    }

    Dialogue with(MatchOptions techniques) {
      return new Dialogue(platform, Speaker.Mpi.with(techniques));
    }

    Row row(String figure, double model, String unit) {
      return Row.predicted(machine + ": " + figure, model, unit);
    }

    Plot plot() {
      return new Plot(
          "MPI on " + machine + ", % of FM's bandwidth",
          Plot.Axis.BYTES,
          List.of(
              off,
              curve("gather", ON.withTechniques(true, false, false)),
              curve("gather, in place", ON.withTechniques(true, true, false)),
              on));
    }

    private Plot.Curve curve(String name, MatchOptions techniques) {
      Dialogue mpi = with(techniques);
      return Plot.Curve.of(
          name,
          SIZES,
          bytes -> 100 * mpi.oneWayMbps(bytes) / fm.points().get(SIZES.indexOf(bytes)).value());
    }
  }
}
