package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.PeerLostException;
import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.process.ChildJvm;
import io.fastmessages.bench.process.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Runs the two ranks of a {@link LogpProbe} on any NIC. */
final class LogpJob {
  private static final Duration WARM_UP = Duration.ofSeconds(2);
  private static final Duration MEASUREMENT = Duration.ofSeconds(1);
  private static final String JOB = "fm";

  private LogpJob() {}

  /** Returns the rounds that count: one on the simulator, whose time is exact. */
  static List<LogpProbe.Round> run(Platform platform) {
    try {
      return platform.nic().startsProcesses() ? inProcesses(platform) : inThisJvm(platform);
    } catch (PeerLostException | IllegalStateException e) {
      throw new BenchmarkException("logp failed: " + e.getMessage(), e);
    }
  }

  private static List<LogpProbe.Round> inThisJvm(Platform platform) {
    List<LogpProbe.Round> rounds = new ArrayList<>();
    try (Network network = platform.create(2)) {
      network.run(
          endpoint -> {
            if (endpoint.rank() == 0) {
              rounds.addAll(lead(endpoint, platform.simulated()));
            } else {
              LogpProbe.serve(endpoint);
            }
          });
    }
    return rounds;
  }

  private static List<LogpProbe.Round> inProcesses(Platform platform) {
    platform.settings(); // Refuses a bad one before a process starts.
    List<String> arguments =
        Stream.concat(Stream.of(platform.nic().name()), platform.overrides().stream()).toList();
    try (Scratch scratch = Scratch.inMemory()) {
      var server =
          CompletableFuture.runAsync(() -> ChildJvm.run(scratch, LogpJob.class, arguments));
      try (Endpoint endpoint = platform.join(scratch.directory().resolve(JOB), 0, 2)) {
        return lead(endpoint, false);
      } catch (RuntimeException symptom) {
        if (server.isCompletedExceptionally()) {
          throw new IllegalStateException("rank 1: " + server.exceptionNow().getMessage(), symptom);
        }
        throw symptom;
      }
    }
  }

  /** Plays rank 1 in a process of its own, given the scratch directory, the NIC and overrides. */
  static void main(String[] args) {
    Path directory = Path.of(args[0]);
    ChildJvm.endWithParent(directory);
    var platform =
        Platform.of(Platform.Nic.valueOf(args[1]), List.of(args).subList(2, args.length));
    try (Endpoint endpoint = platform.join(directory.resolve(JOB), 1, 2)) {
      LogpProbe.serve(endpoint);
    }
  }

  private static List<LogpProbe.Round> lead(Endpoint endpoint, boolean simulated) {
    var probe = new LogpProbe(endpoint, simulated);
    if (!simulated) {
      repeat(probe, WARM_UP);
    }
    List<LogpProbe.Round> rounds = repeat(probe, simulated ? Duration.ZERO : MEASUREMENT);
    probe.stop();
    return rounds;
  }

  private static List<LogpProbe.Round> repeat(LogpProbe probe, Duration time) {
    List<LogpProbe.Round> rounds = new ArrayList<>();
    long start = System.nanoTime();
    do {
      rounds.add(probe.measure());
    } while (System.nanoTime() - start < time.toNanos());
    return rounds;
  }
}
