package io.fastmessages.cli.launch.process;

import io.fastmessages.Endpoint;
import io.fastmessages.cli.launch.Jvm;
import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.Dialect;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.mpi.Session;
import io.fastmessages.net.Cluster;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The JDK's ahead-of-time cache of the classes that a rank needs, made from a {@link Rehearsal} the
 * first time. It holds no method profiles, so that the JIT compiles for the user's program.
 *
 * @param jars what it is made from, with which a rank's class path must start
 */
record RankCache(Kind kind, ClassPath jars) {
  /** Each has a cache of its own, since a JVM loads all of a cache, and the later are larger. */
  enum Kind {
    MEMORY,
    TCP,
    TLS
  }

  private static final Duration STEP_LIMIT = Duration.ofMinutes(1);

  /** Returns the cache for a job on a class path that ends with the library's. */
  static RankCache of(Kind kind, ClassPath own, ClassPath library) {
    ClassPath base =
        ClassPath.holding(RankMain.class, Endpoint.class, Matcher.class, Session.class);
    // A program's own copy of one of these libraries must stay ahead of the library's.
    return kind != Kind.MEMORY
            && !own.has("io/netty/util/Version.class")
            && !own.has("org/slf4j/Logger.class")
            && !own.has("com/hierynomus/asn1/ASN1OutputStream.class")
        ? new RankCache(
            kind,
            base.then(ClassPath.holding(Cluster.class))
                .then(library.only("netty-", "slf4j-", "asn-one")))
        : new RankCache(Kind.MEMORY, base);
  }

  /** Returns the cache's file in a directory, or nothing if it cannot be made. */
  Optional<Path> in(Path directory) throws InterruptedException {
    if (!jars.entries().stream().allMatch(Files::isRegularFile)) {
      return Optional.empty();
    }
    String prefix = "rank-" + kind + "-";
    Path file = directory.resolve(prefix + Integer.toHexString(jars.stamp().hashCode()) + ".aot");
    try {
      if (!Files.exists(file)) {
        removeOutdated(Files.createDirectories(directory), prefix);
        make(file);
      }
      return Files.size(file) == 0 ? Optional.empty() : Optional.of(file);
    } catch (IOException _) {
      // Ranks only start more slowly without it.
      return Optional.empty();
    }
  }

  private static void removeOutdated(Path directory, String prefix) throws IOException {
    try (DirectoryStream<Path> outdated = Files.newDirectoryStream(directory, prefix + "*.aot")) {
      outdated.forEach(RankCache::remove);
    }
  }

  /** Leaves an empty file if the JVM cannot make a cache, so that no later job tries again. */
  private void make(Path file) throws IOException, InterruptedException {
    Path recording = Files.createTempFile(file.getParent(), "recording", null);
    Path draft = Files.createTempFile(file.getParent(), "draft", null);
    recording.toFile().deleteOnExit();
    draft.toFile().deleteOnExit();
    try {
      String[] record = {
        "-XX:AOTMode=record",
        "-XX:-AOTRecordTraining",
        Rehearsal.class.getName(),
        kind.name(),
        Dialect.OPENMPI.jars().toString()
      };
      // Adapters are made for this processor, and would be used unchecked on another host's.
      String[] create = {"-XX:AOTMode=create", "-XX:-AOTAdapterCaching", "-XX:AOTCache=" + draft};
      if (step(recording, record) && step(recording, create)) {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.createFile(file);
      }
    } finally {
      remove(recording);
      remove(draft);
    }
  }

  private boolean step(Path recording, String... options) throws IOException, InterruptedException {
    List<String> java = Jvm.command(null);
    java.addAll(List.of("-cp", jars.toString(), "-XX:AOTConfiguration=" + recording));
    java.add("-XX:+UnlockDiagnosticVMOptions");
    java.addAll(List.of(options));
    Process process =
        new ProcessBuilder(java).redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
    try {
      if (!process.waitFor(STEP_LIMIT) || process.exitValue() > ProcessJob.SIGNALLED) {
        throw new IOException("cut short, which says nothing of the next try");
      }
      return process.exitValue() == 0;
    } finally {
      process.destroyForcibly();
    }
  }

  /** The JVM makes its files read-only, and Windows removes no such file. */
  private static void remove(Path file) {
    var _ = file.toFile().setWritable(true);
    var _ = file.toFile().delete();
  }
}
