package io.fastmessages.bench.report;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Two saved runs side by side, as text or as a page. */
public final class CompareReport {
  /** Modelled times that differ by less than this share would print as no change. */
  private static final double SAME = 0.0005;

  private final Plots.Run a;
  private final Plots.Run b;
  private final List<Plots.Run> runs;
  private final String names;
  private final boolean oneClock;

  /** Compares run B with run A. The names say where they came from. */
  public CompareReport(String nameOfA, Report a, String nameOfB, Report b) {
    this.a = new Plots.Run("A", a);
    this.b = new Plots.Run("B", b);
    runs = List.of(this.a, this.b);
    names = "A is " + nameOfA + "; B is " + nameOfB;
    oneClock = a.clock().equals(b.clock());
  }

  /** Returns the comparison as lines of text. */
  public String toText() {
    return names + "\n" + document();
  }

  /** Returns the comparison as a page. Runs on different clocks get charts of their own. */
  public ReportPage toPage() {
    List<Plot> plots = new ArrayList<>(Plots.all(oneClock ? runs : List.of(a)));
    if (!oneClock) {
      plots.addAll(Plots.all(List.of(b)));
    }
    Document document = document();
    document.method(runs);
    return document.toPage("Two runs compared", names, plots);
  }

  private Document document() {
    var document = new Document();
    List<Setup.Item> differences =
        Setup.ITEMS.stream()
            .filter(item -> !item.equals(Setup.DATE) && item.differs(runs))
            .toList();
    document.heading("Differences in set-up");
    if (differences.isEmpty()) {
      document.line("None: the same clock, machine, settings and placement sought.");
    } else {
      document.table(Setup.table(runs, differences));
    }
    Map<String, Integer> verdicts = new TreeMap<>();
    for (Case kind : Case.values()) {
      List<SideBySide.Row> rows = SideBySide.rows(runs, kind);
      if (!rows.isEmpty()) {
        document.heading(Plots.name(kind));
        document.table(
            SideBySide.table(runs, rows, run -> heading(run, kind))
                .right("change", this::change)
                .left("B is", this::verdict));
        rows.forEach(row -> verdicts.merge(verdict(row), 1, Integer::sum));
      }
    }
    if (oneClock) {
      document.fits(runs);
    }
    conclude(document, verdicts);
    return document;
  }

  private void conclude(Document document, Map<String, Integer> verdicts) {
    document.heading("In all");
    if (!oneClock) {
      document.line(
          "One run is in modelled time and the other on the wall clock: they have no ratio.");
      return;
    }
    document.line(
        verdicts.entrySet().stream()
            .map(count -> count.getKey() + ": " + count.getValue())
            .collect(Collectors.joining("; ", "Results of B that are ", ".")));
    document.line(
        Setup.simulated(a.report())
            ? "Modelled time has no noise."
            : "±: half the range of the samples. A change no larger than both together is within"
                + " noise.");
    if (verdicts.containsKey("placed otherwise")) {
      document.line(
          "placed otherwise: the cores lay at another distance, which changes times by itself.");
    }
  }

  private String heading(Plots.Run run, Case kind) {
    String clock = Setup.simulated(run.report()) ? " modelled" : " wall-clock";
    return run.label() + (oneClock ? "" : clock) + " " + Plots.unit(run.report(), kind);
  }

  private String change(SideBySide.Row row) {
    Measurement before = row.results().get(a.label());
    Measurement after = row.results().get(b.label());
    if (!oneClock || before == null || after == null || !row.likePlacement()) {
      return "";
    }
    double time = after.ns() / before.ns();
    return Units.change(after.kind().streams() ? 1 / time : time);
  }

  private String verdict(SideBySide.Row row) {
    Measurement before = row.results().get(a.label());
    Measurement after = row.results().get(b.label());
    if (!oneClock) {
      return "";
    }
    if (before == null || after == null) {
      return before == null ? "new" : "missing";
    }
    if (!row.likePlacement()) {
      return "placed otherwise";
    }
    double gapNs = Math.abs(after.ns() - before.ns());
    if (Setup.simulated(a.report())) {
      if (gapNs < SAME * before.ns()) {
        return "the same";
      }
    } else if (before.samplesNs().size() < 2 || after.samplesNs().size() < 2) {
      return "of unknown noise";
    } else if (gapNs <= before.spread() * before.ns() + after.spread() * after.ns()) {
      return "within noise";
    }
    return after.ns() < before.ns() ? "faster" : "slower";
  }
}
