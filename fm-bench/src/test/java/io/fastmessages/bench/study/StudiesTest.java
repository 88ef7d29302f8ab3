package io.fastmessages.bench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fastmessages.bench.Platform;
import io.fastmessages.bench.report.StudyReport;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StudiesTest {
  private static Findings run(String name, String... overrides) {
    return Studies.named(name)
        .run(Platform.of(Platform.Nic.SIM, List.of(overrides)), (_, _, _) -> {});
  }

  private static Map<String, Double> figures(String name, String... overrides) {
    return run(name, overrides).rows().stream().collect(Collectors.toMap(Row::figure, Row::model));
  }

  static List<String> names() {
    return Studies.all().stream().map(Study::name).toList();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("names")
  void everyStudyGivesDistinctFiguresAndADrawingAndTheSameAgain(String name) {
    Findings findings = run(name);

    assertThat(findings.rows()).isNotEmpty().extracting(Row::figure).doesNotHaveDuplicates();
    assertThat(findings.rows())
        .allMatch(row -> Double.isFinite(row.model()) && row.use() != Row.Use.MEASURED);
    assertThat(findings.plots()).isNotEmpty();
    assertThat(new StudyReport(Studies.named(name), findings).toText().lines())
        .filteredOn(line -> line.contains("└"))
        .hasSameSizeAs(findings.plots());
    assertThat(run(name)).isEqualTo(findings);
  }

  @Test
  void fm1MeetsItsSixPublishedFigures() {
    assertThat(run("fm1").rows())
        .hasSize(6)
        .allSatisfy(row -> assertThat(row.model()).isCloseTo(row.published(), withinPercentage(6)));
  }

  @Test
  void unetMeetsItsTwoPublishedFigures() {
    assertThat(run("unet").rows())
        .filteredOn(row -> row.use() == Row.Use.FITTED)
        .hasSize(2)
        .allSatisfy(row -> assertThat(row.model()).isCloseTo(row.published(), withinPercentage(5)));
  }

  @Test
  void eachDesignStepHasTheEffectThatItWasTakenFor() {
    Map<String, Double> design = figures("design");

    assertThat(design.get("streamed loop, hybrid: n½"))
        .isLessThan(design.get("baseline loop: n½"))
        .isLessThan(design.get("dispatch on the LANai: n½"))
        .isLessThan(design.get("all-DMA: n½"))
        .isLessThan(design.get("credits: n½"));
    assertThat(design.get("all-DMA: r∞")).isGreaterThan(design.get("streamed loop, hybrid: r∞"));
    assertThat(design.get("overload, none: delivered")).isLessThan(100);
    assertThat(design.get("overload, return-to-sender: delivered")).isEqualTo(100);
    assertThat(design.get("overload, credits: delivered")).isEqualTo(100);
    assertThat(design.get("overload, return-to-sender: traffic"))
        .isGreaterThan(design.get("overload, credits: traffic"));
    assertThat(design.get("one stream among 48 ranks, return-to-sender"))
        .isGreaterThan(design.get("one stream among 48 ranks, credits"));
  }

  @Test
  void logpFindsEachAddedCostInItsOwnParameter() {
    Map<String, Double> plain = figures("logp");
    Map<String, Double> slower =
        figures("logp", "host.send_ns=3300", "host.receive_ns=7400", "switch.delay_ns=5550");

    assertThat(slower.get("o of a send") - plain.get("o of a send")).isCloseTo(2, within(0.01));
    assertThat(slower.get("o of a receive") - plain.get("o of a receive"))
        .isCloseTo(3, within(0.01));
    // An arrival is seen at the next poll, and polls are 0.2 µs apart.
    assertThat(slower.get("L, latency") - plain.get("L, latency")).isCloseTo(5, within(0.2));
    assertThat(slower.get("g, gap")).isGreaterThan(7.4);
  }

  @Test
  void theGapPerByteIsTheInverseOfTheBenchmarksBandwidth() {
    assertThat(1e3 / figures("logp").get("G, gap per byte"))
        .isCloseTo(Gauge.on("sparc-1995", 1).oneWayMbps(64 << 10), withinPercentage(2));
  }

  @Test
  void logpShowsThePapersLatencyOnlyBesideThePapersMachine() {
    assertThat(run("logp").rows()).filteredOn(row -> row.published() != null).hasSize(1);
    assertThat(run("logp", "lanai.mhz=50").rows()).allMatch(row -> row.published() == null);
  }
}
