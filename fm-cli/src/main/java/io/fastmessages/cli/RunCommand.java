package io.fastmessages.cli;

import io.fastmessages.Network;
import io.fastmessages.SharedMemory;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.report.LinkReport;
import io.fastmessages.cli.launch.RankFailure;
import io.fastmessages.cli.launch.StatusLine;
import io.fastmessages.cli.launch.local.LocalJob;
import io.fastmessages.cli.launch.process.ProcessJob;
import io.fastmessages.cli.launch.process.RankCommand;
import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.CompileException;
import io.fastmessages.cli.program.DialectDetector;
import io.fastmessages.cli.program.Places;
import io.fastmessages.cli.program.Program;
import io.fastmessages.labs.CheckFailure;
import io.fastmessages.sim.DeadlockException;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Cut;
import io.fastmessages.sim.trace.Trace;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fm run}. */
@Command(
    name = "run",
    customSynopsis = "fm run -n N [OPTIONS] (Program.java | -cp PATH Main) [ARGS...]",
    description = {
      "Runs a program on N ranks.",
      "Each rank calls main, has its own static fields and exit status, and gets its endpoint from"
          + " FastMessages.join(). Standard input goes to rank 0. One failed rank ends the job.",
      "Programs written for Open MPI's Java API or for MPJ Express run unchanged."
    },
    footer = {
      "",
      "Examples:",
      "  fm run -n 8 examples/Ring.java",
      "  fm run -n 2 --machine pci-1998 --set lanai.mhz=66 examples/PingPong.java",
      "  fm run -n 4 --trace run.html examples/Ring.java",
      "  fm run -n 8 --nic threads examples/openmpi/Jacobi.java",
      "  fm run -n 4 --nic net --set encryption=always examples/Ring.java",
      "  fm run -n 4 --nic processes -cp app.jar com.example.Main input.txt"
    })
