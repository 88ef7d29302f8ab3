package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.layers.am.ActiveMessages;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.Topology;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Active Messages beside AM-II's published figures, and by distance on a 2-D mesh. */
final class AmStudy extends Study {
  private static final List<String> MACHINES = List.of("sparc-1995", Cluster.MACHINE);
  private static final List<Integer> SIZES = List.of(16, 64, 256, 1024, 4096, 16_384, 65_536);
  private static final int LONG = SIZES.getLast();
  private static final int ROUND_TRIPS = 50;
  private static final int SIDE = 8;
  private static final int ECHO = 0;
  private static final int STORE = 1;
  private static final int STOP = 2;

  AmStudy() {
    super("am", "Active Messages beside AM-II, and by distance on a 2-D mesh");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    List<Row> rows = new ArrayList<>();
    List<Plot.Curve> bandwidths = new ArrayList<>();
    for (String name : MACHINES) {
      listener.starting(bandwidths.size(), MACHINES.size() + 1, name);
      Gauge raw = Gauge.on(name, platform.seed());
      Platform pair = raw.platform();
      Plot.Curve curve = Plot.Curve.of(name, SIZES, bytes -> mbps(pair.create(2), bytes));
      bandwidths.add(curve);
      rows.add(
          Row.predicted(name + ": round trip", roundTripUs(pair.create(2), 1), "µs").beside(42));
      rows.add(Row.predicted(name + ": raw FM's round trip", 2 * raw.latencyUs(16), "µs"));
      rows.add(Row.predicted(name + ": bandwidth, 64 KiB", curve.lastValue(), "MB/s").beside(31));
    }
    listener.starting(MACHINES.size(), MACHINES.size() + 1, "mesh");
    List<Plot.Point> byDistance = onMesh(platform.seed(), rows);
    return new Findings(
        rows,
        List.of(
            new Plot("Bandwidth of long requests, MB/s", Plot.Axis.BYTES, bandwidths),
            new Plot(
                "Round trip on the mesh, µs, by switches passed",
                Plot.Axis.COUNT,
                List.of(new Plot.Curve(Cluster.MACHINE, byDistance)))),
        List.of(
            "Published: AM-II on Myrinet, from Berkeley's report of 1998. No machine here models"
                + " its hosts or its control program and nothing was adjusted to meet it, so its"
                + " figures stand beside both an older machine and one of its own year.",
            "A round trip is a short request and its short reply. It takes longer than raw FM's"
                + " with the same 16 bytes because the handler's id and the tag travel too."
                + " Bandwidth is that of long requests, copied into the segment and all answered.",
            "The mesh has 8 by 8 switches with one host on each, and is otherwise idle. Switches"
                + " pass a packet on as soon as its head has come, so each adds a fixed time."));
  }

  private static List<Plot.Point> onMesh(long seed, List<Row> rows) {
    Machine machine = Cluster.USUAL;
    Topology mesh =
        Topology.of(
            "mesh:" + SIDE + "x" + SIDE, SIDE * SIDE, machine.integer("switch.ports"), seed);
    Cluster cluster = new Cluster(machine, mesh, seed);
    List<Plot.Point> points = new ArrayList<>();
    for (int rank : List.of(1, 3, SIDE - 1, 4 * SIDE - 1, SIDE * SIDE - 1)) {
      int switches = mesh.route(0, rank).size();
      double us = roundTripUs(cluster.create(), rank);
      points.add(new Plot.Point(switches, us));
      rows.add(Row.predicted("mesh: round trip through " + switches + " switches", us, "µs"));
    }
    return points;
  }

  private static double roundTripUs(Network network, int server) {
    Consumer<ActiveMessages> roundTrip =
        am -> {
          am.to(server).request(ECHO, 1, 2);
          am.flush();
        };
    return timeNs(network, server, ROUND_TRIPS, roundTrip) / 1e3;
  }

  private static double mbps(Network network, int bytes) {
    MemorySegment data = MemorySegment.ofArray(new byte[bytes]);
    int count = Math.clamp((1 << 20) / bytes, 16, 400);
    return 1e3
        * bytes
        / timeNs(network, 1, count, am -> am.to(1).requestLong(STORE, 0, 0, data, 0, bytes, 0));
  }

  /** Returns the mean time of rank 0's steps, until the last is answered. */
  private static double timeNs(
      Network network, int server, int steps, Consumer<ActiveMessages> step) {
    long[] elapsedNs = {0};
    try (network) {
      network.run(
          fm -> {
            if (fm.rank() == server) {
              serve(fm);
            } else if (fm.rank() == 0) {
              ActiveMessages am = ActiveMessages.of(fm);
              am.onReply(ECHO, _ -> {});
              long startNs = fm.nanoTime();
              for (int i = 0; i < steps; i++) {
                step.accept(am);
              }
              am.flush();
              elapsedNs[0] = fm.nanoTime() - startNs;
              am.to(server).request(STOP, 0, 0);
            }
          });
    }
    return (double) elapsedNs[0] / steps;
  }

  private static void serve(Endpoint fm) {
    ActiveMessages am = ActiveMessages.of(fm);
    boolean[] stopped = {false};
    am.setSegment(MemorySegment.ofArray(new byte[LONG]));
    am.onRequest(ECHO, request -> request.reply(ECHO, request.first(), request.second()));
    am.onRequest(STORE, _ -> {});
    am.onRequest(STOP, _ -> stopped[0] = true);
    am.await(() -> stopped[0]);
  }
}
