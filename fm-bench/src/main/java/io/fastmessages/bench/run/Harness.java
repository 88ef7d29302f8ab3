package io.fastmessages.bench.run;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.mpi.MpjExpress;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sample;
import io.fastmessages.bench.traffic.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out plans on this computer, with the rivals that are installed here. */
public final class Harness implements AutoCloseable {
  private final JmhProcess jmh = new JmhProcess();

  Harness() {}

  /**
   * Runs the plan through JMH, and through Open MPI where that is installed. A trial that fails is
   * among the report's failures, and the others go on.
   *
   * @throws IllegalArgumentException before anything runs, if the platform cannot be built
   * @throws BenchmarkException if nothing could be measured
   */
  public static Report run(Plan plan, Listener listener) {
    check(plan.platform());
    try (var harness = new Harness()) {
      return harness.measure(plan, listener);
    }
  }

  Report measure(Plan plan, Listener listener) {
    List<String> notes = new ArrayList<>();
    try (OpenMpi mpi = plan.contenders().contains(Contender.MPI) ? new OpenMpi() : null) {
      Plan possible = prepareMpjExpress(mpi == null ? plan : prepare(mpi, plan, notes), notes);
      possible = withoutSpinners(possible, Runtime.getRuntime().availableProcessors(), notes);
      Placement sought = choosePlacement(plan, notes);
      Function<Trial, List<Sample>> runner =
          trial ->
              mpi != null && trial.contender() == Contender.MPI
                  ? mpi.run(trial, sought)
                  : jmh.run(trial, sought);
      return new Suite(possible, runner, listener).measure(sought, notes);
    }
  }

  /** Refuses a platform that cannot be built. */
  static void check(Platform platform) {
    // A network of threads refuses the same settings as a job of processes.
    (platform.simulated() ? platform : Platform.of(Platform.Nic.THREADS, platform.overrides()))
        .create(2)
        .close();
  }

  private static Plan prepare(OpenMpi mpi, Plan plan, List<String> notes) {
    String path = plan.platform().networked() ? "over TCP" : "between processes";
    try {
      notes.add("mpi: " + mpi.compile() + " from C, " + path + ".");
      return plan;
    } catch (IOException e) {
      return skip(Contender.MPI, "Open MPI's mpicc and mpirun", e.getMessage(), plan, notes);
    }
  }

  private static Plan prepareMpjExpress(Plan plan, List<String> notes) {
    if (!plan.contenders().contains(Contender.MPJ_EXPRESS)) {
      return plan;
    }
    try {
      notes.add("mpj-express: " + MpjExpress.version() + ", multicore, between threads.");
      return plan;
    } catch (IOException e) {
      return skip(Contender.MPJ_EXPRESS, "Debian's libmpj-java", e.getMessage(), plan, notes);
    }
  }

  /** Two ranks that spin on one core take a time slice for each message, and hours for a run. */
  static Plan withoutSpinners(Plan plan, int cores, List<String> notes) {
    Plan left = plan;
    for (Contender each : List.of(Contender.AERON, Contender.AGRONA, Contender.BARE)) {
      if (cores < 2 && left.contenders().contains(each)) {
        left = skip(each, "two cores", "its ranks spin", left, notes);
      }
    }
    return left;
  }

  private static Plan skip(
      Contender absent, String needed, @Nullable String cause, Plan plan, List<String> notes) {
    String why = absent + ": it needs " + needed + " (" + cause + ")";
    if (plan.round(0).stream().allMatch(trial -> trial.contender() == absent)) {
      throw new BenchmarkException("cannot measure " + why);
    }
    notes.add("Skipped " + why + ".");
    return plan.without(absent);
  }

  private static Placement choosePlacement(Plan plan, List<String> notes) {
    if (plan.platform().simulated() || plan.placement() == Distance.ANY) {
      return Placement.ANY;
    }
    List<Placement> seen = Placement.among(Survey.cacheLinesNs());
    Placement sought = plan.placement() == Distance.NEAR ? seen.getFirst() : seen.getLast();
    notes.add(
        "Placements seen, by line ns: %s. Sought: %s."
            .formatted(
                seen.stream()
                    .map(each -> String.valueOf(Math.round(each.cacheLineNs())))
                    .collect(Collectors.joining(", ")),
                Math.round(sought.cacheLineNs())));
    return sought;
  }

  @Override
  public void close() {
    jmh.close();
  }
}
