package io.fastmessages.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the checkout's fm script, with a mock Maven that builds a script to echo its arguments. */
@DisabledOnOs(OS.WINDOWS)
class ScriptTest {
  @TempDir Path directory;
  private Path root;
  private Path source;

  @BeforeEach
  void makeCheckout() throws IOException {
    root = directory.toRealPath().resolve("a checkout");
    Files.createDirectories(root.resolve("scripts"));
    for (String script : List.of("fm", "scripts/find-jdk")) {
      Files.copy(
          Outcome.ROOT.resolve(script), root.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
    }
    source = Files.createDirectories(root.resolve("fm-core/src/main")).resolve("A.java");
    Files.createFile(source);
    Files.createDirectories(directory.resolve("a jdk/bin"));
    Files.writeString(directory.resolve("a jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
    tool("javac", "");
    tool("echo-arguments", "printf '%s\\n' \"$@\"");
    tool(
        "mvn",
        """
        echo built >> builds
        echo chatter
        sleep 0.3
        mkdir -p "$CHECKOUT/fm-dist/target/fm"
        cp "$JAVA_HOME/bin/echo-arguments" "$CHECKOUT/fm-dist/target/fm/fm"
        """);
    Files.createSymbolicLink(directory.resolve("link"), Path.of("a checkout/fm"));
  }

  private void tool(String name, String body) throws IOException {
    Path tool = Files.writeString(directory.resolve("a jdk/bin/" + name), "#!/bin/sh\n" + body);
    assertThat(tool.toFile().setExecutable(true)).isTrue();
  }

  private Outcome fm(String... args) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(directory.resolve("link").toString());
    builder.command().addAll(List.of(args));
    builder.environment().put("CHECKOUT", root.toString());
    builder.environment().put("JAVA_HOME", directory.resolve("a jdk").toString());
    String path = directory.resolve("a jdk/bin") + File.pathSeparator + System.getenv("PATH");
    builder.environment().put("PATH", path);
    return Outcome.of(builder.directory(directory.toFile()));
  }

  private int builds() throws IOException {
    return Files.readAllLines(directory.resolve("builds")).size();
  }

  @Test
  void buildsQuietlyAndAgainOnlyAfterAChange() throws Exception {
    assertThat(fm("run", "a b", "", "*").cleanLines()).containsExactly("run", "a b", "", "*");
    fm("machines").cleanLines();
    assertThat(builds()).isEqualTo(1);
    Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
    fm("machines").cleanLines();
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void twoStartsShareOneBuild() throws Exception {
    var other = new FutureTask<>(() -> fm("machines"));
    Thread.ofPlatform().start(other);
    assertThat(fm("machines").cleanLines()).isEqualTo(other.get().cleanLines());
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void takesOverTheLockOfAStartThatDied() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Path lock = Files.createDirectories(root.resolve("target")).resolve("fm.lock");
    Files.createSymbolicLink(lock, Path.of(Long.toString(dead.pid())));
    assertThat(fm("machines").cleanLines()).endsWith("machines");
  }

  @Test
  void aFailedBuildShowsItsLogAndRunsNothing() throws Exception {
    tool("mvn", "echo 'A.java: broken'; exit 1");
    Outcome run = fm("machines");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("A.java: broken", "the build failed");
  }
}
