package io.fastmessages.bench.report;

import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.result.Json;
import io.fastmessages.bench.run.Explanation;
import io.fastmessages.sim.trace.Message;
import io.fastmessages.sim.trace.StageTotal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stage table of one message, as text or JSON. */
public final class ExplanationReport {
  /** The version of the JSON form. */
  public static final int FORMAT = 1;

  private ExplanationReport() {}

  private record Row(
      String rank, String part, String stage, String work, String waiting, long ns) {}

  /** Returns the table, whose printed rows add up to its printed totals. */
  public static String text(Explanation explained) {
    Message message = explained.message();
    long totalNs = Units.nanos(message.latencyPs());
    var table =
        new Table<>(rows(message))
            .right("rank", Row::rank)
            .left("part", Row::part)
            .left("stage", Row::stage)
            .right("work us", Row::work)
            .right("wait us", Row::waiting)
            .right("share", row -> Units.percent(totalNs == 0 ? null : 1.0 * row.ns() / totalNs));
    return heading(explained)
        + "\n\n"
        + table
        + "\nLatency: %s us of simulated time, from the call of send to the end of the handler.\n"
            .formatted(micros(totalNs))
        + comparison(explained, totalNs);
  }

  private static String heading(Explanation explained) {
    Message message = explained.message();
    Platform platform = explained.platform();
    List<String> setting = new ArrayList<>(List.of(platform.machine()));
    setting.addAll(platform.overrides());
    if (platform.chosenTopology() != null) {
      setting.add(platform.topology());
    }
    return "%s in %s from rank %s to rank %s of %s (%s, handler: %s)"
        .formatted(
            Units.size((int) message.bytes()),
            message.packets() == 1 ? "1 packet" : message.packets() + " packets",
            message.source(),
            message.destination(),
            explained.ranks(),
            String.join(", ", setting),
            explained.reception());
  }

  private static List<Row> rows(Message message) {
    List<Row> rows = new ArrayList<>();
    long elapsedPs = 0;
    long waitingNs = 0;
    for (StageTotal stage : message.summary()) {
      // Rounding the running total, and not each row, keeps the sum exact.
      long ns = Units.nanos(elapsedPs + stage.durationPs()) - Units.nanos(elapsedPs);
      elapsedPs += stage.durationPs();
      boolean waiting = stage.activity().waiting();
      waitingNs += waiting ? ns : 0;
      rows.add(
          new Row(
              Integer.toString(stage.rank()),
              stage.activity().part().label(),
              stage.activity().name() + (stage.count() > 1 ? " (x" + stage.count() + ")" : ""),
              waiting ? "" : micros(ns),
              waiting ? micros(ns) : "",
              ns));
    }
    long totalNs = Units.nanos(elapsedPs);
    rows.add(new Row("", "", "total", micros(totalNs - waitingNs), micros(waitingNs), totalNs));
    return rows;
  }

  private static String comparison(Explanation explained, long totalNs) {
    Long benchPs = explained.benchPs();
    if (benchPs == null) {
      return "fm bench has no latency to compare: its longer ping-pong on two ranks fails here.\n";
    }
    long benchNs = Units.nanos(benchPs);
    if (benchNs == totalNs) {
      return "fm bench measures the same.\n";
    }
    Message message = explained.message();
    String reason =
        explained.ranks() > 2
            ? "between ranks 0 and 1 of two, whose route may differ"
            : message.resends() > 0
                ? "as the mean of many messages, and this one met a resend"
                : "a mean of many messages, which meet polls at different moments";
    return "fm bench measures %s us, %s.\n".formatted(micros(benchNs), reason);
  }

  private static String micros(long nanos) {
    return Units.fixed(nanos / 1e3, 3);
  }

  private record JsonStage(
      int rank, String part, String stage, boolean waiting, int count, long durationPs) {}

  private record Document(
      int format,
      Platform platform,
      int ranks,
      int from,
      int to,
      long bytes,
      int packets,
      int resends,
      Reception handler,
      long latencyPs,
      long waitingPs,
      @Nullable Long benchLatencyPs,
      List<JsonStage> stages) {}

  /** Returns one line of JSON, with times in whole picoseconds. */
  public static String json(Explanation explained) {
    Message message = explained.message();
    List<JsonStage> stages =
        message.summary().stream()
            .map(
                row ->
                    new JsonStage(
                        row.rank(),
                        row.activity().part().label(),
                        row.activity().name(),
                        row.activity().waiting(),
                        row.count(),
                        row.durationPs()))
            .toList();
    return Json.COMPACT.toJson(
        new Document(
            FORMAT,
            explained.platform(),
            explained.ranks(),
            message.source(),
            message.destination(),
            message.bytes(),
            message.packets(),
            message.resends(),
            explained.reception(),
            message.latencyPs(),
            message.waitingPs(),
            explained.benchPs(),
            stages));
  }
}
