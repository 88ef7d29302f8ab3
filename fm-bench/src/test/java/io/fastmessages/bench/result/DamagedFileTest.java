package io.fastmessages.bench.result;

import static io.fastmessages.bench.report.SavedRuns.stored;
import static io.fastmessages.bench.report.SavedRuns.wall;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Saved results as editors, shells and other tools leave them. */
class DamagedFileTest {
  @TempDir Path directory;

  @Test
  void aFileFromWindowsReadsTheSameOrIsRefusedForItsEncoding() throws IOException {
    Path file =
        Files.writeString(directory.resolve("a.json"), "\uFEFF" + stored().replace("\n", "\r\n"));
    assertThat(Report.read(file)).isEqualTo(Report.fromJson(stored()));
    Files.writeString(file, stored(), UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.read(file))
        .withMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "results"       | "other"       | lacks "results"
          "bytes": 16,    | ''            | results[0] lacks "bytes"
          "latency"       | "jitter"      | results[0].case is "jitter", and must be one of latency,
          "ns": 24207.277 | "ns": 0       | positive times
          "ns": 24207.277 | "ns": "24,2"  | 24,2
          "bytes": 128,   | "bytes": 16,  | repeats
          "modelled"      | "wall"        | must be modelled
          "bytes": 16,    | "bytes": 16.5, | results[0].bytes is 16.5, and must be a whole
          "bytes": 16,    | "bytes": 4294967312, | must be a whole number in range
          "ns": 24207.277 | "ns": null    | results[0].ns is null, and must be a number
          "ns": 24207.277 | "ns": NaN     | results[0].ns is "NaN", and must be a number
          "model": 32.936385 | "model": 1e999 | published[1].model
          "levelled": true | "levelled": "yes" | must be true or false
          "ignore"        | "Ignore"      | must be one of ignore, whole, stream
          "set": []       | "set": ["a=1",] | set[1] is null
          "set": []       | "set": "a=1"  | must be a list
          "rounds": 1,    | "rounds": 1   | at line 17
          """)
  void aDamagedFileIsRefusedInOneLineThatNamesTheCause(String good, String bad, String cause)
      throws IOException {
    Path file = Files.writeString(directory.resolve("a.json"), stored().replace(good, bad));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.read(file))
        .withMessageContainingAll("a.json", cause)
        .withMessageNotContaining("\n");
  }

  @Test
  void aSweepIsNotTakenForOneRun() {
    var sweep = new Sweep(Report.FORMAT, "k", List.of(new Sweep.Step("1", wall(100, 5, 40))), null);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.fromJson(sweep.toJson()))
        .withMessageContaining("a sweep");
  }

  @Test
  void anotherLayoutOrSpellingOfNumbersAndALaterReleasesFieldsReadTheSame() throws IOException {
    String reformatted =
        "// before the change\n"
            + stored()
                .replace("\"format\": 1", "\"format\": \"1\"")
                .replaceAll("\n *", "")
                .replace("\"bytes\": 16,", "\"later\": {\"a\": [1]}, \"bytes\": 1.6e1,")
                .replace("25.0,", "25,")
                .replace("µ", "\\u00b5");

    assertThat(Report.fromJson(reformatted)).isEqualTo(Report.fromJson(stored()));
  }

  static List<Arguments> otherFiles() throws IOException {
    return List.of(
        arguments("\uFEFF\r\n", "it is empty"),
        arguments(stored().substring(0, 1000), "cut off at line"),
        arguments(stored().substring(0, stored().indexOf("sparc")), "cut off at line 6"),
        arguments(stored() + stored(), "more text follows the results at line 165"),
        arguments(stored() + "Report page: fm-bench.html\n", "more text follows"),
        arguments("fm bench 30 s 8%\n" + stored(), "starts with 'fm bench 30 s 8%...'"),
        arguments(stored("simulated-mesh.csv"), "starts with 'contender,case"),
        arguments(
            "\uFEFF" + stored("simulated-mesh.csv").replace(',', ';'),
            "starts with 'contender;case"),
        arguments("<!DOCTYPE html>\n<html>", "starts with '<!DOCTYPE html>"),
        arguments("[" + stored() + "]", "starts with '[{"),
        arguments("{\"traceEvents\": [], \"otherData\": {\"format\": 1}}", "JSON, but not that of"),
        arguments("{\"format\": 1, \"stages\": []}", "JSON, but not that of"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("otherFiles")
  void whatIsNotOneWholeRunIsRefusedAsWhatItIs(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.fromJson(text))
        .withMessageContaining(cause)
        .withMessageNotContaining("\n");
  }

  @Test
  void aFileBeyondTheLimitIsRefused() throws IOException {
    Path file = directory.resolve("huge.json");
    try (var huge = new RandomAccessFile(file.toFile(), "rw")) {
      huge.setLength((64 << 20) + 1);
    }

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Report.read(file))
        .withMessageContaining("limit of 64 MiB");
  }
}
