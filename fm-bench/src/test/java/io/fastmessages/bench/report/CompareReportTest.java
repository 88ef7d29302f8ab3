package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.SavedRuns.stored;
import static io.fastmessages.bench.report.SavedRuns.wall;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareReportTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "110, 40, +10.0%  within noise",
    "111, 40, +11.0%  slower",
    "89, 40, -11.0%  faster",
    "300, 200, %  placed otherwise"
  })
  void aChangeCountsOnlyBeyondTheNoiseAndInOnePlacement(int ns, int lineNs, String verdict) {
    assertThat(new CompareReport("a", wall(100, 5, 40), "b", wall(ns, 5, lineNs)).toText())
        .contains(verdict);
  }

  @Test
  void differencesInSetUpAreListedAndOthersAreNot() throws IOException {
    Report other = Report.fromJson(stored().replace("sparc-1995", "mine"));
    assertThat(new CompareReport("a", Report.fromJson(stored()), "b", other).toText())
        .containsPattern("simulated machine +sparc-1995 +mine")
        .contains("the same")
        .doesNotContain("JVM", "faster", "slower");
  }

  @Test
  void twoClocksShareNoRatioAndNoChart() throws IOException {
    var report = new CompareReport("a", Report.fromJson(stored()), "b", wall(100, 5, 40));
    assertThat(report.toText())
        .containsPattern("clock +modelled +wall")
        .doesNotContain("change", "faster");
    assertThat(report.toPage().chapters().getFirst().plots())
        .filteredOn(plot -> plot.curves().stream().anyMatch(curve -> curve.name().equals("B")))
        .singleElement()
        .satisfies(plot -> assertThat(plot.curves()).hasSize(1));
  }

  @Test
  void aFileFromWindowsReadsTheSameOrIsRefusedForItsEncoding() throws IOException {
    Path file =
        Files.writeString(directory.resolve("a.json"), "\uFEFF" + stored().replace("\n", "\r\n"));
    assertThat(Report.read(file)).isEqualTo(Report.fromJson(stored()));
    Files.writeString(file, stored(), UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.read(file))
        .withMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "results"       | "other"       | lacks "results"
          "bytes": 16,    | ''            | results[0] lacks "bytes"
          "latency"       | "jitter"      | unknown contender or case
          "ns": 24207.277 | "ns": 0       | positive times
          "ns": 24207.277 | "ns": "24,2"  | 24,2
          "bytes": 128,   | "bytes": 16,  | repeats
          "modelled"      | "wall"        | must be modelled
          "rounds": 1,    | "rounds": 1   | at line 17
          """)
  void aDamagedFileIsRefusedInOneLineThatNamesTheCause(String good, String bad, String cause)
      throws IOException {
    Path file = Files.writeString(directory.resolve("a.json"), stored().replace(good, bad));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.read(file))
        .withMessageContainingAll("a.json", cause)
        .withMessageNotContaining("\n");
  }

  @Test
  void aSweepIsNotTakenForOneRun() {
    var sweep = new Sweep(Report.FORMAT, "k", List.of(new Sweep.Step("1", wall(100, 5, 40))), null);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.fromJson(sweep.toJson()))
        .withMessageContaining("a sweep");
  }
}
