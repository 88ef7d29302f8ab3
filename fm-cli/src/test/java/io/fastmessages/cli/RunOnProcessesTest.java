package io.fastmessages.cli;

import static io.fastmessages.cli.Outcome.fm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only real processes show: signals, files, and a job seen from outside. */
class RunOnProcessesTest {
  /** Rank 0 fills its ring to rank 1 and prompts. Rank 1 never extracts, and resists an exit. */
  private static final String WAITER =
      """
      void main(String[] args) throws Exception {
        if (fm.rank() == 0) {
          while (fm.trySend(1, 0, new byte[100], 0, 100)) {}
        } else if (args.length > 0) {
          Runtime.getRuntime().addShutdownHook(new Thread(() -> { while (true) LockSupport.park(); }));
        }
        long pid = ProcessHandle.current().pid();
        IO.println(fm.rank() + " " + pid + " " + System.getProperty("fm.directory"));
        if (fm.rank() == 0) {
          fm.extractUntil(() -> false);
        }
        Thread.sleep(50_000);
      }\
      """;

  @TempDir static Path shared;
  private static String waiter;

  @TempDir Path directory;
  private final List<ProcessHandle> started = new ArrayList<>();
  private final ProcessHandle[] ranks = new ProcessHandle[2];
  private Process launcher;
  private Path job;
  private String nic = "processes";

  @BeforeAll
  static void compile() throws IOException {
    waiter = Sources.javac(Sources.compact(shared, WAITER));
  }

  @AfterEach
  void killLeftovers() {
    started.forEach(ProcessHandle::destroyForcibly);
  }

  private void launch(String arguments) throws IOException {
    var command = Outcome.fmCommand("run", "--nic", nic, "--no-progress");
    command.command().addAll(List.of(arguments.split("\\|")));
    launcher = command.redirectError(directory.resolve("err").toFile()).start();
    started.add(launcher.toHandle());
  }

  private void launchWaiters(String more) throws IOException {
    launch("-n|2|--set|ring_bytes=4096|-cp|" + waiter + "|Program" + more);
    for (int line = 0; line < ranks.length; line++) {
      String[] words = launcher.inputReader().readLine().split(" ", 3);
      ProcessHandle rank = ProcessHandle.of(Long.parseLong(words[1])).orElseThrow();
      ranks[Integer.parseInt(words[0])] = rank;
      started.add(rank);
      job = Path.of(words[2]);
    }
    assertThat(job).isDirectory();
  }

