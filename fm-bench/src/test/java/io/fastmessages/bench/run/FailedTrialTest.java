package io.fastmessages.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.report.SweepReport;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sample;
import io.fastmessages.bench.result.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A trial that fails takes nothing else with it. */
class FailedTrialTest {
  private static final Listener QUIET = (_, _, _) -> {};

  private final List<String> tried = new ArrayList<>();

  private static Plan plan(Contender... contenders) {
    return new Plan(
        Platform.of(Platform.Nic.THREADS),
        List.of(contenders),
        Map.of(Case.LATENCY, List.of(16, 32, 64)),
        null,
        2,
        new Effort(1, 1, 1),
        Distance.ANY);
  }

  private Report run(Plan plan, Predicate<Trial> fails) {
    Function<Trial, List<Sample>> runner =
        trial -> {
          tried.add(trial.label());
          if (fails.test(trial)) {
            throw new BenchmarkException(trial.label() + " failed: no room");
          }
          return List.of(new Sample(100, null, null, null, null, null, null, null));
        };
    return new Suite(plan, runner, QUIET).measure(Placement.ANY, List.of());
  }

  @Test
  void theOtherContendersAndSmallerSizesGoOnAndTheReportSaysWhatFailed() {
    Report report =
        run(
            plan(Contender.FM, Contender.AERON),
            trial -> trial.contender() == Contender.AERON && trial.bytes() == 32);

    assertThat(report.curve(Contender.FM, Case.LATENCY)).hasSize(3);
    assertThat(report.curve(Contender.AERON, Case.LATENCY))
        .singleElement()
        .satisfies(result -> assertThat(result.samplesNs()).hasSize(2));
    assertThat(tried).containsOnlyOnce("aeron latency 32 B").doesNotContain("aeron latency 64 B");
    assertThat(RunReport.of(report)).contains("aeron latency 32 B failed: no room");
    assertThat(Report.fromJson(report.toJson())).isEqualTo(report);
  }

  @Test
  void aSweepKeepsTheValuesBeforeAndAfterOneThatFails() {
    var failingFrom = List.of(128, 0, 64).iterator();
    Plan plan = plan(Contender.FM);
    Sweep sweep =
        SweepRequest.parse("k=a,b,c")
            .run(
                List.of(plan, plan, plan),
                (each, _) -> {
                  int bytes = failingFrom.next();
                  return run(each, trial -> trial.bytes() >= bytes);
                },
                QUIET);

    assertThat(sweep.runs()).extracting(Sweep.Step::value).containsExactly("a", "c");
    assertThat(sweep.failures())
        .containsExactly(
            "k=b: fm latency 16 B failed: no room", "k=c: fm latency 64 B failed: no room");
    assertThat(SweepReport.of(sweep)).contains(sweep.failures());
  }
}