final class RunCommand implements Callable<Integer> {
  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "N",
      required = true,
      description = "The number of ranks. Like every option, it goes before the program's name.")
  private int ranks;

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "The program's directories and jars, as for java.")
  private @Nullable String classPath;

  @Mixin private PlatformOptions platformOptions = new PlatformOptions();

  @Mixin private MpiOptions mpi = new MpiOptions();

  @Option(
      names = "--links",
      paramLabel = "FILE",
      description = "Writes the use of each simulated link to a CSV file, even if the job fails.")
  private @Nullable Path linksFile;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "Writes what every simulated part did, even if the job fails: FILE.html is a page for a"
              + " browser, and FILE.json is for Perfetto.")
  private @Nullable Path tracePath;

  private boolean traceLost;

  @Option(names = "--no-progress", description = "Show no progress, however long the run.")
  private boolean noProgress;

  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "A source file, or the name of a class with a main method.")
  private String programName = "";

  @Parameters(index = "1..*", paramLabel = "ARGS", description = "Passed to main as they are.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    if (ranks < 1) {
      throw new IllegalArgumentException("-n must be at least 1, not " + ranks);
    }
    Platform platform = platformOptions.platform();
    if (linksFile != null && !platform.simulated()) {
      throw new IllegalArgumentException("--links needs --nic sim, not --nic " + platform.nic());
    }
    if (tracePath != null && !platform.simulated()) {
      throw new IllegalArgumentException("--trace needs --nic sim, not --nic " + platform.nic());
    }
    TraceFile traceFile = tracePath == null ? null : new TraceFile(tracePath);
    try {
      if (platform.nic().startsProcesses()) {
        runProcesses(platform);
      } else {
        run(new LocalJob(program(places()), arguments), platform, traceFile);
      }
      return traceLost ? ExitCode.SOFTWARE : ExitCode.OK;
    } catch (CompileException e) {
      System.err.println(e.getMessage());
    } catch (RankFailure failure) {
      System.err.println("fm: " + labAdvice(failure).orElseGet(failure::describe));
      return failure.status();
    } catch (ExecutionException e) {
      report(e);
    }
    return ExitCode.SOFTWARE;
  }

  private Places places() {
    // As with java, a class is looked for here by default. A source file needs no class path.
    String own = classPath == null && !isSource() ? "" : classPath;
    String cache = System.getProperty("fm.cache");
    return new Places(
        own == null ? new ClassPath(List.of()) : ClassPath.parse(own),
        ClasspathCommand.library(),
        cache == null ? null : Path.of(cache));
  }

  private boolean isSource() {
    return programName.endsWith(".java");
  }

  private Program program(Places places) {
    Program program =
        isSource()
            ? Program.ofSource(
                Path.of(programName), places.classPath(), places.cache(), mpi.dialect())
            : Program.ofClass(programName, places.classPath());
    return mpi.dialect() == null
        ? DialectDetector.withItsDialect(program)
        : program.withDialect(mpi.dialect());
  }

  private void run(LocalJob job, Platform platform, @Nullable TraceFile traceFile)
      throws ExecutionException, InterruptedException {
    if (platform.simulated()) {
      useOneCarrier();
    }
    mpi.switches().forEach(key -> System.setProperty(key, "true"));
    try (Network network = job.withProgramClasses(() -> platform.create(ranks));
        Progress progress = Progress.start("fm run")) {
      // Once beforehand, so that a file that cannot be written costs no run.
      writeLinks(network);
      if (traceFile != null) {
        ((Myrinet) network).startTrace();
      }
      try {
        job.run(network, statusLine(progress, ended -> status(network, ended)));
      } finally {
        if (traceFile != null) {
          progress.clear();
          writeTrace(((Myrinet) network).trace(), traceFile);
        }
        writeLinks(network);
      }
    } finally {
      mpi.switches().forEach(System::clearProperty);
    }
  }

  /** Reports its own failure, which must not hide the job's. */
  private void writeTrace(Trace trace, TraceFile file) {
    Cut cut = trace.cut();
    if (cut != null) {
      System.err.println("fm: " + cut.notice());
    }
    try {
      file.write(trace, (programName + " " + String.join(" ", arguments)).strip());
    } catch (IOException e) {
      System.err.println("fm: " + file.describe(e));
      traceLost = true;
    }
  }

  private void writeLinks(Network network) {
    if (linksFile != null && network instanceof Myrinet myrinet) {
      try (Writer out = new FileWriter(linksFile.toFile(), StandardCharsets.UTF_8)) {
        LinkReport.write(myrinet.links(), out);
      } catch (IOException e) {
        throw new IllegalArgumentException("--links: cannot write " + e.getMessage(), e);
      }
    }
  }

  private void runProcesses(Platform platform) throws InterruptedException {
    if (ranks > SharedMemory.MAX_RANKS) {
      throw new IllegalArgumentException(
          "--nic %s takes up to %d ranks, not %d"
              .formatted(platform.nic(), SharedMemory.MAX_RANKS, ranks));
    }
    // A bad setting is refused once here, rather than by every rank.
    var _ = platform.settings();
    Places places = places();
    var command = new RankCommand(program(places), arguments, platform, mpi.switches(), places);
    try (ProcessJob job = ProcessJob.create();
        Progress progress = Progress.start("fm run")) {
      job.run(command, ranks, statusLine(progress, ended -> done(ended) + ", " + job.directory()));
    }
  }

  private StatusLine statusLine(Progress progress, IntFunction<String> text) {
    IntConsumer draw = noProgress ? _ -> {} : ended -> progress.update(text.apply(ended));
    return new StatusLine(draw, progress::clear);
  }

  private String done(int ranksEnded) {
    return ranksEnded + " of " + ranks + " ranks done";
  }

  /**
   * Simulated ranks run one at a time, and hand over fastest on a single carrier thread. The
   * simulator adds carriers for ranks that wait in static initialisers, so the pool gets room for
   * one each. Both settings count only before the JVM's first virtual thread.
   */
  private static void useOneCarrier() {
    System.getProperties().putIfAbsent("jdk.virtualThreadScheduler.parallelism", "1");
    System.getProperties()
        .putIfAbsent("jdk.virtualThreadScheduler.maxPoolSize", "" + 2 * Myrinet.MAX_RANKS);
  }

  private String status(Network network, int ranksEnded) {
    String ended = done(ranksEnded);
    if (network instanceof Myrinet myrinet) {
      var reached = myrinet.progress();
      return String.format(
          Locale.ROOT,
          "%s, %,.1f ms simulated, %,d packets",
          ended,
          reached.virtualNanos() / 1e6,
          reached.packets());
    }
    return ended;
  }

  /** A lab says what is wrong in a student's terms, which a stack trace would only bury. */
  private static Optional<String> labAdvice(Throwable failure) {
    return CheckFailure.behind(failure).map(CheckFailure::advice);
  }

  private static void report(ExecutionException failure) {
    Throwable cause = failure.getCause();
    Optional<String> advice = labAdvice(failure);
    if (advice.isPresent()) {
      System.err.println("fm: " + advice.get());
    } else if (cause instanceof DeadlockException) {
      System.err.println("fm: " + cause.getMessage());
    } else if (cause != null) {
      System.err.print("fm: the network failed: ");
      cause.printStackTrace(System.err);
    }
  }
}
