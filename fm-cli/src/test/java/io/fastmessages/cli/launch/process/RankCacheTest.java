package io.fastmessages.cli.launch.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.cli.launch.Jvm;
import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankCacheTest {
  private final ClassPath library = ClassPath.ofProperty("fm.library");

  @Test
  void aProgramsOwnNettyStaysAheadOfTheLibrarys(@TempDir Path own) throws IOException {
    var path = new ClassPath(List.of(own));
    assertThat(RankCache.of(RankCache.Kind.TCP, path, library).jars().toString())
        .contains("netty-");
    Files.createFile(
        Files.createDirectories(own.resolve("io/netty/util")).resolve("Version.class"));
    assertThat(RankCache.of(RankCache.Kind.TCP, path, library).jars().toString())
        .doesNotContain("netty-");
  }

  /** A rehearsal that fails is silent in use: ranks only start more slowly. */
  @Test
  void theRehearsalRunsToItsEnd() throws IOException, InterruptedException {
    List<String> java = Jvm.command(null);
    java.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            RankCache.of(RankCache.Kind.TCP, new ClassPath(List.of()), library).jars().toString()));
    java.addAll(List.of(Rehearsal.class.getName(), "TCP", Dialect.OPENMPI.jars().toString()));
    Process process = new ProcessBuilder(java).start();
    try {
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
