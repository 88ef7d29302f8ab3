package io.fastmessages.bench.run;

import static io.fastmessages.bench.Contender.FM;
import static io.fastmessages.bench.Contender.FM_MPJ;
import static io.fastmessages.bench.Contender.MPI;
import static io.fastmessages.bench.Contender.MPJ_EXPRESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sample;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Plans and reports of MPI, with samples that the tests supply in place of JMH. */
class MpiPlanTest {
  private static final Platform THREADS = Platform.of(Platform.Nic.THREADS);
  private static final Map<Contender, Double> NS =
      Map.of(FM, 90.0, FM_MPJ, 100.0, MPI, 150.0, MPJ_EXPRESS, 4000.0);

  private static List<Sample> samples(Trial trial) {
    double ns = NS.getOrDefault(trial.contender(), 200.0);
    return List.of(new Sample(ns, null, null, null, null, null, null, null));
  }

  private static Plan plan(Contender contender, Case kind, int bytes) {
    var sizes = Map.of(kind, List.of(bytes));
    return new Plan(THREADS, List.of(contender), sizes, null, 1, new Effort(1, 1, 1), Distance.ANY);
  }

  @Test
  void eachDialectIsSetAgainstBothRivalsAndRawFm() {
    Plan plan = UsualPlans.of(THREADS, Contender.ofMpi(false), false);
    var suite = new Suite(plan, MpiPlanTest::samples, (_, _, _) -> {});
    Report report = suite.measure(Placement.ANY, List.of());

    assertThat(RunReport.of(report))
        .containsPattern("(?m)16 B +fm-mpj .* 1.50x +40.00x$")
        .containsPattern("(?m)16 B +fm-mpj .* 1.50x$")
        .containsPattern("(?m)4 KiB +fm-mpj .* 1.50x +90%$")
        .contains("All-reduce of doubles on 8 ranks", "Broadcast on 2 ranks");
    assertThat(Report.fromJson(report.toJson())).isEqualTo(report);
  }

  @Test
  void aCaseThatOnlyASkippedRivalRanIsLeftOut() {
    var sizes = Map.of(Case.LATENCY, List.of(16), Case.BROADCAST, List.of(16));
    var plan =
        new Plan(THREADS, List.of(FM, MPI), sizes, null, 1, new Effort(1, 1, 1), Distance.ANY);

    assertThat(plan.without(MPI).sizes()).containsOnlyKeys(Case.LATENCY);
  }

  @Test
  void whatCannotBeMeasuredIsRefusedWithItsCause() {
    assertThatThrownBy(() -> plan(FM_MPJ, Case.ALL_REDUCE, 12))
        .hasMessage("the case all-reduce needs a multiple of 8 B, not 12 B");
    assertThatThrownBy(() -> plan(FM, Case.OBJECTS, 16))
        .hasMessage("only fm-mpj and mpj-express run the case objects");
  }
}
