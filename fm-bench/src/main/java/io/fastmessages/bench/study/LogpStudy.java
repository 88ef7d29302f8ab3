package io.fastmessages.bench.study;

import static io.fastmessages.bench.study.LogpProbe.BURSTS;
import static io.fastmessages.bench.study.LogpProbe.LONG_BYTES;
import static io.fastmessages.bench.study.LogpProbe.SHORT_BYTES;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.result.Environment;
import io.fastmessages.bench.study.LogpProbe.Round;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The parameters of the LogP and LogGP models, measured from outside the library. */
final class LogpStudy extends Study {
  private static final String HALF_ROUND_TRIP = "half a round trip";

  LogpStudy() {
    super("logp", "L, o, g and G by microbenchmark");
  }

  @Override
  public boolean takesPlatform() {
    return true;
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 1, "microbenchmarks");
    List<Round> rounds = LogpJob.run(platform);
    // All figures come from one round, since real cores may move between rounds.
    Round round =
        rounds.stream()
            .sorted(Comparator.comparingDouble(Round::roundTripNs))
            .toList()
            .get(rounds.size() / 2);
    Scale scale =
        platform.simulated()
            ? new Scale("µs", 1e3, Row.Use.PREDICTED)
            : new Scale("ns", 1, Row.Use.MEASURED);
    double overheadsNs = round.sendNs() + round.receiveNs();
    double latencyNs = round.roundTripNs() / 2 - overheadsNs;
    double nsPerByte = (round.longGapNs() - round.gapNs()) / (LONG_BYTES - SHORT_BYTES);
    List<Row> rows =
        List.of(
            scale.time("L, latency", latencyNs),
            scale.time("o, mean overhead", overheadsNs / 2),
            scale.time("o of a send", round.sendNs()),
            scale.time("o of a receive", round.receiveNs()),
            scale.time("g, gap", round.gapNs()),
            new Row("G, gap per byte", null, null, nsPerByte, "ns/B", scale.use()),
            besidePaper(scale.time(HALF_ROUND_TRIP, round.roundTripNs() / 2), platform));
    List<String> notes = new ArrayList<>();
    notes.add(setting(platform, rounds.size()));
    notes.add(
        "Messages carry 16 B, or 64 KiB for G, and the handlers read them. o is the time of one"
            + " send into an idle network, or of one extract once the message has arrived. L is"
            + " half a round trip less both. g and G come from saturated streams.");
    if (latencyNs < 0) {
      notes.add(
          "L is negative because the overheads overlap each other or the transfer. On shared"
              + " memory the transfer is the receiver's cache miss, which counts in its o.");
    }
    return new Findings(rows, List.of(signature(round, scale)), notes);
  }

  private static Row besidePaper(Row row, Platform platform) {
    if (!platform.simulated()) {
      return row;
    }
    Gauge gauge = Gauge.on(platform);
    return gauge.published(gauge.curve(Case.LATENCY, List.of(SHORT_BYTES)), List.of()).stream()
        .findFirst()
        .map(paper -> Row.of(row.figure(), paper, row.model()))
        .orElse(row);
  }

  private static String setting(Platform platform, int rounds) {
    String overrides =
        platform.overrides().isEmpty() ? "" : " with " + String.join(", ", platform.overrides());
    if (platform.simulated()) {
      return "Modelled time on " + platform.loadMachine().name() + overrides + ".";
    }
    Environment host = Environment.current();
    return "Wall-clock time on NIC %s%s: of %s rounds, that with the median round trip. %s, %s cores; %s."
        .formatted(platform.nic(), overrides, rounds, host.cpu(), host.cores(), host.jvm());
  }

  /** Short bursts cost the send overhead, and long ones are held back to the gap. */
  private static Plot signature(Round round, Scale scale) {
    List<Plot.Point> points =
        IntStream.range(0, BURSTS.size())
            .mapToObj(i -> new Plot.Point(BURSTS.get(i), scale.of(round.burstNs().get(i))))
            .toList();
    List<Plot.Point> gap =
        List.of(
            new Plot.Point(BURSTS.getFirst(), scale.of(round.gapNs())),
            new Plot.Point(BURSTS.getLast(), scale.of(round.gapNs())));
    return new Plot(
        "Sender's " + scale.unit() + " per message, by messages in a burst",
        Plot.Axis.COUNT,
        List.of(new Plot.Curve("burst", points), new Plot.Curve("g", gap)));
  }

  private record Scale(String unit, double unitNs, Row.Use use) {
    double of(double ns) {
      return ns / unitNs;
    }

    Row time(String figure, double ns) {
      return new Row(figure, null, null, of(ns), unit, use);
    }
  }
}
