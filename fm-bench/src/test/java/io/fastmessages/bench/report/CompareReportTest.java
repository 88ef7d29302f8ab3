package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.SavedRuns.stored;
import static io.fastmessages.bench.report.SavedRuns.wall;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.result.Report;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareReportTest {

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
}
