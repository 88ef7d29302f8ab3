package io.fastmessages.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Every JMH benchmark that {@code fm bench} does not run, with each value of its parameters. */
@Tag("slow")
class StandAloneBenchmarksTest {
  static Stream<String> benchmarks() {
    return BenchmarkList.defaultList()
        .getAll(
            OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
            List.of("jmh\\.(RealNic|Rival|Mpi|MpjRival|Simulated)\\."))
        .stream()
        .map(entry -> entry.getUsername());
  }

  @ParameterizedTest
  @MethodSource("benchmarks")
  void runsAndGivesATime(String name) throws RunnerException {
    System.setProperty("jmh.ignoreLock", "true");
    var options =
        new OptionsBuilder()
            .include(Pattern.quote(name) + "$")
            .forks(0)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(1))
            .addProfiler(Figures.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);

    assertThat(new Runner(options.build()).run())
        .isNotEmpty()
        .allSatisfy(
            run -> {
              var time =
                  name.contains(".corner.")
                      ? run.getPrimaryResult()
                      : run.getSecondaryResults().get(Figures.MODELLED_TIME);
              assertThat(time.getScore()).isPositive().isFinite();
            });
  }
}
