package io.fastmessages.bench.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
  @TempDir Path root;

  @Test
  void anArchivesJarIsFoundByItsModulesWholeName() throws IOException {
    Path lib = root.resolve("my tools/fm/lib");
    Path dialects = Files.createDirectories(lib.resolve("mpi"));
    Files.createFile(dialects.resolve("fm-mpi-mpj-1.0.jar"));
    Files.createFile(lib.resolve("fm-mpi.jar"));

    assertThat(Installation.module(lib, "fm-mpi-mpj")).hasFileName("fm-mpi-mpj-1.0.jar");
    assertThat(Installation.module(lib, "fm-mpi")).hasFileName("fm-mpi.jar");
    assertThatThrownBy(() -> Installation.module(lib, "fm-bench-mpj"))
        .isInstanceOf(BenchmarkException.class)
        .hasMessageContainingAll("fm-bench-mpj", "is missing");
  }
}
