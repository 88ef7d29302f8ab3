package io.fastmessages.bench.jmh;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.contender.Entry;
import io.fastmessages.bench.process.Scratch;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.traffic.Team;
import io.fastmessages.bench.traffic.Traffic;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** The one harness of all contenders: JMH's thread is rank 0, and an operation is a message. */
@Warmup(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods.
public abstract class WallClockBenchmark extends TrafficBenchmark {
  @Param("threads")
  public String nic;

  /** The cache-line time of the placement to seek before each sample, or 0 for any. */
  @Param("0")
  public double lineNs;

  private Case kind;
  private Scratch scratch;
  private Team team;
  private Traffic traffic;
  private long stepsBefore;
  private long allocatedBefore;

  abstract Entry entry(Platform.Nic nic, Case kind);

  @Setup(Level.Trial)
  public void connect(BenchmarkParams params) {
    Platform.Nic real = parse(Platform.Nic.class, nic);
    if (real == Platform.Nic.SIM) {
      throw new IllegalArgumentException("the simulator is measured by the benchmark Simulated");
    }
    kind = caseOf(params);
    Entry entry = entry(real, kind);
    scratch = Scratch.inMemory();
    team = entry.start(scratch);
    traffic = team.lead();
  }

  /** More ranks than two may sleep and wake all the time, so they have no one placement. */
  private boolean placed() {
    return kind.ranks() == 2;
  }

  @Setup(Level.Iteration)
  public void beginIteration(IterationParams iteration) {
    traffic.takePercentiles();
    if (placed()) {
      boolean counts = iteration.getType() == IterationType.MEASUREMENT;
      double ns = team.seekNs(counts ? new Placement(lineNs) : Placement.ANY);
      Figures.report(Figures.CACHE_LINE_BEFORE, ns, "ns");
    }
    stepsBefore = traffic.steps();
    allocatedBefore = team.allocatedBytes();
    team.resume();
  }

  final void step() {
    try {
      traffic.step();
    } catch (RuntimeException e) {
      throw team.explain(e);
    }
  }

  /** One-way latency: half a round trip. */
  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @OutputTimeUnit(TimeUnit.NANOSECONDS)
  @OperationsPerInvocation(2)
  public void pingPong() {
    step();
  }

  /** Message rate in millions a second, which times {@code bytes} is bandwidth in MB/s. */
  @Benchmark
  @BenchmarkMode(Mode.Throughput)
  @OutputTimeUnit(TimeUnit.MICROSECONDS)
  public void oneWay() {
    step();
  }

  /** As {@link #oneWay}, summed over both directions. */
  @Benchmark
  @BenchmarkMode(Mode.Throughput)
  @OutputTimeUnit(TimeUnit.MICROSECONDS)
  @OperationsPerInvocation(2)
  public void twoWay() {
    step();
  }

  /** The time of one hop round a ring of ranks. */
  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @OutputTimeUnit(TimeUnit.NANOSECONDS)
  @OperationsPerInvocation(Case.RING_RANKS)
  public void tokenRing() {
    step();
  }

  @TearDown(Level.Iteration)
  public void endIteration() {
    team.pause();
    double allocated = (double) (team.allocatedBytes() - allocatedBefore);
    if (placed()) {
      Figures.report(Figures.CACHE_LINE_AFTER, team.bounceNs(), "ns");
    }
    long messages = (traffic.steps() - stepsBefore) * kind.messagesPerStep();
    Figures.report(Figures.ALLOCATED, allocated / messages, "B/op");
    traffic.takePercentiles().forEach((name, ns) -> Figures.report(name, ns, "ns"));
  }

  @TearDown(Level.Trial)
  public void disconnect() {
    try {
      team.close();
    } finally {
      scratch.close();
    }
  }
}