  private static void signal(String name, ProcessHandle process) throws Exception {
    var kill = new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid());
    assertThat(Outcome.of(kill).cleanLines()).isEmpty();
  }

  private void assertEnds(int status, String message) throws Exception {
    assertThat(launcher.waitFor()).isEqualTo(status);
    assertThat(Files.readAllLines(directory.resolve("err"))).containsExactly(message);
    assertThat(ranks).noneMatch(ProcessHandle::isAlive);
    assertThat(job).doesNotExist();
  }

  @Test
  void awkwardArgumentsAndAClassPathTooLongForACommandLineArrive() throws IOException {
    Path place = Files.createDirectory(directory.resolve("it's #1 @ home"));
    String file =
        Sources.write(
            place,
            "Echo.java",
            "class Echo { void main(String[] args) { IO.println(java.util.List.of(args)); } }");
    var path = new StringBuilder(Sources.javac(file));
    for (int i = 0; path.length() < 140_000; i++) {
      path.append(File.pathSeparator).append(place.resolve("x".repeat(100) + i));
    }
    String[] args = {"a \"b\" c\\", "", "*", "@x", "\u00e9", ""};
    List<String> line =
        new ArrayList<>(List.of("run", "-n", "1", "--nic", "processes", "-cp", "" + path, "Echo"));
    line.addAll(List.of(args));
    assertThat(Outcome.fm(line.toArray(String[]::new)).cleanLines())
        .containsExactly(List.of(args).toString());
  }

  @Test
  void statusShowsARunningJobAndAKilledRankIsNamedRatherThanThePeerThatMissesIt() throws Exception {
    launchWaiters("");
    assertThat(fm("status", job.toString()).cleanLines())
        .anyMatch(line -> line.contains("2 ranks") && line.contains("4,096"))
        .anyMatch(line -> line.matches(" *1 +running"))
        .anyMatch(line -> line.matches(" *0 +1 +[34],\\d+ +(8\\d|9\\d|100)%"))
        .noneMatch(line -> line.matches(" *1 +0 .*"));
    assertThat(fm("status").out()).contains(job.toString());
    signal("KILL", ranks[1]);
    assertEnds(137, "fm: rank 1 was killed by signal 9");
  }

  @ParameterizedTest
  @CsvSource({"INT, 130, ''", "TERM, 143, |stubborn"})
  void aSignalToTheLauncherLeavesNoProcessOrFile(String name, int status, String more)
      throws Exception {
    // A build in a script's background ignores SIGINT, and so does all that it starts.
    assumeTrue(Outcome.of(new ProcessBuilder("bash", "-c", "trap -p " + name)).out().isEmpty());
    launchWaiters(more);
    signal(name, launcher.toHandle());
    assertEnds(status, "fm: the job was stopped by a signal");
  }

  @Test
  @Tag("slow")
  void aKilledRankEndsAJobOverTcp() throws Exception {
    nic = "net";
    launchWaiters("");
    assertThat(fm("status", job.toString()).cleanLines())
        .singleElement()
        .asString()
        .contains("--nic net");
    signal("KILL", ranks[1]);
    assertEnds(137, "fm: rank 1 was killed by signal 9");
  }

  @Test
  @Tag("slow")
  void aSignalToTheLauncherEndsAJobOverTcp() throws Exception {
    nic = "net";
    launchWaiters("|stubborn");
    signal("TERM", launcher.toHandle());
    assertEnds(143, "fm: the job was stopped by a signal");
  }

  @Test
  @Tag("slow")
  void ranksOverTcpEndWhenTheLauncherIsKilled() throws Exception {
    nic = "net";
    killTheLauncher();
  }

  @Test
  void ranksEndAndTidyUpWhenTheLauncherIsKilled() throws Exception {
    killTheLauncher();
  }

  private void killTheLauncher() throws Exception {
    launchWaiters("|stubborn");
    signal("KILL", launcher.toHandle());
    for (ProcessHandle rank : ranks) {
      // An orphan that nobody reaps still counts as alive, but has no command any more.
      while (rank.info().command().isPresent()) {
        Thread.sleep(20);
      }
    }
    assertThat(job).doesNotExist();
  }

  @Test
  void aRankThatFillsItsHeapFailsTheJobThoughAnotherOfItsThreadsLives() throws Exception {
    String program =
        """
        static Object[] kept;
        void main() {
          new Thread(() -> { while (true) LockSupport.park(); }).start();
          while (true) kept = new Object[] {kept};
        }\
        """;
    String classes = Sources.javac(Sources.compact(directory, program));
    var command =
        Outcome.fmCommand("run", "--nic", "processes", "-n", "1", "-cp", classes, "Program");
    command.environment().put("FM_JAVA_OPTS", "-Xmx16m");
    launcher = command.redirectError(directory.resolve("err").toFile()).start();
    started.add(launcher.toHandle());
    assertThat(launcher.waitFor()).isEqualTo(1);
    assertThat(directory.resolve("err"))
        .content()
        .contains("fm: rank 0 failed: java.lang.OutOfMemoryError");
  }

  @Test
  void aPromptShowsBeforeItsAnswerIsTyped() throws Exception {
    String program = "void main() { IO.println(\"hello \" + IO.readln(\"?\")); }";
    launch("-n|1|-cp|" + Sources.javac(Sources.compact(directory, program)) + "|Program");
    assertThat(launcher.inputReader().read()).isEqualTo('?');
    launcher.outputWriter().append("you\n").close();
    assertThat(launcher.inputReader().lines()).containsExactly("hello you");
    assertThat(launcher.waitFor()).isZero();
  }

  @Test
  void anyThreadMayJoinAndARankNeedNot() throws IOException {
    String file =
        Sources.write(
            directory,
            "Late.java",
            """
            import io.fastmessages.*;
            void main(String[] args) throws Exception {
              try {
                Files.createFile(Path.of(args[0]));
              } catch (FileAlreadyExistsException e) {
                IO.println(CompletableFuture.supplyAsync(FastMessages::join).get().size() + args[1]);
              }
            }\
            """);
    String first = directory.resolve("first").toString();
    assertThat(fm("run", "-n", "2", "--nic", "processes", file, first, " @a *").cleanLines())
        .containsExactly("2 @a *");
  }

  @Test
  void messagesLeftUndeliveredAtTheEndFailTheJob() throws IOException {
    String file =
        Sources.compact(
            directory,
            """
            void main() throws Exception {
              if (fm.rank() == 1) Thread.sleep(50_000);
              fm.register(0, _ -> fm.send(1, 0, new byte[9 << 20], 0, 9 << 20));
              fm.send4(0, 0, 0, 0, 0, 0);
              while (fm.extract() == 0) {}
            }\
            """);
    Outcome run = fm("run", "-n", "2", "--nic", "processes", "--set", "linger_ms=1", file);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith("fm: rank 0 failed: io.fastmessages.UndeliveredException");
  }
}
