package io.fastmessages.bench.study;

import io.fastmessages.architectures.via.Reliability;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** VIA beside MyVIA's figures, at each level of reliability, and as its translation cache fails. */
final class ViaStudy extends Study {
  private static final String MACHINE = "myrinet-2000";
  private static final int SHORT_BYTES = 4;
  private static final int PAGE_BYTES = 4096;
  private static final double PUBLISHED_US = 8.46;
  private static final double PUBLISHED_MBPS = 250;
  private static final int SMALL_CACHE = 64;
  private static final List<Integer> SIZES = List.of(64, 256, 1024, 2048, 4096, 16_384);
  private static final List<Integer> BUFFERS = List.of(1, 8, 16, 32, 64, 128);

  ViaStudy() {
    super("via", "VIA beside MyVIA, and what its translation cache is worth (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 2, "levels of reliability");
    Platform card = card(platform);
    var usual = new ViaTraffic(card, Reliability.RELIABLE_DELIVERY, 1);
    List<Row> rows = new ArrayList<>();
    rows.add(Row.fitted("latency, 4 B", PUBLISHED_US, usual.latencyUs(SHORT_BYTES), "µs"));
    rows.add(
        Row.predicted("bandwidth, 4 KiB", usual.streamMbps(PAGE_BYTES), "MB/s")
            .beside(PUBLISHED_MBPS));
    rows.add(Row.predicted("RDMA read, 4 B", usual.readUs(SHORT_BYTES), "µs"));
    for (Reliability level : List.of(Reliability.UNRELIABLE, Reliability.RELIABLE_RECEPTION)) {
      var other = new ViaTraffic(card, level, 1);
      String name = level.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      rows.add(Row.predicted(name + ": latency, 4 B", other.latencyUs(SHORT_BYTES), "µs"));
      rows.add(Row.predicted(name + ": bandwidth, 4 KiB", other.streamMbps(PAGE_BYTES), "MB/s"));
    }
    var lossy = new ViaTraffic(card(platform, "faults.drop_rate=0.01"), usual.level(), 1);
    rows.add(Row.predicted("1% loss: bandwidth, 4 KiB", lossy.streamMbps(PAGE_BYTES), "MB/s"));

    listener.starting(1, 2, "the translation cache");
    Platform small = card(platform, "via.translation_entries=" + SMALL_CACHE);
    var missing = new ViaTraffic(small, usual.level(), 2 * SMALL_CACHE);
    rows.add(Row.predicted("cache misses: latency, 4 B", missing.latencyUs(SHORT_BYTES), "µs"));
    rows.add(Row.predicted("cache hits: bandwidth, 1 KiB", usual.streamMbps(1024), "MB/s"));
    rows.add(Row.predicted("cache misses: bandwidth, 1 KiB", missing.streamMbps(1024), "MB/s"));
    rows.add(
        Row.predicted("cache misses: bandwidth, 4 KiB", missing.streamMbps(PAGE_BYTES), "MB/s"));
    return new Findings(
        rows,
        List.of(
            new Plot(
                "One-way bandwidth, MB/s",
                Plot.Axis.BYTES,
                List.of(
                    Plot.Curve.of("cache hits", SIZES, usual::streamMbps),
                    Plot.Curve.of("cache misses", SIZES, missing::streamMbps))),
            new Plot(
                "Latency, µs, by the buffers in use each way",
                Plot.Axis.COUNT,
                List.of(
                    Plot.Curve.of(
                        SMALL_CACHE + " entries",
                        BUFFERS,
                        count ->
                            new ViaTraffic(small, usual.level(), count).latencyUs(SHORT_BYTES))))),
        List.of(
            "Published: MyVIA (Cluster 2002). Its short message is taken as 4 B. Its 250 MB/s is"
                + " the link's whole rate, which headers put out of reach. The control program is"
                + " a reconstruction, and the level is reliable delivery unless another is named.",
            "For misses, each rank goes round 128 buffers with a cache of 64 pages. A miss is one"
                + " more DMA. It adds to the latency, but lowers the bandwidth only where the bus"
                + " and not the link is the limit."));
  }

  private static Platform card(Platform platform, String... overrides) {
    List<String> all = new ArrayList<>(List.of(overrides));
    all.add("node.interface=via");
    return new Platform(Platform.Nic.SIM, MACHINE, all, platform.seed());
  }
}
