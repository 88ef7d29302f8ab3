package io.fastmessages.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int bench(String options) {
    return Fm.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(("bench " + options).split(" ", -1));
  }

  @Test
  void measuresTheChosenSizesAndCasesThroughTheBenchmarksJar() {
    int status = bench("--quick --cases one-way --sizes 1K,128,1kib,512B --json --no-page");

    assertThat(err.toString()).isEmpty();
    assertThat(status).isZero();
    Report report = Report.fromJson(out.toString());
    assertThat(report.machine()).isEqualTo("sparc-1995");
    assertThat(report.results()).extracting(Measurement::bytes).containsExactly(128, 512, 1024);
  }

  @Test
  void aSweepRunsEachValueAndAPageThatCannotBeWrittenLosesNothing() {
    int status =
        bench(
            "--quick --cases latency --sizes 16 --sweep lanai.mhz=25,50 --csv --page"
                + " absent/a.html");
    assertThat(status).isEqualTo(1);
    assertThat(err.toString()).contains("absent/a.html", "no such directory");
    List<String> rows = out.toString().lines().toList();
    assertThat(rows).hasSize(3);
    assertThat(rows.get(1)).endsWith(",lanai.mhz,25");
    assertThat(rows.get(2)).endsWith(",lanai.mhz,50");
    int ns = List.of(rows.getFirst().split(",")).indexOf("ns");
    assertThat(Double.valueOf(rows.get(2).split(",", -1)[ns]))
        .isLessThan(Double.valueOf(rows.get(1).split(",", -1)[ns]));
  }

  @Test
  void aTrialThatFailsLeavesTheOthersResultsAndFailsTheCommand() {
    int status =
        bench("--cases latency --sizes 16,128 --sweep max_message_bytes=8,64 --csv --no-page");

    assertThat(status).isEqualTo(1);
    assertThat(out.toString().lines())
        .hasSize(2)
        .last()
        .asString()
        .startsWith("fm,latency,16,")
        .endsWith(",64");
    assertThat(err.toString())
        .contains(
            "max_message_bytes=8: fm latency 16 B failed",
            "max_message_bytes=64: fm latency 128 B failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --sizes 1.5K                    | whole numbers
          --sizes 4096M                   | 64 MiB
          --cases latensy                 | one-way
          --rounds 0                      | from 1 to
          --peers --nic sim               | --nic threads
          --peers --topology clos         | --nic threads
          --peers --handler ignore        | always copied
          --placement far                 | --nic threads
          --cases token-ring              | --nic threads
          --contenders aeron              | --nic threads
          --nic net --cases token-ring    | --nic threads
          --nic net --contenders agrona   | --nic threads
          --peers --contenders fm-tls     | --nic net
          --sweep lanai.mhz               | KEY=A,B,C
          --sweep lanai.mhz=25,,50        | KEY=A,B,C
          --sweep lanai.mhz=25,25         | each once
          --sweep lanai.mhz=25,fast       | fast
          --sweep machine=pci-1998,vax    | vax
          --sweep linger_ms=1,2 --peers   | one contender
          --page results.json             | .html
          --json --csv                    | choose one
          --set lanai.mzh=5               | lanai.mhz
          --nic threads --set ring_byte=5 | ring_bytes
          --nic threads --handler ignore  | always copied
          """)
  void refusesBadOptionsInOneLineBeforeMeasuring(String options, String cause) {
    assertThat(bench(options)).isEqualTo(2);
    assertThat(err.toString()).contains(cause).hasLineCount(1);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void jmhAndTheRivalsAreNotOnTheCommandsClassPath() {
    ClassLoader loader = BenchCommand.class.getClassLoader();

    assertThat(loader.getResource("io/fastmessages/bench/run/Suite.class")).isNotNull();
    assertThat(loader.getResource("io/aeron/Aeron.class")).isNull();
    assertThat(loader.getResource("org/agrona/DirectBuffer.class")).isNull();
    assertThat(loader.getResource("org/openjdk/jmh/Main.class")).isNull();
  }
}
