package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** U-Net's headline figures, and what protocols at user level add to them. */
final class UNetStudy extends Study {
  private static final String MACHINE = "atm-1995";
  private static final int SHORT_BYTES = 16;
  private static final int LONG_BYTES = 4096;
  private static final int ROUNDS = 50;
  private static final int MESSAGES = 200;
  private static final List<Integer> SIZES = List.of(16, 40, 41, 128, 256, 512, 1024, LONG_BYTES);

  UNetStudy() {
    super("unet", "U-Net on ATM, raw and under its protocols (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 1, MACHINE);
    Gauge gauge = Gauge.on(MACHINE, platform.seed());
    UNetTraffic raw = UNetTraffic.RAW;
    List<Row> rows = new ArrayList<>();
    rows.add(Row.fitted("raw: round trip, 16 B", 65, roundTripUs(gauge, raw, SHORT_BYTES), "µs"));
    rows.add(Row.fitted("raw: bandwidth, 4 KiB", 15, mbps(gauge, raw, LONG_BYTES), "MB/s"));
    rows.add(Row.predicted("raw: round trip, 40 B", roundTripUs(gauge, raw, 40), "µs"));
    rows.add(Row.predicted("raw: round trip, 41 B", roundTripUs(gauge, raw, 41), "µs"));
    List<Plot.Curve> curves = new ArrayList<>();
    for (UNetTraffic calls : UNetTraffic.values()) {
      String name = calls.name().toLowerCase(Locale.ROOT);
      Plot.Curve curve = Plot.Curve.of(name, SIZES, bytes -> mbps(gauge, calls, bytes));
      curves.add(curve);
      if (calls != raw) {
        add(rows, name, roundTripUs(gauge, calls, SHORT_BYTES), curve.lastValue());
      }
    }
    add(rows, "FM", 2 * gauge.latencyUs(SHORT_BYTES), gauge.oneWayMbps(LONG_BYTES));
    Gauge lossy = Gauge.on(MACHINE, platform.seed(), "faults.drop_rate=0.01");
    rows.add(
        Row.predicted(
            "reliable, 1% loss: goodput", mbps(lossy, UNetTraffic.RELIABLE, LONG_BYTES), "MB/s"));
    return new Findings(
        rows,
        List.of(new Plot("One-way bandwidth, MB/s", Plot.Axis.BYTES, curves)),
        List.of(
            "Published: the abstract of von Eicken, Basu, Buch and Vogels, SOSP'95. Its short"
                + " message is taken as 16 B. The control program is a reconstruction.",
            "A round trip is the mean of 50. Bandwidth is that of 200 messages, until the answer"
                + " to the last. FM is measured as by fm bench. Up to 40 B, a message travels in"
                + " its descriptor and in one cell."));
  }

  private static void add(List<Row> rows, String name, double roundTripUs, double mbps) {
    rows.add(Row.predicted(name + ": round trip, 16 B", roundTripUs, "µs"));
    rows.add(Row.predicted(name + ": bandwidth, 4 KiB", mbps, "MB/s"));
  }

  private static double roundTripUs(Gauge gauge, UNetTraffic calls, int bytes) {
    return timeUs(gauge, calls, Exchange.pingPong(ROUNDS, bytes)) / ROUNDS;
  }

  private static double mbps(Gauge gauge, UNetTraffic calls, int bytes) {
    return MESSAGES * bytes / timeUs(gauge, calls, Exchange.stream(MESSAGES, bytes, 0));
  }

  private static double timeUs(Gauge gauge, UNetTraffic calls, Exchange exchange) {
    return Stopwatch.leaderNs(gauge.platform().create(2), fm -> calls.prepare(fm, exchange)) / 1e3;
  }
}
