package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.Units.number;
import static io.fastmessages.bench.report.Units.size;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.result.Comparison;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run for people, as text or as a page: tables, charts, r∞ and n½, and the published figures. */
public final class RunReport {
  private final Report report;
  private final Document document = new Document();

  private RunReport(Report report) {
    this.report = report;
  }

  /** Returns the report as lines of text. */
  public static String of(Report report) {
    return document(report).toString();
  }

  /** Returns the report as a page, which has a chart for every case. */
  public static ReportPage page(Report report) {
    List<Plots.Run> runs = List.of(new Plots.Run("", report));
    Document document = document(report);
    document.method(runs);
    return document.toPage(
        "Benchmark of " + Setup.subject(report), Setup.summary(report), Plots.all(runs));
  }

  private static Document document(Report report) {
    var run = new RunReport(report);
    if (report.nic() == Platform.Nic.SIM) {
      run.modelled();
    } else {
      run.wallClock();
    }
    List<Plots.Run> runs = List.of(new Plots.Run("", report));
    run.document.text(Chart.of(Plots.of(runs, Case.ONE_WAY)));
    run.document.fits(runs);
    run.published();
    run.document.failures(report.failures());
    return run.document;
  }

  private void line(String line) {
    document.line(line);
  }

  private String overrides() {
    return report.overrides().isEmpty() ? "" : " with " + String.join(", ", report.overrides());
  }

  private void modelled() {
    document.card("Results");
    line("Fast Messages on the simulated " + report.machine() + overrides() + " (NIC sim)");
    if (report.topology() != null) {
      line("Ranks 0 and 1 of the topology " + report.topology());
    }
    line("Modelled time; MB is 10^6 bytes. " + handlers());
    document.text("\n");
    List<Integer> sizes = report.results().stream().map(Measurement::bytes).distinct().toList();
    document.table(
        new Table<>(sizes)
            .right("size", Units::size)
            .right("latency µs", cell(Case.LATENCY, result -> result.ns() / 1e3))
            .right("p99 µs", cell(Case.LATENCY, result -> scaled(result.p99Ns(), 1e3)))
            .right("one-way MB/s", cell(Case.ONE_WAY, Measurement::mbps))
            .right("messages/s", cell(Case.ONE_WAY, Measurement::messagesPerSecond))
            .right("two-way MB/s", cell(Case.TWO_WAY, Measurement::mbps)));
    report.results().stream()
        .min(Comparator.comparingDouble(RunReport::simulationCostNs))
        .ifPresent(
            result ->
                line(
                    "\nJMH's own score is the cost of simulating: from "
                        + number(simulationCostNs(result) / 1e3)
                        + " µs of wall-clock time a message."));
  }

  private static double simulationCostNs(Measurement result) {
    return Objects.requireNonNull(result.simulationCostNs());
  }

  private Function<Integer, String> cell(Case kind, Function<Measurement, @Nullable Double> value) {
    return bytes -> {
      Measurement result = ours(kind, bytes);
      return result == null ? "" : number(value.apply(result));
    };
  }

  private @Nullable Measurement ours(Case kind, int bytes) {
    return report.curve(Contender.FM, kind).stream()
        .filter(result -> result.bytes() == bytes)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable Double scaled(@Nullable Double value, double unit) {
    return value == null ? null : value / unit;
  }

  private String handlers() {
    String used = Setup.handlers(report);
    return used.isEmpty() ? "" : "Handler: " + used + ".";
  }

  private void wallClock() {
    document.card("What was measured");
    line("Two ranks on NIC " + report.nic() + overrides());
    line(Setup.computer(report.environment()));
    line(
        ("Wall-clock medians, payload copied in and out; MB is 10^6 bytes. " + handlers()).strip());
    for (Case kind : Case.values()) {
      List<Measurement> results =
          report.results().stream().filter(result -> result.kind() == kind).toList();
      if (!results.isEmpty()) {
        document.heading(Plots.name(kind));
        document.table(CaseTable.of(kind, results));
      }
    }
    document.card("Reading the tables");
    line("\nline ns: a bare cache line's one-way time between the same two ranks.");
    if (report.nic() == Platform.Nic.NET) {
      line("The ranks are processes on this host, and their messages go over loopback.");
      if (report.contenders().contains(Contender.FM_TLS)) {
        line("fm-tls: fm with encryption=always. The rivals do not encrypt.");
      }
      if (report.contenders().contains(Contender.AERON)) {
        line("aeron: over UDP.");
      }
    }
    if (report.contenders().contains(Contender.BARE)) {
      line(
          "bare: no rival but a yardstick, a ring with the same copies and no dispatch or checks.");
    }
    if (report.contenders().stream().anyMatch(Contender::ourMpi)) {
      line("fm-ompi, fm-mpj: our MPI's two dialects, with arrays; -direct: with direct buffers.");
      line("vs: how many times as fast as that rival. of fm: the share of raw FM's bandwidth.");
    }
    Objects.requireNonNullElse(report.notes(), List.<String>of()).forEach(this::line);
    int dropped = report.results().stream().mapToInt(Measurement::samplesDropped).sum();
    if (dropped > 0) {
      line("Left out: " + dropped + " sample(s) taken while the cores were placed otherwise.");
    }
    if (report.placed().size()
        < report.results().stream().filter(Measurement::likePlacement).count()) {
      line("The cores would not stay in one placement: compare only rows of like line ns.");
    }
    if (!report.results().stream().allMatch(Measurement::likePlacement)) {
      line("! The cores were never placed as for the other rows, so this row has no ratio.");
    }
  }

  private void published() {
    if (report.published().isEmpty()) {
      return;
    }
    document.heading("Beside " + report.published().getFirst().source());
    document.table(
        new Table<>(report.published())
            .left("", row -> row.figure() + (row.bytes() == null ? "" : ", " + size(row.bytes())))
            .right(
                "published",
                row -> Units.published(row.published(), row.publishedUpTo()) + " " + row.unit())
            .right("model", row -> number(row.model()) + " " + row.unit())
            .right(
                "difference",
                row -> Units.difference(row.model(), row.published(), row.publishedUpTo()))
            .left("", Comparison::use));
    if (report.published().stream().anyMatch(row -> row.unit().equals("MB/s"))) {
      line("The paper's MB may be 2^20 bytes, which is 4.9% more.");
    }
    document.pageNote(Setup.MARKS);
  }
}
