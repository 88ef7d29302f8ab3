package io.fastmessages.bench.process;

import io.fastmessages.bench.BenchmarkException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the programs that trials need, in an unpacked archive or in a checkout that is built. */
public final class Installation {
  private Installation() {}

  /** Returns the launcher of this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Returns the property {@code fm.benchmarks}, or else the jar beside this module's. */
  public static String benchmarks() {
    String given = System.getProperty("fm.benchmarks");
    return given != null ? given : existing(directory().resolve("benchmarks.jar")).toString();
  }

  /** Returns the classes of another of this project's modules. */
  public static Path module(String name) {
    return module(directory(), name);
  }

  /** An archive has the jar in the directory or just below. In a checkout, that is a target. */
  static Path module(Path directory, String name) {
    Pattern jar = Pattern.compile(Pattern.quote(name) + "(-\\d.*)?\\.jar");
    try (Stream<Path> files = Files.walk(directory, 2)) {
      return files
          .filter(file -> jar.matcher(file.getFileName().toString()).matches())
          .findFirst()
          .orElseGet(
              () -> existing(directory.resolve("../../" + name + "/target/classes").normalize()));
    } catch (IOException e) {
      throw new BenchmarkException("cannot find " + name + " in " + directory + ": " + e, e);
    }
  }

  private static Path existing(Path path) {
    if (!Files.exists(path)) {
      throw new BenchmarkException(
          path + " is missing; unpack the archive again, or build the checkout with mvn package");
    }
    return path;
  }

  private static Path directory() {
    try {
      Path own =
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Objects.requireNonNull(own.getParent());
    } catch (URISyntaxException e) {
      throw new BenchmarkException("cannot find the benchmarks' jars: " + e.getMessage(), e);
    }
  }
}
