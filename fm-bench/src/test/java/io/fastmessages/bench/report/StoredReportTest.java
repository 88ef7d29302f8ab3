package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.SavedRuns.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonParser;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads results as a user saved them in format 1, which every later release must open. */
class StoredReportTest {
  @ParameterizedTest
  @ValueSource(strings = {"simulated", "simulated-mesh", "threads", "processes-peers", "net-mpi"})
  void aStoredRunOpensWholeAndCanBeCompared(String name) throws IOException {
    Report report = Report.fromJson(stored(name + ".json"));

    assertThat(report.toJson()).isEqualTo(stored(name + ".json"));
    assertThat(new CompareReport("a", report, "b", report).toText())
        .containsPattern(
            "Results of B that are (the same|within noise): " + report.results().size() + "\\.");
  }

  @Test
  void eachRunOfAStoredSweepOpensWhole() throws IOException {
    List<Sweep.Step> steps = new ArrayList<>();
    for (var each :
        JsonParser.parseString(stored("sweep.json")).getAsJsonObject().getAsJsonArray("runs")) {
      var step = each.getAsJsonObject();
      steps.add(
          new Sweep.Step(
              step.get("value").getAsString(), Report.fromJson(step.get("run").toString())));
    }

    assertThat(new Sweep(1, "machine", steps, null).toJson()).isEqualTo(stored("sweep.json"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"simulated-mesh", "processes-peers"})
  void theCsvKeepsItsColumns(String name) throws IOException {
    assertThat(CsvReport.of(Report.fromJson(stored(name + ".json"))))
        .isEqualTo(stored(name + ".csv"));
  }

  @Test
  void anotherFormatOrOtherTextIsRefused() throws IOException {
    String later = stored().replace("\"format\": 1", "\"format\": 2");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.fromJson(later))
        .withMessageContaining("format is 2");
    for (String text : List.of("", "[]", "{}", "contender,case")) {
      assertThatIllegalArgumentException().isThrownBy(() -> Report.fromJson(text));
    }
  }

  @Test
  void everyCsvRowSaysWhatItRanOnAndAMachinesNameStaysText() throws IOException {
    Report report = Report.fromJson(stored().replace("sparc-1995", "=1+1,\\\"x\\\""));
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    List<CSVRecord> rows = CSVParser.parse(CsvReport.of(report), format).getRecords();

    assertThat(rows)
        .hasSameSizeAs(report.results())
        .allSatisfy(
            row ->
                assertThat(row.toMap())
                    .containsEntry("nic", "sim")
                    .containsEntry("clock", "modelled")
                    .containsEntry("machine", "'=1+1,\"x\"")
                    .containsEntry("jvm", report.environment().jvm())
                    .containsEntry("cpu", report.environment().cpu()));
    assertThat(Double.valueOf(rows.getLast().get("mbps")))
        .isEqualTo(report.results().getLast().mbps());
  }

  @Test
  void theChartPutsEachPointAtItsSizeAndValue() {
    var chart = new Chart(Units::size);
    chart.add(
        "a",
        '*',
        true,
        List.of(new Chart.Point(16, 3), new Chart.Point(64, 6), new Chart.Point(256, 12)));
    List<String> lines = chart.draw("title").lines().toList();

    assertThat(lines)
        .anyMatch(line -> line.matches(" *3.00 ┤\\*.*"))
        .anyMatch(line -> line.matches(" *6.00 ┤.{33}\\*.*"))
        .anyMatch(line -> line.matches(" *12.0 ┤.{66}\\*"));
    assertThat(lines.getLast()).containsSubsequence("16 B", "64 B", "256 B");
  }
}
