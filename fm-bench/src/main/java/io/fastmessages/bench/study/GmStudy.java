package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The headline figures of GM, and what the same model makes of other clocks and a lossy wire. */
final class GmStudy extends Study {
  private static final String MACHINE = "myrinet-2000";
  private static final int SHORT_BYTES = 16;
  private static final int LONG_BYTES = 1 << 20;
  private static final double PUBLISHED_HOST_US = 0.54;
  private static final List<Integer> OTHER_MHZ = List.of(66, 200);
  private static final List<String> LOSS_PERCENT = List.of("0.1", "1", "5");
  private static final List<Integer> SIZES = List.of(64, 256, 1024, 2048, 4096, 16_384, 65_536);

  GmStudy() {
    super("gm", "GM on a LANai 9, at other clocks and under loss (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    long seed = platform.seed();
    listener.starting(0, 3, "133 MHz");
    Gauge card = Gauge.on(MACHINE, seed);
    Headlines headlines = Headlines.of(card);
    List<Row> rows = new ArrayList<>(headlines.rows(""));
    card.published(List.of(card.measure(Case.TWO_WAY, LONG_BYTES)), headlines.oneWay()).stream()
        .filter(each -> !headlines.published().contains(each))
        .forEach(
            each -> rows.add(Row.fitted(each.figure(), each.published(), each.model(), "MB/s")));
    rows.add(Row.fitted("host time, send and receive", PUBLISHED_HOST_US, hostUs(card), "µs"));

    listener.starting(1, 3, "other clocks");
    List<Plot.Curve> curves = new ArrayList<>();
    curves.add(Plot.Curve.of("133 MHz", headlines.oneWay()));
    for (int mhz : OTHER_MHZ) {
      Gauge other = Gauge.on(MACHINE, seed, "lanai.mhz=" + mhz);
      String name = mhz + " MHz";
      rows.add(Row.predicted(name + ": latency, 16 B", other.latencyUs(SHORT_BYTES), "µs"));
      rows.add(Row.predicted(name + ": one-way bandwidth", other.oneWayMbps(LONG_BYTES), "MB/s"));
      rows.add(Row.predicted(name + ": two-way bandwidth", other.twoWayMbps(LONG_BYTES), "MB/s"));
      curves.add(Plot.Curve.of(name, other.curve(Case.ONE_WAY, SIZES)));
    }

    listener.starting(2, 3, "loss");
    for (String percent : LOSS_PERCENT) {
      Gauge lossy = Gauge.on(MACHINE, seed, "faults.drop_rate=" + percent + "e-2");
      rows.add(Row.predicted(percent + "% loss: goodput", lossy.oneWayMbps(LONG_BYTES), "MB/s"));
    }
    return new Findings(
        rows,
        List.of(new Plot("One-way bandwidth, MB/s", Plot.Axis.BYTES, curves)),
        List.of(
            "Published: Myricom's figures for GM 1.6.4 on a 133 MHz LANai 9 and 64-bit 66 MHz PCI."
                + " Its short message is taken as 16 B. The control program is a reconstruction.",
            "The handler leaves the payload unread. Two-way bandwidth, and the predicted ones, are"
                + " of 1 MiB messages. Host time is that of one send and of the extract that finds"
                + " it. Other clocks change lanai.mhz alone, and with it the SRAM's bandwidth. Loss"
                + " is faults.drop_rate, and takes acknowledgements too; the hosts then also"
                + " compute their end-to-end CRC."));
  }

  /** Returns how long a short message keeps the two hosts busy. */
  private static double hostUs(Gauge gauge) {
    long[] busyNs =
        Stopwatch.eachRank(
            gauge.platform().create(2),
            endpoint -> {
              endpoint.register(0, message -> {});
              // By then the message lies in the receiver's memory.
              endpoint.compute(Duration.ofMillis(endpoint.rank()));
              return Stopwatch.timeNs(
                  endpoint,
                  endpoint.rank() == 0
                      ? () -> endpoint.send(1, 0, new byte[SHORT_BYTES], 0, SHORT_BYTES)
                      : endpoint::extract);
            });
    return (busyNs[0] + busyNs[1]) / 1e3;
  }
}
