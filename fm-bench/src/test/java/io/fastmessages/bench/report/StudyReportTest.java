package io.fastmessages.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.study.Findings;
import io.fastmessages.bench.study.Row;
import io.fastmessages.bench.study.Studies;
import java.util.List;
import org.junit.jupiter.api.Test;

class StudyReportTest {
  private static StudyReport report(List<Row> rows, List<Plot> plots, String... notes) {
    return new StudyReport(Studies.named("fm1"), new Findings(rows, plots, List.of(notes)));
  }

  @Test
  void setsTheModelBesideAFigureARangeOrABound() {
    List<Row> rows =
        List.of(
            Row.fitted("host", 0.54, 0.567, "µs"),
            new Row("latency", 5.0, 17.0, 18.5, "µs", Row.Use.PREDICTED),
            Row.predicted("ratio", 1.25, "x").besideAtMost(1.5),
            Row.predicted("size", 96, "B"));

    assertThat(report(rows, List.of()).toText())
        .endsWith(
            """
                         published  model      difference
              host            0.54  0.567  µs       +5.0%  fitted
              latency      5 to 17   18.5  µs     outside  predicted
              ratio    at most 1.5   1.25  x       within  predicted
              size                     96  B               predicted
            """);
  }

  @Test
  void jsonHasEveryKeyEvenWhereNothingIsPublished() {
    StudyReport report = report(List.of(Row.predicted("n½", 96, "B")), List.of());

    assertThat(StudyReport.toJson(List.of(report)))
        .isEqualToIgnoringWhitespace(
            """
            [{"study": "fm1", "figure": "n½", "published": null, "model": 96.0, "unit": "B",
              "use": "predicted"}]
            """);
  }

  @Test
  void drawsCountsWithoutAUnitAndWrapsNotes() {
    var points = List.of(new Plot.Point(2, -1), new Plot.Point(64, 2), new Plot.Point(1024, 3));
    var plot = new Plot("By nodes", Plot.Axis.COUNT, List.of(new Plot.Curve("time", points)));
    String note = "word ".repeat(50) + "end.";

    String text = report(List.of(Row.predicted("a", 1, "B")), List.of(plot), note).toText();

    assertThat(text).contains("By nodes   * time", " 512\n").doesNotContain("KiB");
    assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    assertThat(text.replace('\n', ' ')).contains(note);
  }
}
