package io.fastmessages.bench.run;

import static io.fastmessages.bench.Contender.AERON;
import static io.fastmessages.bench.Contender.AGRONA;
import static io.fastmessages.bench.Contender.FM;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Scheduling and summing up, with samples that the tests supply in place of JMH. */
class SuiteTest {
  private final List<Contender> order = new ArrayList<>();
  private Placement sought = Placement.ANY;

  private static Sample sample(double ns, double lineBefore, double lineAfter) {
    return new Sample(ns, ns, ns, ns, 0.0, lineBefore, lineAfter, null);
  }

  private Report run(int rounds, Function<Contender, List<Sample>> samples) {
    var plan =
        new Plan(
            Platform.of(Platform.Nic.THREADS),
            List.of(FM, AERON, AGRONA),
            Map.of(Case.LATENCY, List.of(16)),
            null,
            rounds,
            new Effort(1, 1, 1),
            Distance.NEAR);
    Function<Trial, List<Sample>> runner =
        trial -> {
          order.add(trial.contender());
          return samples.apply(trial.contender());
        };
    return new Suite(plan, runner, (_, _, _) -> {}).measure(sought, List.of());
  }

  @Test
  void contendersTakeTurnsAndEachRoundStartsWithAnother() {
    run(3, _ -> List.of(sample(100, 50, 50)));

    assertThat(order).containsExactly(FM, AERON, AGRONA, AERON, AGRONA, FM, AGRONA, FM, AERON);
  }

  @Test
  void onlySamplesFromThePlacementThatAllShareAreCompared() {
    Report report =
        run(
            1,
            contender ->
                contender == FM
                    ? List.of(sample(90, 50, 50), sample(200, 50, 180), sample(300, 180, 180))
                    : List.of(sample(390, 175, 185), sample(400, 180, 180), sample(999, 190, 180)));

    assertThat(report.results()).extracting(Measurement::ns).containsExactly(300.0, 400.0, 400.0);
    assertThat(report.results()).extracting(Measurement::samplesDropped).containsExactly(2, 0, 0);
    assertThat(RunReport.of(report)).contains("0.75x", "Left out: 2 sample");
  }

  @Test
  void thePlacementSoughtWinsOverACommonerOneIfAllHaveMetIt() {
    sought = new Placement(50);
    Report report =
        run(1, _ -> List.of(sample(100, 50, 50), sample(400, 180, 180), sample(400, 180, 180)));

    assertThat(report.results()).extracting(Measurement::ns).containsOnly(100.0);
  }

  @Test
  void coresThatRefuseThePlacementSoughtAreComparedWhereTheyAreWithoutRepeats() {
    sought = new Placement(50);
    Report report = run(1, _ -> List.of(sample(400, 180, 180)));

    assertThat(order).hasSize(3);
    assertThat(report.results()).allMatch(Measurement::likePlacement);
  }

  @Test
  void aSurveyShowsItsPlacementsNearestFirstAndNotItsOutliers() {
    List<Double> timesNs = new ArrayList<>(List.of(9_000.0, 8.0));
    timesNs.addAll(Collections.nCopies(90, 190.0));
    assertThat(Placement.among(timesNs)).containsExactly(new Placement(190));

    timesNs.addAll(Collections.nCopies(8, 25.0));
    assertThat(Placement.among(timesNs)).containsExactly(new Placement(25), new Placement(190));
  }

  @Test
  void onOneCoreTheRivalsThatSpinAreSkippedWithANote() {
    Plan plan = UsualPlans.of(Platform.of(Platform.Nic.THREADS), List.of(FM, AERON, AGRONA), true);
    List<String> notes = new ArrayList<>();

    assertThat(Harness.withoutSpinners(plan, 2, notes)).isEqualTo(plan);
    assertThat(Harness.withoutSpinners(plan, 1, notes).contenders()).containsExactly(FM);
    assertThat(notes).hasSize(2).allMatch(note -> note.contains("needs two cores"));
  }

  @Test
  void aTrialThatMissedThePlacementRunsAgain() {
    Report report =
        run(1, _ -> List.of(order.size() == 2 ? sample(400, 180, 180) : sample(100, 50, 50)));

    assertThat(order).containsExactly(FM, AERON, AGRONA, AERON);
    assertThat(report.results()).extracting(Measurement::ns).containsOnly(100.0);
  }

  @Test
  void aTrialThatNeverMeetsThePlacementIsMarkedAndGetsNoRatio() {
    Report report =
        run(1, who -> List.of(who == AERON ? sample(400, 180, 180) : sample(100, 50, 50)));

    assertThat(RunReport.of(report)).contains("aeron !", "1.00x").doesNotContain("0.25x");
  }
}
