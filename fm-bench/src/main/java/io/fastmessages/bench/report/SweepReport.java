package io.fastmessages.bench.report;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.util.List;

/** A sweep for people, as text or as a page: a column and a curve for each value. */
public final class SweepReport {
  private SweepReport() {}

  /** Returns the sweep as lines of text. */
  public static String of(Sweep sweep) {
    return title(sweep) + "\n" + summary(sweep) + "\n" + document(sweep);
  }

  /** Returns the sweep as a page. */
  public static ReportPage page(Sweep sweep) {
    List<Plots.Run> runs = runs(sweep);
    Document document = document(sweep);
    document.method(runs);
    return document.toPage(title(sweep), summary(sweep), Plots.all(runs));
  }

  private static List<Plots.Run> runs(Sweep sweep) {
    return sweep.runs().stream().map(step -> new Plots.Run(step.value(), step.run())).toList();
  }

  private static String title(Sweep sweep) {
    String subject = Setup.subject(sweep.runs().getFirst().run());
    return sweep.key().equals("machine")
        ? "Sweep of simulated machines"
        : "Sweep of " + sweep.key() + " on " + subject;
  }

  private static String summary(Sweep sweep) {
    return Setup.summary(sweep.runs().getFirst().run());
  }

  private static Document document(Sweep sweep) {
    List<Plots.Run> runs = runs(sweep);
    Report first = runs.getFirst().report();
    var document = new Document();
    for (Case kind : Case.values()) {
      List<SideBySide.Row> rows = SideBySide.rows(runs, kind);
      if (!rows.isEmpty()) {
        document.heading(Plots.name(kind) + ", " + Plots.unit(first, kind));
        document.table(
            SideBySide.table(runs, rows, Plots.Run::label)
                .left("", row -> row.likePlacement() ? "" : "other placement"));
      }
    }
    document.text(Chart.of(Plots.of(runs, Case.LATENCY)) + Chart.of(Plots.of(runs, Case.ONE_WAY)));
    document.fits(runs);
    if (runs.stream().map(run -> Setup.handlers(run.report())).distinct().count() > 1) {
      document.line(
          "The runs' handlers differ, as in their machines' papers; --handler picks one.");
    }
    document.failures(sweep.failures());
    return document;
  }
}
