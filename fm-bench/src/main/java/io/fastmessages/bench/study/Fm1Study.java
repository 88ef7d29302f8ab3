package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import java.util.ArrayList;
import java.util.List;

/** The headline figures of FM 1.0, beside the vendor's API on the same hardware. */
final class Fm1Study extends Study {
  static final String MACHINE = "sparc-1995";

  Fm1Study() {
    super("fm1", "FM 1.0 and the vendor's API on SPARCstations (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 2, "FM");
    Headlines fm = Headlines.of(Gauge.on(MACHINE, platform.seed()));
    listener.starting(1, 2, "the vendor's API");
    Headlines vendor = Headlines.of(Gauge.on(MACHINE, platform.seed(), "lanai.program=vendor"));
    List<Row> rows = new ArrayList<>(fm.rows(""));
    rows.addAll(vendor.rows("vendor API: "));
    return new Findings(
        rows,
        List.of(
            new Plot(
                "One-way bandwidth, MB/s",
                Plot.Axis.BYTES,
                List.of(
                    Plot.Curve.of("vendor API", vendor.oneWay()),
                    Plot.Curve.of("FM", fm.oneWay()),
                    fm.points("MB/s"))),
            new Plot(
                "One-way latency, µs",
                Plot.Axis.BYTES,
                List.of(Plot.Curve.of("FM", fm.latency()), fm.points("µs")))),
        List.of(
            "Published: Pakin, Lauria and Chien, High Performance Messaging on Workstations, SC'95."
                + " Its MB may be 2^20 bytes, which is 4.9% more than the 10^6 used here. Its short"
                + " packet is taken as 16 B, and its best bandwidth as that of 512 B.",
            "The handler leaves the payload unread. The vendor's control program is a"
                + " reconstruction, fitted to n½ alone."));
  }
}
