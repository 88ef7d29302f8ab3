package io.fastmessages.cli;

import static io.fastmessages.cli.Outcome.fm;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.labs.Lab;
import io.fastmessages.labs.Labs;
import io.fastmessages.labs.StudentSeed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabCommandTest {
  private static final String FILE = "PingPong.java";

  @TempDir Path directory;

  private static String solution() throws IOException {
    return Files.readString(Outcome.ROOT.resolve("labs/solutions/pingpong", FILE));
  }

  private Outcome lab(String action, String... options) {
    var args = new ArrayList<>(List.of("lab", action, "pingpong", directory.toString()));
    args.addAll(List.of(options));
    return fm(args.toArray(String[]::new));
  }

  private void save(String file, String text) throws IOException {
    Files.createDirectories(directory.resolve(file).getParent());
    Files.writeString(directory.resolve(file), text);
  }

  @Test
  void listsNamesAndTitles() {
    assertThat(fm("lab", "list").cleanLines()).hasSameSizeAs(Labs.all());
    assertThat(fm("lab", "list", "--json").out()).startsWith("[{\"name\":\"pingpong\",\"title\":");
  }

  @Test
  void startingAgainKeepsTheWorkAndTheSeed() throws IOException {
    lab("start", "--student", "Ada").cleanLines();
    assertThat(directory.toFile().list()).containsOnly(FILE, Lab.HANDOUT, StudentSeed.FILE);
    save(FILE, "mine");
    assertThat(lab("start").out()).contains("kept").doesNotContain("wrote");
    assertThat(lab("start", "--seed", "5").refusal()).contains("another seed");
    assertThat(directory.resolve(FILE)).hasContent("mine");
    assertThat(StudentSeed.read(directory)).isEqualTo(StudentSeed.ofName("ada"));
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    assertThat(fm("lab", "start", "ping").refusal()).contains("no lab 'ping'", "pingpong");
    assertThat(lab("check").refusal()).contains("no " + FILE, "fm lab start");
    assertThat(lab("mark").refusal()).contains("is empty");
    save(FILE, "");
    save(StudentSeed.FILE, "seven");
    assertThat(lab("check").refusal()).contains("seed.txt", "whole number");
  }

  @Test
  void aFileThatCannotBeCompiledFailsEveryCheckWithOneMessage() throws IOException {
    save(FILE, solution().replace("return high;", "return high"));
    Outcome outcome = lab("check");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).containsOnlyOnce("';' expected").contains("Passed 0 of 4");
    Files.writeString(directory.resolve(FILE), solution(), UTF_16);
    assertThat(lab("check").out()).contains("save it as UTF-8");
  }

  @Test
  void aSolutionPassesAsAnEditorOnWindowsSavesIt() throws IOException {
    save(FILE, "\uFEFFpackage week.one;\r\n" + solution().replace("\n", "\r\n"));
    save(StudentSeed.FILE, "\uFEFF42\r\n");
    assertThat(lab("check", "--json").cleanLines())
        .singleElement()
        .asString()
        .startsWith("{\"lab\":\"pingpong\",\"seed\":42,\"passed\":true,\"score\":4,\"out_of\":4,");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "while (bytes > 0) {} | loop for ever",
        "while (bytes > 0) System.out.println(\"PASS latency\"); | printed more than",
        "for (Object[] a = {}; bytes > 0; ) a = new Object[] {a, new int[9999]}; | out of memory",
        "System.exit(0); | System.exit(0)",
        "Runtime.getRuntime().halt(0); | exited with status 0",
        "while (bytes > 0) java.util.concurrent.locks.LockSupport.park(); | kept the others"
      })
  void runawayCodeFailsItsOwnCheckAndLeavesNoProcess(String code, String message)
      throws IOException {
    String method = "latencyMicros(Endpoint fm, int bytes) {";
    save(FILE, solution().replace(method, method + code));
    List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
    Outcome outcome = lab("check");
    assertThat(outcome.out()).contains("FAIL  latency", message, "Passed 3 of 4");
    assertThat(outcome.out()).doesNotContain("PASS  latency");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(ProcessHandle.current().descendants()).isSubsetOf(before);
  }

  @Test
  @Tag("slow")
  void aWaitThatNothingElseEndsMeetsTheTimeout() throws IOException {
    String field = "private int awaited;";
    save(
        FILE,
        solution()
            .replace(
                field,
                field + "{ new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); }"));
    assertThat(lab("check", "--timeout", "1").out()).contains("after 1 s", "Passed 0 of 4");
  }

  @Test
  @Tag("slow")
  void everySkeletonRuns() throws IOException, InterruptedException {
    for (Lab lab : Labs.all()) {
      Path work = directory.resolve(lab.name());
      fm("lab", "start", lab.name(), work.toString(), "--seed", "1").cleanLines();
      String command =
          Files.readString(work.resolve(Lab.HANDOUT))
              .lines()
              .filter(line -> line.matches("\\s*(\\./)?fm run .*"))
              .findFirst()
              .orElseThrow();
      String[] args = command.replaceAll(".*?fm (run [^#]*).*", "$1").strip().split(" +");
      Outcome outcome = Outcome.of(Outcome.fmCommand(args).directory(work.toFile()));
      if (lab.name().equals("lanai")) {
        // The student has yet to write the receiving half of this control program.
        assertThat(outcome.err()).contains("a packet waits for receive()").hasLineCount(1);
      } else {
        assertThat(outcome.status()).as("%s: %s", command, outcome).isZero();
      }
    }
  }

  @Test
  @Tag("slow")
  void labThreeSaysWhenTheStudentsProgramIsNotOnTheLanais()
      throws IOException, InterruptedException {
    String file = Outcome.ROOT.resolve("labs/solutions/lanai/Firmware.java").toString();
    assertThat(Outcome.fmProcess("run", "-n", "4", file).err())
        .contains("Add --set lanai.program=Firmware")
        .hasLineCount(1);
  }

  @Test
  @Tag("slow")
  void marksAFolderWithARowForEveryStudent() throws IOException {
    save("=1+1.java", "not Java");
    save("Lovelace, Ada/pingpong/" + FILE, solution().replace("ROUNDS / 2", "ROUNDS"));
    save("Lovelace, Ada/pingpong/seed.txt", "7");
    save("absent/notes.txt", "");
    save("late.zip", "");
    List<String> rows = lab("mark").cleanLines();
    assertThat(rows).hasSize(5);
    assertThat(rows.get(0))
        .isEqualTo("student,seed,score,out_of,echo,latency,bandwidth,half-power,first_failure");
    assertThat(rows.get(1)).startsWith("'=1+1,0,0,4,0,0,0,0,\"'=1+1.java does not compile");
    assertThat(rows.get(2)).startsWith("\"Lovelace, Ada\",7,3,4,1,0,1,1,").contains("round trip");
    assertThat(rows.get(3)).startsWith("absent,,0,4,").endsWith("holds no " + FILE);
    assertThat(rows.get(4)).startsWith("late.zip,,0,4,");
    assertThat(lab("mark", "--seeds-from-names").out())
        .contains("Ada\"," + StudentSeed.ofName("Lovelace, Ada") + ",3,4,");
  }
}
