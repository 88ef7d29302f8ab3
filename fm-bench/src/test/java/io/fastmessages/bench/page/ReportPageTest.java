package io.fastmessages.bench.page;

import static io.fastmessages.bench.report.SavedRuns.stored;
import static io.fastmessages.bench.report.SavedRuns.wall;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.report.CompareReport;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.report.SweepReport;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.interactions.Actions;

class ReportPageTest {
  @RegisterExtension static final Browser BROWSER = new Browser();

  @TempDir Path directory;

  private WebDriver open(ReportPage page) throws IOException {
    Path file = directory.resolve("page.html");
    page.write(file);
    return BROWSER.open(file);
  }

  @Test
  void aRunShowsItsHalfPowerPointAndThePublishedFigures() throws IOException {
    Report report = Report.fromJson(stored());
    WebDriver page = open(RunReport.page(report));
    assertThat(BROWSER.texts("g.half text")).contains("published n½ = 54 B").hasSize(2);
    assertThat(BROWSER.texts(".badge")).containsOnly("fitted").hasSameSizeAs(report.published());
    assertThat(BROWSER.texts("td")).contains("sparc-1995", "24.2");
    new Actions(page).moveToElement(page.findElement(By.cssSelector("path.published"))).perform();
    assertThat(BROWSER.texts(".tooltip")).containsExactly("published (fitted)\n16 B: 25");
  }

  @Test
  void aSweepHasACurveForEachValueAndUsersNamesStayText() throws IOException {
    String name = "</title></script><!--<b>&amp;";
    List<Sweep.Step> steps =
        List.of(new Sweep.Step(name, wall(100, 5, 40)), new Sweep.Step("2", wall(90, 5, 40)));
    WebDriver page = open(SweepReport.page(new Sweep(Report.FORMAT, name, steps, null)));
    assertThat(BROWSER.texts("h1").getFirst()).contains(name);
    assertThat(BROWSER.texts(".legend > span")).containsExactly(name, "2");
    assertThat(BROWSER.texts("th")).contains(name);
    assertThat(page.findElements(By.tagName("b"))).isEmpty();
  }

  @Test
  void aComparisonShowsTheNoise() throws IOException {
    WebDriver page = open(new CompareReport("a", wall(100, 5, 40), "b", wall(104, 5, 40)).toPage());
    assertThat(page.findElements(By.className("whisker"))).hasSize(2);
    assertThat(BROWSER.texts(".badge")).containsExactly("within noise");
  }
}
