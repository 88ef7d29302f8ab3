package io.fastmessages.bench.run;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The order of a {@link Plan}'s trials, and which of their samples count. */
final class Suite {
  /** How often trials that missed the others' placement are run again. */
  private static final int RETRIES = 2;

  /** What the trials have in common whose results are set side by side. */
  private record Heat(Case kind, int bytes) {
    Heat(Trial trial) {
      this(trial.kind(), trial.bytes());
    }
  }

  private final Plan plan;
  private final Function<Trial, List<Sample>> runner;
  private final Listener listener;
  private final Map<Trial, List<Sample>> samples = new LinkedHashMap<>();
  private final Map<Trial, BenchmarkException> failures = new LinkedHashMap<>();
  private int done;

  Suite(Plan plan, Function<Trial, List<Sample>> runner, Listener listener) {
    this.plan = plan;
    this.runner = runner;
    this.listener = listener;
  }

  /** Runs every trial, and throws the first failure if none gave a sample. */
  Report measure(Placement sought, List<String> notes) {
    for (int number = 0; number < plan.rounds(); number++) {
      List<Trial> round = plan.round(number);
      run(round, plan.rounds() * round.size());
    }
    if (samples.isEmpty()) {
      throw failures.values().iterator().next();
    }
    Map<Trial, Measurement> results = results(sought);
    for (int retry = 0; retry < RETRIES; retry++) {
      List<Trial> missing =
          results.entrySet().stream()
              .filter(each -> !each.getValue().likePlacement())
              .map(Map.Entry::getKey)
              .toList();
      if (!missing.isEmpty()) {
        run(missing, done + missing.size());
        results = results(sought);
      }
    }
    return Report.of(
        plan,
        List.copyOf(results.values()),
        notes,
        failures.values().stream().map(failure -> String.valueOf(failure.getMessage())).toList());
  }

  private void run(List<Trial> trials, int total) {
    for (Trial trial : trials) {
      listener.starting(done++, total, trial.label());
      if (failures.keySet().stream().noneMatch(failed -> rulesOut(failed, trial))) {
        try {
          List<Sample> taken = runner.apply(trial);
          samples.computeIfAbsent(trial, _ -> new ArrayList<>()).addAll(taken);
        } catch (BenchmarkException e) {
          failures.put(trial, e);
        }
      }
    }
  }

  /** What failed at one size would most likely fail again there and above, and take its time. */
  private static boolean rulesOut(Trial failed, Trial next) {
    return failed.contender() == next.contender()
        && failed.kind() == next.kind()
        && failed.bytes() <= next.bytes();
  }

  private Map<Trial, Measurement> results(Placement sought) {
    Map<Heat, List<List<Sample>>> heats = new HashMap<>();
    samples.forEach(
        (trial, taken) ->
            heats.computeIfAbsent(new Heat(trial), _ -> new ArrayList<>()).add(taken));
    Placement commonest = Placement.commonest(samples.values());
    Map<Heat, Placement> placements = new HashMap<>();
    heats.forEach((heat, compared) -> placements.put(heat, choose(sought, commonest, compared)));
    Map<Trial, Measurement> results = new LinkedHashMap<>();
    samples.forEach(
        (trial, taken) ->
            results.put(
                trial,
                Measurement.of(
                    trial, taken, Objects.requireNonNull(placements.get(new Heat(trial))))));
    return results;
  }

  /**
   * Returns the placement in which the trials of one case and size are compared: the one sought,
   * unless more of them have met another. Cores can refuse to move for many seconds.
   */
  private static Placement choose(
      Placement sought, Placement commonest, List<List<Sample>> compared) {
    return Stream.of(sought, commonest, Placement.commonest(compared))
        .reduce((first, next) -> next.metBy(compared) > first.metBy(compared) ? next : first)
        .orElseThrow();
  }
}
