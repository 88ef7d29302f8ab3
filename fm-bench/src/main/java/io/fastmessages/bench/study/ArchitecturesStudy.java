package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.result.Fit;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.layers.match.MatchOptions;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Message;
import io.fastmessages.sim.trace.Part;
import io.fastmessages.sim.trace.Stage;
import java.util.ArrayList;
import java.util.List;

/** Every registered interface on one machine, under FM's messages and under MPI. */
final class ArchitecturesStudy extends Study {
  private static final String MACHINE = "pci-1998";
  private static final int SHORT_BYTES = 16;
  private static final List<Integer> SIZES =
      List.of(16, 64, 256, 512, 1 << 10, 2 << 10, 4 << 10, 16 << 10, 64 << 10, 512 << 10);

  /** Where a stage of a message happens. */
  private enum Place {
    SENDING_HOST("sending host"),
    SENDING_CARD("sending bus and card"),
    WIRE("wire"),
    RECEIVING_CARD("receiving card and bus"),
    RECEIVING_HOST("receiving host");

    private final String label;

    Place(String label) {
      this.label = label;
    }

    static Place of(Stage stage, int source) {
      Part part = stage.activity().part();
      if (part == Part.LINK) {
        return WIRE;
      }
      if (part == Part.HOST) {
        return stage.rank() == source ? SENDING_HOST : RECEIVING_HOST;
      }
      return stage.rank() == source ? SENDING_CARD : RECEIVING_CARD;
    }
  }

  ArchitecturesStudy() {
    super(
        "architectures",
        "every interface on the same hardware, raw and under MPI (" + MACHINE + ")");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    List<String> names = Myrinet.interfaces();
    List<Row> rows = new ArrayList<>();
    List<Plot.Curve> raw = new ArrayList<>();
    List<Plot.Curve> underMpi = new ArrayList<>();
    Speaker.Kind mpi = Speaker.Mpi.with(MatchOptions.defaults());
    for (String name : names) {
      listener.starting(raw.size(), names.size(), name);
      Gauge gauge = Gauge.on(MACHINE, platform.seed(), "node.interface=" + name);
      raw.add(Plot.Curve.of(name, measure(gauge, Speaker.Fm::new, name + ", raw: ", rows)));
      underMpi.add(Plot.Curve.of(name, measure(gauge, mpi, name + ", MPI: ", rows)));
    }
    return new Findings(
        rows,
        List.of(
            new Plot("One-way bandwidth, raw, MB/s", Plot.Axis.BYTES, raw),
            new Plot("One-way bandwidth under MPI, MB/s", Plot.Axis.BYTES, underMpi)),
        List.of(
            "Raw is FM's messages carried by each interface, and MPI is blocking sends and receives"
                + " on those. In both, the payload ends in the program's array. The studies unet,"
                + " via and bcl measure the native calls. No paper compares these systems on one"
                + " machine, and the kernel path's costs are assumed.",
            "Latency is half the mean of 100 round trips of 16 B. Its stages are those of one such"
                + " message in a trace, from the send call to the end of the handler, so their sum"
                + " can differ from the mean. r∞ and n½ are read from streams of 16 B to 512 KiB."
                + " Overhead is the time that one 16 B message takes from a program that otherwise"
                + " computes, interrupts included.",
            "The model charges MPI for its headers, messages and copies, but not for its own"
                + " instructions."));
  }

  /** Adds the rows of one interface under one layer, and returns its bandwidth curve. */
  private static List<Measurement> measure(
      Gauge gauge, Speaker.Kind layer, String prefix, List<Row> rows) {
    var dialogue = new Dialogue(gauge.platform(), layer);
    rows.add(Row.predicted(prefix + "latency", dialogue.latencyUs(SHORT_BYTES), "µs"));
    Message message = dialogue.traced(SHORT_BYTES);
    for (Place place : Place.values()) {
      long ps =
          message.stages().stream()
              .filter(stage -> Place.of(stage, message.source()) == place)
              .mapToLong(Stage::durationPs)
              .sum();
      rows.add(Row.predicted(prefix + "stage, " + place.label, ps / 1e6, "µs"));
    }
    List<Measurement> curve =
        SIZES.parallelStream()
            .map(
                bytes ->
                    gauge.result(Case.ONE_WAY, bytes, 1e3 * bytes / dialogue.oneWayMbps(bytes)))
            .toList();
    Fit fit = Gauge.fit(curve);
    rows.add(Row.predicted(prefix + "r∞", fit.rInfinityMbps(), "MB/s"));
    if (fit.nHalfBytes() != null) {
      rows.add(Row.predicted(prefix + "n½", fit.nHalfBytes(), "B"));
    }
    Dialogue.Overhead overhead = dialogue.overhead(SHORT_BYTES);
    rows.add(Row.predicted(prefix + "overhead of a send", overhead.sendUs(), "µs"));
    rows.add(Row.predicted(prefix + "overhead of a receive", overhead.receiveUs(), "µs"));
    return curve;
  }
}
