package io.fastmessages.bench.study;

import io.fastmessages.architectures.bcl.Usage;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What BCL-3 pays for the kernel on its send path, and what a node more costs it. */
final class BclStudy extends Study {
  private static final int SHORT_BYTES = 16;
  private static final int LONG_BYTES = 1 << 20;

  BclStudy() {
    super("bcl", "BCL-3 between nodes and within one (myrinet-2000)");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    long seed = platform.seed();
    List<Row> rows = new ArrayList<>();
    listener.starting(0, 2, "two ranks");
    BclTraffic apart = BclTraffic.with(seed);
    List<Plot.Curve> curves =
        List.of(
            measure("between nodes", apart, rows),
            measure("within a node", BclTraffic.with(seed, "node.ranks=2"), rows));
    BclTraffic free =
        BclTraffic.with(seed, "kernel.trap_ns=0", "bcl.check_ns=0", "bcl.translate_ns=0");
    rows.add(Row.predicted("free kernel: latency, 16 B", free.latencyUs(SHORT_BYTES), "µs"));
    rows.add(Row.predicted("free kernel: bandwidth, 1 MiB", free.oneWayMbps(LONG_BYTES), "MB/s"));
    BclTraffic lossy = BclTraffic.with(seed, "faults.drop_rate=0.01");
    rows.add(Row.predicted("1% loss: bandwidth, 1 MiB", lossy.oneWayMbps(LONG_BYTES), "MB/s"));

    listener.starting(1, 2, "all to one");
    for (int nodes : new int[] {8, 128}) {
      Usage used = apart.flood(nodes);
      rows.add(Row.predicted(nodes + " nodes: receive pool", used.poolBytes() / 1024.0, "KiB"));
      rows.add(Row.predicted(nodes + " nodes: refused", (double) used.refusals(), "messages"));
    }
    return new Findings(
        rows,
        List.of(new Plot("Bandwidth of a normal channel, MB/s", Plot.Axis.BYTES, curves)),
        List.of(
            "A reconstruction from the abstract of Ma, He, Meng and Li, J. Comput. Sci. Technol."
                + " 16(6), which gives no figure. Nothing is fitted, and the machine is not the"
                + " DAWNING-3000.",
            "Latency is half a round trip on the system channel. Bandwidth is of one message at a"
                + " time to a normal channel, with both buffers pinned already. The free kernel"
                + " takes no time to trap, check or translate. In the flood, each other node sends"
                + " 8 messages to a rank that starts 1 ms late."));
  }

  private static Plot.Curve measure(String name, BclTraffic traffic, List<Row> rows) {
    Plot.Curve curve =
        Plot.Curve.of(
            name,
            Stream.iterate(256, bytes -> bytes <= LONG_BYTES, bytes -> 4 * bytes).toList(),
            traffic::oneWayMbps);
    rows.add(Row.predicted(name + ": latency, 16 B", traffic.latencyUs(SHORT_BYTES), "µs"));
    rows.add(Row.predicted(name + ": bandwidth, 1 MiB", curve.lastValue(), "MB/s"));
    return curve;
  }
}
