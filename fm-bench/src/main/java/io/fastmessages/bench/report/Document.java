package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.Units.number;
import static io.fastmessages.bench.report.Units.percent;

import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.page.ReportPage.Card;
import io.fastmessages.bench.result.Fit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables and notes, written once, which become both lines of text and the cards of a page. */
final class Document {
  private final StringBuilder text = new StringBuilder();
  private final List<Card> cards = new ArrayList<>();

  /** Starts a card, which has no heading in the text. */
  void card(String heading) {
    cards.add(new Card(heading, new ArrayList<>(), new ArrayList<>()));
  }

  void heading(String heading) {
    card(heading);
    text("\n" + heading + "\n");
  }

  /** Adds the current card's one table. */
  void table(Table<?> table) {
    cards.getLast().columns().addAll(table.columns());
    text.append(table);
  }

  void line(String line) {
    pageNote(line.strip());
    text(line + "\n");
  }

  /** Adds to the page alone. */
  void pageNote(String note) {
    cards.getLast().notes().add(note);
  }

  /** Adds to the text alone. */
  void text(String more) {
    text.append(more);
  }

  /** Adds r∞ and n½ of every curve that has them. */
  void fits(List<Plots.Run> runs) {
    record Row(String name, Fit fit) {}
    List<Row> rows = new ArrayList<>();
    for (Plots.Run run : runs) {
      run.report().fits().forEach(fit -> rows.add(new Row(run.name(fit.contender()), fit)));
    }
    if (rows.isEmpty()) {
      return;
    }
    card("Peak bandwidth r∞, and the size n½ that reaches half of it");
    text("\n");
    table(
        new Table<>(rows)
            .left("", Row::name)
            .right(
                "r∞",
                row ->
                    (row.fit.levelled() ? "" : "over ") + number(row.fit.rInfinityMbps()) + " MB/s")
            .right(
                "n½",
                row ->
                    row.fit.nHalfBytes() == null
                        ? "out of range"
                        : number(row.fit.nHalfBytes()) + " B")
            .right("rms error of the fit", row -> percent(row.fit.rmsError()))
            .right("worst", row -> percent(row.fit.worstError())));
    if (!rows.stream().allMatch(row -> row.fit.levelled())) {
      line("The curve may still be rising: add larger sizes for a sound r∞ and n½.");
    }
  }

  /** Adds the trials that failed, so that no gap in a table goes unexplained. */
  void failures(@Nullable List<String> failures) {
    if (failures != null) {
      heading("Failed, and not tried at larger sizes");
      failures.forEach(this::line);
    }
  }

  /** Adds, to the page alone, how and on what the runs were made. */
  void method(List<Plots.Run> runs) {
    cards.add(
        new Card(
            "Method and machine", Setup.table(runs, Setup.ITEMS).columns(), List.of(Setup.METHOD)));
  }

  ReportPage toPage(String title, String subtitle, List<Plot> plots) {
    return new ReportPage(title, subtitle, List.of(new ReportPage.Chapter("", plots, cards)));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
