package io.fastmessages.bench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans carried out by the real JMH, in its own JVM. */
class JmhRunTest {
  private static final Effort LEAST = new Effort(0, 1, 1);

  private static JmhProcess jmh;

  @BeforeAll
  static void start() {
    System.setProperty("fm.benchmarks", System.getProperty("java.class.path"));
    jmh = new JmhProcess();
  }

  @AfterAll
  static void stop() {
    jmh.close();
  }

  private static Report run(Plan plan) {
    var suite = new Suite(plan, trial -> jmh.run(trial, Placement.ANY), (_, _, _) -> {});
    return suite.measure(Placement.ANY, List.of());
  }

  private static Plan simulated(Case kind, Reception handler, Effort effort, String... overrides) {
    var platform = new Platform(Platform.Nic.SIM, "sparc-1995", List.of(overrides), 1);
    return new Plan(
        platform,
        List.of(Contender.FM),
        Map.of(kind, List.of(128)),
        handler,
        1,
        effort,
        Distance.ANY);
  }

  @Test
  void theShippedMachineMeetsEachPublishedFigureThatItIsShownBeside() {
    Plan standard = UsualPlans.of(Platform.of(Platform.Nic.SIM), List.of(Contender.FM), true);
    Report report = run(standard);

    assertThat(report.published())
        .hasSize(5)
        .allSatisfy(
            row ->
                assertThat(row.model())
                    .as(row.toString())
                    .isCloseTo(row.published(), withinPercentage(row.bytes() == null ? 15 : 5)));
    assertThat(RunReport.of(report)).contains("sparc-1995", "r∞", "n½", "P published", "16.2 MB/s");
    assertThat(Report.fromJson(report.toJson())).isEqualTo(report);
  }

  @Test
  void modelledTimeDoesNotDependOnHowLongJmhRuns() {
    Report brief = run(simulated(Case.TWO_WAY, Reception.WHOLE, LEAST));
    Report longer = run(simulated(Case.TWO_WAY, Reception.WHOLE, new Effort(1, 2, 50)));

    assertThat(longer.results().getFirst().samplesNs())
        .hasSize(2)
        .containsOnly(brief.results().getFirst().ns());
  }

  @Test
  void overridesReachTheSimulatorAndTakeThePublishedFiguresAway() {
    Report plain = run(simulated(Case.LATENCY, Reception.IGNORE, LEAST));
    Report slow =
        run(simulated(Case.LATENCY, Reception.IGNORE, LEAST, "linger_ms=10000", "link.mbps=8"));

    assertThat(slow.results().getFirst().ns()).isGreaterThan(plain.results().getFirst().ns());
    assertThat(plain.published()).hasSize(1);
    assertThat(slow.published()).isEmpty();
    assertThat(run(simulated(Case.LATENCY, Reception.WHOLE, LEAST)).published()).isEmpty();
  }

  @Test
  void aFailedTrialIsNamedWithItsCause() {
    assertThatThrownBy(
            () -> run(simulated(Case.LATENCY, Reception.WHOLE, LEAST, "max_message_bytes=8")))
        .isInstanceOf(BenchmarkException.class)
        .hasMessageContainingAll("fm latency 128 B", "registerStream");
  }

  private static Trial trial(Platform.Nic nic, Contender contender, Case kind, int bytes) {
    return new Trial(Platform.of(nic), contender, kind, bytes, Reception.copying(bytes), LEAST);
  }

  // The harness compares the payload received with the one sent, and fails the trial otherwise.
  @ParameterizedTest
  @CsvSource({"THREADS,FM", "THREADS,AGRONA", "PROCESSES,FM", "PROCESSES,AERON", "PROCESSES,BARE"})
  @Tag("slow")
  void messagesOfSeveralRecordsArriveIntactInBothDirections(Platform.Nic nic, Contender contender) {
    assertThat(jmh.run(trial(nic, contender, Case.TWO_WAY, 1_000_001), Placement.ANY))
        .singleElement()
        .hasNoNullFieldsOrPropertiesExcept("p50Ns", "p99Ns", "p999Ns", "simulationCostNs");
  }

