package io.fastmessages.cli.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.bench.process.Scratch;
import io.fastmessages.bench.result.Json;
import io.fastmessages.labs.Check;
import io.fastmessages.labs.Labs;
import io.fastmessages.labs.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The child JVM that runs one check. It reads its job from a file and writes its result to one. */
final class CheckJvm {
  static final String JOB = "job.json";
  static final String RESULT = "result.json";
  private static final int MAX_OUTPUT_MIB = 16;

  record Job(String lab, int check, long seed, Map<String, byte[]> classFiles) {}

  private final Path directory;
  private final Job job;
  private final Check check;

  private CheckJvm(Path directory) throws IOException {
    this.directory = directory;
    job = Json.COMPACT.fromJson(Files.readString(directory.resolve(JOB)), Job.class);
    check = Labs.named(job.lab()).checks().get(job.check());
  }

  static void main(String[] args) throws IOException {
    new CheckJvm(Path.of(args[0])).run();
  }

  private void run() {
    InputStream fromParent = System.in;
    Thread.ofPlatform().daemon().start(() -> endWithParent(fromParent));
    System.setIn(InputStream.nullInputStream());
    var output = new PrintStream(new LimitedOutput(), false, UTF_8);
    System.setOut(output);
    System.setErr(output);
    finish(check.run(job.classFiles(), job.seed()));
  }

  /** The pipe ends only if the parent was killed, too abruptly to clean up for itself. */
  private void endWithParent(InputStream fromParent) {
    try {
      fromParent.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Scratch.delete(directory.toFile());
      halt();
    }
  }

  private synchronized void finish(Result result) {
    try {
      Files.write(directory.resolve(RESULT), Json.COMPACT.toJson(result).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      halt();
    }
  }

  /** Waits for none of the submission's threads, shutdown hooks or processes. */
  private static void halt() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }

  /** Discards what the submission prints, and fails it for a flood. */
  private final class LimitedOutput extends OutputStream {
    private long bytes;

    @Override
    public void write(int value) {
      count(1);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
      count(length);
    }

    private void count(int more) {
      bytes += more;
      if (bytes > MAX_OUTPUT_MIB << 20) {
        String flood =
            "Your code printed more than "
                + MAX_OUTPUT_MIB
                + " MiB. Look for a print in a loop that never ends, and"
                + " remove the prints that you used for debugging.";
        finish(new Result(check.name(), false, flood));
      }
    }
  }
}
