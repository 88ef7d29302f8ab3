package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.layers.putget.PutGet;
import io.fastmessages.layers.putget.Region;
import io.fastmessages.sim.Topology;
import java.util.List;
import java.util.function.Consumer;

/** Put/get on FM 2.x: what a remote read costs, and how much of FM's bandwidth is left. */
final class PutGetStudy extends Study {
  private static final int LONG = 64 << 10;
  private static final List<Integer> SIZES = List.of(16, 64, 256, 1 << 10, 4 << 10, 16 << 10, LONG);
  private static final int ROUND_TRIPS = 20;

  PutGetStudy() {
    super("putget", "Put and get on FM (" + Cluster.MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 1, Cluster.MACHINE);
    var fm = new Gauge(Gauge.on(Cluster.MACHINE, platform.seed()).platform(), Reception.STREAM);
    var pair =
        new Cluster(
            Cluster.USUAL,
            Topology.of(Topology.AUTO, 2, Cluster.USUAL.integer("switch.ports"), platform.seed()),
            platform.seed());
    Plot.Curve raw = Plot.Curve.of("raw FM", SIZES, fm::oneWayMbps);
    Plot.Curve puts = Plot.Curve.of("put", SIZES, bytes -> mbps(pair, bytes, true));
    Plot.Curve gets = Plot.Curve.of("get", SIZES, bytes -> mbps(pair, bytes, false));
    byte[] word = new byte[Long.BYTES];
    return new Findings(
        List.of(
            latency("get, 8 B", pair, far -> far.get(1, 0, word, 0, word.length)).beside(26),
            latency("blocking put, 8 B", pair, far -> far.put(1, 0, word, 0, word.length)),
            latency("fetch-and-add", pair, far -> far.fetchAndAdd(1, 0, 1)),
            Row.predicted("raw FM's round trip, 16 B", 2 * fm.latencyUs(16), "µs"),
            bandwidth(puts).beside(67),
            bandwidth(gets),
            bandwidth(raw)),
        List.of(new Plot("Bandwidth, MB/s", Plot.Axis.BYTES, List.of(raw, puts, gets))),
        List.of(
            "Published: 67 MB/s and a remote read from 26 µs are from Giannini and Chien, HPDC'98."
                + " The protocol here is a reconstruction, and the machine is fitted to raw FM"
                + " alone.",
            "Latency is the whole time of a blocking call. Bandwidth is that of a stream of"
                + " split-phase calls, up to the end of the fence after them.",
            "The model charges the layer for its headers, messages and copies, but not for its own"
                + " instructions. So a long put keeps nearly all of the 90 MB/s to which the"
                + " machine is fitted, which is more than the published layer reached."));
  }

  private static Row latency(String figure, Cluster pair, Consumer<Region<byte[]>> call) {
    return Row.predicted(figure, usPerCall(pair, ROUND_TRIPS, call), "µs");
  }

  private static Row bandwidth(Plot.Curve curve) {
    return Row.predicted(curve.name() + " bandwidth, 64 KiB", curve.lastValue(), "MB/s");
  }

  private static double mbps(Cluster pair, int bytes, boolean put) {
    byte[] buffer = new byte[bytes];
    Consumer<Region<byte[]>> call =
        put
            ? far -> far.startPut(1, 0, buffer, 0, bytes)
            : far -> far.startGet(1, 0, buffer, 0, bytes);
    return bytes / usPerCall(pair, Math.min((2 << 20) / bytes, 500), call);
  }

  private static double usPerCall(Cluster pair, int calls, Consumer<Region<byte[]>> call) {
    long[] elapsedNs = new long[1];
    try (Network network = pair.create()) {
      network.run(
          (Endpoint fm) -> {
            PutGet layer = PutGet.of(fm);
            Region<byte[]> region = layer.register(new byte[LONG]);
            if (fm.rank() == 0) {
              region.getLong(1, 0); // Rank 1 has now gone on to its barrier.
              long startNs = fm.nanoTime();
              for (int made = 0; made < calls; made++) {
                call.accept(region);
              }
              layer.fence();
              elapsedNs[0] = fm.nanoTime() - startNs;
            }
            layer.barrier();
          });
    }
    return elapsedNs[0] / 1e3 / calls;
  }
}
