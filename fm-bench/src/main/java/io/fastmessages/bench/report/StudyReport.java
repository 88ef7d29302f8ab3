package io.fastmessages.bench.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.result.Environment;
import io.fastmessages.bench.result.Json;
import io.fastmessages.bench.study.Findings;
import io.fastmessages.bench.study.Row;
import io.fastmessages.bench.study.Study;
import java.util.List;

/** What a study found, for the terminal, as a page or as JSON. */
public record StudyReport(Study study, Findings findings) {
  private static final int WIDTH = 100;

  /** Returns the table, the figures and the notes as lines of text. */
  public String toText() {
    var text = new StringBuilder(heading() + "\n\n").append(table());
    findings.plots().forEach(plot -> text.append(Chart.of(plot)));
    findings.notes().forEach(note -> text.append('\n').append(wrap(note)));
    return text.toString();
  }

  /** Returns a page with a chapter for each report. */
  public static ReportPage toPage(List<StudyReport> reports, long seed) {
    List<String> names = reports.stream().map(report -> report.study.name()).toList();
    return new ReportPage(
        (names.size() == 1 ? "Study: " : "Studies: ") + String.join(", ", names),
        reports.stream().anyMatch(StudyReport::wallClock)
            ? "Wall-clock time on " + Setup.computer(Environment.current())
            : "Published experiments repeated on the simulator, in modelled time, with seed "
                + seed,
        reports.stream().map(StudyReport::chapter).toList());
  }

  private ReportPage.Chapter chapter() {
    return new ReportPage.Chapter(
        heading(),
        findings.plots(),
        List.of(
            new ReportPage.Card(
                "Figures", table().columns(), wallClock() ? List.of() : List.of(Setup.MARKS)),
            new ReportPage.Card("Method and sources", List.of(), findings.notes())));
  }

  private String heading() {
    return study.name() + ": " + study.title();
  }

  private boolean wallClock() {
    return findings.rows().stream().allMatch(row -> row.use() == Row.Use.MEASURED);
  }

  private Table<Row> table() {
    return new Table<>(findings.rows())
        .left("", Row::figure)
        .right("published", row -> Units.published(row.published(), row.publishedUpTo()))
        .right(wallClock() ? "wall clock" : "model", StudyReport::model)
        .left("", Row::unit)
        .right(
            "difference",
            row -> Units.difference(row.model(), row.published(), row.publishedUpTo()))
        .left("", row -> row.use().toString());
  }

  /** A count is printed as one. */
  private static String model(Row row) {
    return row.model() == Math.rint(row.model())
        ? Units.fixed(row.model(), 0)
        : Units.number(row.model());
  }

  private static String wrap(String paragraph) {
    return paragraph.replaceAll("(.{1," + WIDTH + "})(?: |$)", "$1\n");
  }

  /** Returns the rows of all the reports as one indented JSON array. */
  public static String toJson(List<StudyReport> reports) {
    var array = new JsonArray();
    for (StudyReport report : reports) {
      for (Row row : report.findings.rows()) {
        var object = new JsonObject();
        object.addProperty("study", report.study.name());
        object.addProperty("figure", row.figure());
        object.addProperty("published", row.published());
        if (row.publishedUpTo() != null) {
          object.addProperty("published_up_to", row.publishedUpTo());
        }
        object.addProperty("model", row.model());
        object.addProperty("unit", row.unit());
        object.addProperty("use", row.use().toString());
        array.add(object);
      }
    }
    return Json.COMPACT.newBuilder().serializeNulls().setPrettyPrinting().create().toJson(array)
        + "\n";
  }
}
