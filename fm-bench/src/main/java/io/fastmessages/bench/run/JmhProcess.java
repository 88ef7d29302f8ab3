package io.fastmessages.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.mpi.MpjExpress;
import io.fastmessages.bench.process.Installation;
import io.fastmessages.bench.result.Json;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Sample;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The child JVM that runs trials, which keeps JMH and the rivals off this one's class path. */
public final class JmhProcess implements AutoCloseable {
  private static final String SERVER = "io.fastmessages.bench.jmh.TrialServer";

  /** What the JVM is asked to do, on one line of JSON. */
  public record Request(Trial trial, Placement sought) {}

  private @Nullable Process process;
  private boolean closed;

  /** Prepares for trials. The JVM starts with the first, and again after one that ended it. */
  public JmhProcess() {
    // A signal to this JVM alone must not leave a fork spinning on two cores.
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  private synchronized Process server() {
    if (closed) {
      throw new BenchmarkException("the benchmark is ending");
    }
    if (process == null) {
      process = start();
    }
    return process;
  }

  private static Process start() {
    var command =
        List.of(
            Installation.java(),
            "--sun-misc-unsafe-memory-access=allow",
            "-Djmh.ignoreLock=true",
            "-Djmh.blackhole.autoDetect=false",
            // Simulated ranks run one at a time, and hand over fastest on a single carrier.
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-cp",
            Installation.benchmarks(),
            SERVER);
    try {
      var builder = new ProcessBuilder(command).redirectErrorStream(true);
      builder.environment().put("MPJ_HOME", MpjExpress.HOME.toString());
      return builder.start();
    } catch (IOException e) {
      throw new BenchmarkException("cannot start a JVM for JMH: " + e.getMessage(), e);
    }
  }

  /** Runs one trial to its end. */
  public List<Sample> run(Trial trial, Placement sought) {
    Process server = server();
    var printed = new StringBuilder();
    try {
      BufferedWriter requests = server.outputWriter(UTF_8);
      requests.write(Json.COMPACT.toJson(new Request(trial, sought)) + "\n");
      requests.flush();
      BufferedReader replies = server.inputReader(UTF_8);
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (line.startsWith(Outcome.PREFIX)) {
          var outcome =
              Json.COMPACT.fromJson(line.substring(Outcome.PREFIX.length()), Outcome.class);
          if (outcome.failure() != null) {
            throw new BenchmarkException(trial.label() + " failed: " + outcome.failure());
          }
          return outcome.samples();
        }
        printed.append('\n').append(line);
      }
    } catch (IOException e) {
      stop();
      throw new BenchmarkException("lost JMH's JVM during " + trial.label() + ": " + e, e);
    }
    stop();
    throw new BenchmarkException("JMH's JVM ended during " + trial.label() + printed);
  }

  private synchronized void stop() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      process = null;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    stop();
  }
}
