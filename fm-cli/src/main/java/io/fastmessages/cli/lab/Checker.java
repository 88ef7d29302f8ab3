package io.fastmessages.cli.lab;

import io.fastmessages.bench.process.Scratch;
import io.fastmessages.bench.result.Json;
import io.fastmessages.cli.launch.Jvm;
import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.CompileException;
import io.fastmessages.cli.program.SourceCompiler;
import io.fastmessages.labs.Check;
import io.fastmessages.labs.Lab;
import io.fastmessages.labs.Labs;
import io.fastmessages.labs.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/**
 * Compiles a submission, and runs each of a lab's checks in a JVM of its own.
 *
 * @param library what a submission is compiled against
 * @param timeoutSeconds the real time after which a check that nothing else stopped is ended
 */
public record Checker(Lab lab, ClassPath library, int timeoutSeconds) {
  private static final int HEAP_MIB = 512;
  private static final int MAX_MESSAGE_CHARS = 4000;
  private static final int AT_ONCE = Math.clamp(Runtime.getRuntime().availableProcessors(), 1, 4);

  /** The status of HotSpot's {@code ExitOnOutOfMemoryError}. */
  private static final int OUT_OF_MEMORY = 3;

  /** Returns a result for each check, in order. */
  public List<Result> check(Path file, long seed) {
    Map<String, byte[]> classFiles;
    try {
      classFiles = SourceCompiler.classFilesOf(file, library);
    } catch (CompileException e) {
      return failAll(file.getFileName() + " does not compile:\n" + e.getMessage());
    } catch (IllegalArgumentException e) {
      return failAll(String.valueOf(e.getMessage()));
    }
    return IntStream.range(0, lab.checks().size())
        .mapToObj(check -> new CheckJvm.Job(lab.name(), check, seed, classFiles))
        .gather(Gatherers.mapConcurrent(AT_ONCE, this::run))
        .map(Checker::printable)
        .toList();
  }

  /** Does in this JVM what checking does, on the first lab's skeleton, to load the same classes. */
  public static void rehearse(ClassPath library) throws IOException {
    Lab lab = Labs.all().getFirst();
    try (Scratch scratch = Scratch.inMemory()) {
      Path file = Files.write(scratch.directory().resolve(lab.file()), lab.read(lab.file()));
      var written = new CheckJvm.Job(lab.name(), 0, 0, SourceCompiler.classFilesOf(file, library));
      var job = Json.COMPACT.fromJson(Json.COMPACT.toJson(written), CheckJvm.Job.class);
      for (Check check : lab.checks()) {
        var _ = Json.COMPACT.toJson(check.run(job.classFiles(), job.seed()));
      }
    }
  }

  List<Result> failAll(String message) {
    return lab.checks().stream()
        .map(check -> printable(new Result(check.name(), false, message)))
        .toList();
  }

  /** A message may quote a student's text, of any length and with control characters. */
  private static Result printable(Result result) {
    String message = result.message().replace("\r", "").replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
    if (message.length() > MAX_MESSAGE_CHARS) {
      message = message.substring(0, MAX_MESSAGE_CHARS) + "\n... and more";
    }
    return new Result(result.name(), result.passed(), message);
  }

  private Result run(CheckJvm.Job job) {
    String name = lab.checks().get(job.check()).name();
    try (Scratch scratch = Scratch.inMemory()) {
      Path directory = scratch.directory();
      Files.writeString(directory.resolve(CheckJvm.JOB), Json.COMPACT.toJson(job));
      Process child = scratch.start(command(directory));
      if (!child.waitFor(timeoutSeconds, TimeUnit.SECONDS)) {
        return new Result(
            name,
            false,
            "The check was stopped after %s s of real time. Look for an endless loop, or a wait"
                    .formatted(timeoutSeconds)
                + " that is not extractUntil. On a very slow computer, raise --timeout.");
      }
      Path result = directory.resolve(CheckJvm.RESULT);
      return Files.exists(result)
          ? Json.COMPACT.fromJson(Files.readString(result), Result.class)
          : new Result(name, false, earlyEnd(child.exitValue()));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot run the check '" + name + "': " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted during the check '" + name + "'", e);
    }
  }

  private static String earlyEnd(int status) {
    return status == OUT_OF_MEMORY
        ? "Your code ran out of memory: a check has %s MiB.".formatted(HEAP_MIB)
            + " Look for an array or a collection that grows without end."
        : "The JVM exited with status %s before the check was over.".formatted(status)
            + " Your code must return from its methods, and not exit or halt.";
  }

  /** Memory and locale are fixed, so that the same file gets the same marks everywhere. */
  private static ProcessBuilder command(Path directory) {
    List<String> command = Jvm.command(System.getProperty("fm.command.cache"));
    command.addAll(List.of("-Xmx" + HEAP_MIB + "m", "-XX:+ExitOnOutOfMemoryError"));
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-Duser.language=en", "-Duser.country=US"));
    command.addAll(
        List.of("-cp", ClassPath.parse(System.getProperty("java.class.path")).toString()));
    command.addAll(List.of(CheckJvm.class.getName(), directory.toString()));
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
  }
}
