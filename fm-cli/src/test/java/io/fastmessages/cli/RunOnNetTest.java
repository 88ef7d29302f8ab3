package io.fastmessages.cli;

import static io.fastmessages.cli.Outcome.fm;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code fm run --nic net}. Its signals are in {@link RunOnProcessesTest}. */
class RunOnNetTest {
  @TempDir Path directory;

  @Test
  void ranksTalkThroughNettyAndPrintNothingOfTheirOwn() throws IOException {
    String program =
        """
        long length;
        void main() throws Exception {
          fm.register(0, message -> length = message.length());
          fm.send(1 - fm.rank(), 0, new byte[300_000], 0, 300_000 - fm.rank());
          fm.extractUntil(() -> length > 0);
          var threads = Thread.getAllStackTraces().keySet();
          IO.println(length + " " + threads.stream().anyMatch(t -> t.getName().startsWith("fm-net")));
        }\
        """;
    String file = Sources.compact(directory, program);
    assertThat(
            fm("run", "-n", "2", "--nic", "net", "--set", "encryption=always", file).cleanLines())
        .containsExactlyInAnyOrder("300000 true", "299999 true");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"Ring.java", "openmpi/Jacobi.java", "mpj/SampleSort.java"})
  void theExamplesRunUnchanged(String example) {
    String file = Outcome.ROOT.resolve("examples").resolve(example).toString();
    assertThat(fm("run", "-n", "4", "--nic", "net", file).cleanLines()).isNotEmpty();
  }

  @Test
  @Tag("slow")
  void aRankThatThrowsEndsTheJob() throws IOException {
    String program =
        """
        void main() {
          if (fm.rank() == 1) throw new IllegalStateException("broken");
          fm.extractUntil(() -> false);
        }\
        """;
    Outcome run = fm("run", "-n", "3", "--nic", "net", Sources.compact(directory, program));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .startsWith("fm: rank 1 failed: java.lang.IllegalStateException: broken")
        .doesNotContain("PeerLost");
  }

  @Test
  void aBadSettingOrTooManyRanksIsRefusedAtOnce() {
    assertThat(fm("run", "-n", "2", "--nic", "net", "--set", "encryption=yes", "Main").refusal())
        .contains("encryption", "always");
    assertThat(fm("run", "-n", "65", "--nic", "net", "Main").refusal()).contains("net", "64");
  }

  @Test
  void theClassPathHasTheNicAndOneLogProvider() throws IOException {
    assertThat(fm("classpath").out()).contains("fm-nic-net", "netty-handler", "slf4j-simple");
    Path services = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.createFile(services.resolve("org.slf4j.spi.SLF4JServiceProvider"));
    var own = ClassPath.parse(directory.toString());
    assertThat(new Places(own, ClasspathCommand.library(), null).classPath().toString())
        .contains("slf4j-api")
        .doesNotContain("slf4j-simple");
  }
}
