package io.fastmessages.bench.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.mpi.MpjExpress;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.run.JmhProcess;
import java.io.File;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The shortest trials of both dialects through JMH, here because this module is built after all
 * that they load. The harness fails a trial whose payload arrives wrong.
 */
class MpiTrialsTest {
  private static final Pattern DIALECT = Pattern.compile("fm-(mpi|bench)-(mpj|openmpi)[/\\\\]");

  private static JmhProcess jmh;

  @BeforeAll
  static void start() {
    System.setProperty(
        "fm.benchmarks",
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .filter(DIALECT.asPredicate().negate())
            .collect(Collectors.joining(File.pathSeparator)));
    jmh = new JmhProcess();
  }

  @AfterAll
  static void stop() {
    jmh.close();
  }

  private static void run(Platform.Nic nic, Contender contender, Case kind, int bytes) {
    var trial =
        new Trial(Platform.of(nic), contender, kind, bytes, Reception.WHOLE, new Effort(0, 1, 1));
    assertThat(jmh.run(trial, Placement.ANY))
        .singleElement()
        .satisfies(sample -> assertThat(sample.ns()).isPositive().isFinite());
  }

  @ParameterizedTest
  @CsvSource({
    "THREADS,FM_OMPI,ONE_WAY,40001",
    "THREADS,FM_MPJ_DIRECT,ALL_REDUCE_8,1024",
    "PROCESSES,FM_OMPI_DIRECT,BROADCAST,100"
  })
  void ourMpiDeliversThePayload(Platform.Nic nic, Contender contender, Case kind, int bytes) {
    run(nic, contender, kind, bytes);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "FM_OMPI_DIRECT,STRIDED",
    "FM_MPJ,STRIDED",
    "FM_MPJ,WILDCARDS",
    "FM_OMPI,UNEXPECTED",
    "FM_MPJ,OBJECTS",
    "FM_OMPI,THREAD_MULTIPLE"
  })
  void soDoesEachCorner(Contender contender, Case kind) {
    run(Platform.Nic.THREADS, contender, kind, 1024);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "NET,FM_MPJ,LATENCY",
    "NET,FM_OMPI,ALL_REDUCE",
    "PROCESSES,FM_MPJ_DIRECT,ONE_WAY",
    "PROCESSES,FM_OMPI_DIRECT,BROADCAST_8"
  })
  void soDoTheOtherCasesAndNics(Platform.Nic nic, Contender contender, Case kind) {
    run(nic, contender, kind, 1024);
  }

  @Test
  void theSameCallsRunOnMpjExpressWhereItIsInstalled() {
    try {
      MpjExpress.version();
    } catch (IOException e) {
      Assumptions.abort(e.getMessage());
    }
    run(Platform.Nic.THREADS, Contender.MPJ_EXPRESS, Case.LATENCY, 64 << 10);
  }
}
