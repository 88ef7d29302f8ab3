package io.fastmessages.bench.run;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a sweep varies.
 *
 * @param key {@code machine}, {@code topology} or the key of an override
 */
public record SweepRequest(String key, List<String> values) {
  /** As many curves as a chart can tell apart. */
  private static final int MAX_VALUES = 10;

  /** Reads {@code KEY=A,B,C}. */
  public static SweepRequest parse(String text) {
    String key = text.contains("=") ? Platform.key(text) : "";
    List<String> values =
        Stream.of(Platform.value(text).split(",", -1)).map(String::strip).toList();
    if (key.isEmpty() || values.contains("")) {
      throw new IllegalArgumentException(
          "--sweep takes KEY=A,B,C, such as lanai.mhz=25,50,100, not '" + text + "'");
    }
    if (values.size() > MAX_VALUES || Set.copyOf(values).size() < values.size()) {
      throw new IllegalArgumentException(
          "--sweep takes at most " + MAX_VALUES + " values, each once, not '" + text + "'");
    }
    return new SweepRequest(key, values);
  }

  /**
   * Runs what the planner makes of the platform at each value.
   *
   * @throws IllegalArgumentException before anything runs, if any of the values is refused
   * @throws BenchmarkException if nothing could be measured at any value
   */
  public Sweep run(Platform base, Function<Platform, Plan> planner, Listener listener) {
    List<Plan> plans = values.stream().map(value -> planner.apply(at(base, value))).toList();
    for (Plan plan : plans) {
      if (plan.contenders().size() > 1) {
        throw new IllegalArgumentException(
            "--sweep draws one curve for each value, so it takes one contender, not "
                + plan.contenders());
      }
      Harness.check(plan.platform());
    }
    try (var harness = new Harness()) {
      return run(plans, harness::measure, listener);
    }
  }

  Sweep run(List<Plan> plans, BiFunction<Plan, Listener, Report> measure, Listener listener) {
    List<Sweep.Step> steps = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    for (int index = 0; index < plans.size(); index++) {
      int before = index;
      String value = values.get(index);
      Listener share =
          (done, total, trial) ->
              listener.starting(before * total + done, plans.size() * total, value + ": " + trial);
      List<String> failed;
      try {
        Report run = measure.apply(plans.get(index), share);
        steps.add(new Sweep.Step(value, run));
        failed = Objects.requireNonNullElse(run.failures(), List.of());
      } catch (BenchmarkException e) {
        failed = List.of(String.valueOf(e.getMessage()));
      }
      failed.forEach(failure -> failures.add(key + "=" + value + ": " + failure));
    }
    if (steps.isEmpty()) {
      throw new BenchmarkException(failures.getFirst());
    }
    return new Sweep(
        Report.FORMAT, key, List.copyOf(steps), failures.isEmpty() ? null : List.copyOf(failures));
  }

  private Platform at(Platform base, String value) {
    boolean machine = key.equals("machine");
    boolean topology = key.equals("topology");
    List<String> overrides = new ArrayList<>(base.overrides());
    if (!machine && !topology) {
      overrides.removeIf(override -> Platform.key(override).equals(key));
      overrides.add(key + "=" + value);
    } else if (!base.simulated()) {
      throw new IllegalArgumentException(
          "--sweep " + key + " needs --nic sim, not --nic " + base.nic());
    }
    return new Platform(
        base.nic(),
        machine ? value : base.machine(),
        overrides,
        base.seed(),
        topology ? value : base.topology());
  }
}
