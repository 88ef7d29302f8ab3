package io.fastmessages.bench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.result.Json;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Sample;
import io.fastmessages.bench.run.JmhProcess.Request;
import io.fastmessages.bench.run.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH for {@code fm bench}, in a JVM of its own: each {@link Request} on a line of standard
 * input is answered by an {@link Outcome} on a line of standard output.
 */
public final class TrialServer {
  private TrialServer() {}

  /** Serves until standard input ends. */
  public static void main(String[] args) throws IOException {
    var replies = new PrintStream(System.out, true, UTF_8);
    var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      replies.println(
          Outcome.PREFIX + Json.COMPACT.toJson(run(Json.COMPACT.fromJson(line, Request.class))));
    }
  }

  private static Outcome run(Request request) {
    Trial trial = request.trial();
    try {
      return new Outcome(
          new Runner(options(trial, request.sought()))
              .runSingle().getBenchmarkResults().stream()
                  .flatMap(fork -> fork.getIterationResults().stream())
                  .map(iteration -> sample(trial, iteration))
                  .toList(),
          null);
    } catch (RunnerException e) {
      return new Outcome(List.of(), innermost(e).toString());
    }
  }

  /** JMH hangs a benchmark's exceptions on its own as suppressed ones. */
  private static Throwable innermost(Throwable failure) {
    Throwable[] suppressed = failure.getSuppressed();
    if (suppressed.length > 0) {
      return suppressed[0];
    }
    Throwable cause = failure.getCause();
    return cause == null ? failure : innermost(cause);
  }

  private static Class<?> benchmark(Trial trial) {
    return switch (trial.contender()) {
      case FM -> trial.platform().simulated() ? Simulated.class : RealNic.class;
      case FM_TLS -> RealNic.class;
      case FM_OMPI, FM_OMPI_DIRECT, FM_MPJ, FM_MPJ_DIRECT -> Mpi.class;
      case MPJ_EXPRESS -> MpjRival.class;
      case AERON, AGRONA, BARE, MPI -> Rival.class;
    };
  }

  /** The compilers share the cores with spinning ranks, and MPI or sockets give them more to do. */
  private static int warmupFactor(Trial trial) {
    int ranks = trial.kind().ranks();
    boolean apart =
        trial.platform().nic().startsProcesses() && trial.contender() != Contender.MPJ_EXPRESS;
    int jvms = apart ? ranks : 1;
    boolean deep =
        trial.contender().ourMpi()
            || trial.contender() == Contender.MPJ_EXPRESS
            || trial.platform().networked();
    return Math.max(ranks / 2, deep ? jvms + 1 : 1);
  }

  private static List<String> overrides(Trial trial) {
    List<String> given = trial.platform().overrides();
    return trial.contender() == Contender.FM_TLS
        ? Stream.concat(given.stream(), Stream.of("encryption=always")).toList()
        : given;
  }

  private static Options options(Trial trial, Placement sought) {
    Platform platform = trial.platform();
    String name = benchmark(trial).getName() + "." + TrafficBenchmark.method(trial.kind());
    TimeValue iteration = TimeValue.milliseconds(trial.effort().iterationMs());
    long warmupMs = (long) trial.effort().iterationMs() * warmupFactor(trial);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(name) + "$")
            .param("bytes", String.valueOf(trial.bytes()))
            .param("contender", trial.contender().toString())
            .param("nic", platform.nic().toString())
            .param("machine", platform.machine())
            .param("topology", platform.topology())
            .param("set", String.join(TrafficBenchmark.NEXT_OVERRIDE, overrides(trial)))
            .param("seed", String.valueOf(platform.seed()))
            .param("handler", trial.reception().toString())
            .param("lineNs", String.valueOf(sought.cacheLineNs()))
            // Modelled time does not depend on what else the JVM has run, so it needs no fork.
            .forks(platform.simulated() ? 0 : 1)
            .jvmArgs("-XX:+UseSerialGC")
            .warmupIterations(trial.effort().warmups())
            .warmupTime(TimeValue.milliseconds(warmupMs))
            .measurementIterations(trial.effort().iterations())
            .measurementTime(iteration)
            .addProfiler(Figures.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    return options.build();
  }

  private static Sample sample(Trial trial, IterationResult iteration) {
    double score = iteration.getPrimaryResult().getScore();
    boolean simulated = trial.platform().simulated();
    String prefix = simulated ? Figures.MODELLED : "";
    double wallClockNs = trial.kind().streams() ? 1e3 / score : score;
    return new Sample(
        simulated ? required(iteration, Figures.MODELLED_TIME) : wallClockNs,
        figure(iteration, prefix + "p50"),
        figure(iteration, prefix + "p99"),
        figure(iteration, prefix + "p99.9"),
        figure(iteration, Figures.ALLOCATED),
        figure(iteration, Figures.CACHE_LINE_BEFORE),
        figure(iteration, Figures.CACHE_LINE_AFTER),
        simulated ? 1e6 * score / required(iteration, Figures.MESSAGES) : null);
  }

  private static double required(IterationResult iteration, String name) {
    return Objects.requireNonNull(figure(iteration, name), name);
  }

  private static @Nullable Double figure(IterationResult iteration, String name) {
    Result<?> result = iteration.getSecondaryResults().get(name);
    return result == null ? null : result.getScore();
  }
}
