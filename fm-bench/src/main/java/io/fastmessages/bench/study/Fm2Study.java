package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.result.Measurement;
import java.util.ArrayList;
import java.util.List;

/** The headline figures of FM 2.x, and what its stream handlers save. */
final class Fm2Study extends Study {
  private static final String MACHINE = "pci-1998";
  private static final int LONG = 64 << 10;

  Fm2Study() {
    super("fm2", "FM 2.x on PCs with PCI (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 2, "stream handler");
    Gauge gauge = Gauge.on(MACHINE, platform.seed());
    Headlines fm = Headlines.of(gauge);
    listener.starting(1, 2, "whole-message handler");
    var staging = new Gauge(gauge.platform(), Reception.WHOLE);
    List<Measurement> staged = staging.curve(Case.ONE_WAY);
    List<Row> rows = new ArrayList<>(fm.rows(""));
    rows.add(Row.predicted("n½", fm.nHalfBytes(), "B"));
    rows.add(Row.predicted("two-way bandwidth, 64 KiB", gauge.twoWayMbps(LONG), "MB/s"));
    rows.add(
        Row.predicted("bandwidth with a staging copy, 64 KiB", staging.oneWayMbps(LONG), "MB/s"));
    return new Findings(
        rows,
        List.of(
            new Plot(
                "One-way bandwidth, MB/s",
                Plot.Axis.BYTES,
                List.of(
                    Plot.Curve.of("with a staging copy", staged),
                    Plot.Curve.of("stream handler", fm.oneWay())))),
        List.of(
            "Published: the bandwidth is from Lauria, Pakin and Chien, Efficient Layering for High"
                + " Speed Communication; the latency range is that of five messaging layers on such"
                + " hardware, from Araki et al., SC'98.",
            "A stream handler copies each packet straight to its final place, as in FM 2.x. A"
                + " handler that takes the message whole, as in FM 1.x, costs a staging copy once"
                + " the message is longer than a packet."));
  }
}