  static Stream<Trial> comparisonsWithPeers() {
    return Stream.of(Platform.Nic.THREADS, Platform.Nic.PROCESSES, Platform.Nic.NET)
        .flatMap(
            nic ->
                UsualPlans.of(Platform.of(nic), Contender.on(nic), true)
                    .without(Contender.MPI)
                    .round(0)
                    .stream())
        .filter(usual -> usual.bytes() == 16)
        .map(usual -> trial(usual.platform().nic(), usual.contender(), usual.kind(), 57));
  }

  @ParameterizedTest
  @MethodSource("comparisonsWithPeers")
  @Tag("slow")
  void everyContenderRunsItsUsualCasesOnEveryRealNic(Trial trial) {
    assertThat(jmh.run(trial, Placement.ANY))
        .singleElement()
        .satisfies(sample -> assertThat(sample.ns()).isPositive().isFinite());
  }

  @Test
  void aRunOnTheNetworkNicIsReportedAndStored() {
    var plan =
        new Plan(
            Platform.of(Platform.Nic.NET),
            List.of(Contender.FM),
            Map.of(Case.ONE_WAY, List.of(16)),
            null,
            1,
            LEAST,
            Distance.ANY);
    Report report = run(plan);

    assertThat(report.results().getFirst().messagesPerSecond()).isPositive();
    assertThat(RunReport.of(report)).contains("NIC net", "loopback");
    assertThat(Report.fromJson(report.toJson())).isEqualTo(report);
  }

  @ParameterizedTest
  @CsvSource({"FM,TWO_WAY", "FM_TLS,TWO_WAY", "AERON,TWO_WAY", "AERON,LATENCY"})
  @Tag("slow")
  void messagesLargerThanAWindowArriveIntactOverLoopback(Contender contender, Case kind) {
    assertThat(jmh.run(trial(Platform.Nic.NET, contender, kind, 3_000_001), Placement.ANY))
        .singleElement()
        .satisfies(sample -> assertThat(sample.ns()).isPositive());
  }

  @ParameterizedTest
  @EnumSource(names = {"FM", "AERON"})
  void aTokenGoesRoundTheRingInNoOnePlacement(Contender contender) {
    assertThat(jmh.run(trial(Platform.Nic.THREADS, contender, Case.TOKEN_RING, 16), Placement.ANY))
        .singleElement()
        .hasNoNullFieldsOrPropertiesExcept(
            "cacheLineBeforeNs", "cacheLineAfterNs", "simulationCostNs");
  }

  @Test
  void aPartnerProcessThatFailsIsNamedWithItsCause() {
    var platform = Platform.of(Platform.Nic.PROCESSES, List.of("max_message_bytes=8"));
    var trial = new Trial(platform, Contender.FM, Case.LATENCY, 128, Reception.WHOLE, LEAST);

    assertThatThrownBy(() -> jmh.run(trial, Placement.ANY))
        .isInstanceOf(BenchmarkException.class)
        .hasMessageContainingAll("rank 1", "registerStream");
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "NET"})
  @Tag("slow")
  void openMpiRunsWhereItIsInstalled(Platform.Nic nic) {
    try (var mpi = new OpenMpi()) {
      try {
        mpi.compile();
      } catch (IOException e) {
        assertThat(e).hasMessageNotContaining("mpi_bench.c");
        Assumptions.abort(e.getMessage());
      }

      assertThat(mpi.run(trial(nic, Contender.MPI, Case.LATENCY, 16), Placement.ANY))
          .singleElement()
          .hasNoNullFieldsOrPropertiesExcept("allocatedBytes", "simulationCostNs");
      assertThat(mpi.run(trial(nic, Contender.MPI, Case.ALL_REDUCE_8, 1024), Placement.ANY))
          .singleElement()
          .satisfies(sample -> assertThat(sample.ns()).isPositive());
    }
  }
}
