package io.fastmessages.bench.jmh;

import io.fastmessages.Endpoint;
import io.fastmessages.bench.study.Stopwatch;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.Myrinet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The native calls of a simulated interface between two ranks. As in {@link Simulated}, JMH's score
 * is the cost of simulating one experiment, and the modelled time is a secondary result.
 */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the parameters and calls the set-up method.
public abstract class InterfaceBenchmark {
  @Param("pci-1998")
  public String machine;

  private Machine model;
  private double modelledNs;

  /** Returns the value of {@code node.interface}. */
  abstract String interfaceName();

  @Setup(Level.Trial)
  public void load() {
    model = Machine.load(machine).with("node.interface", interfaceName());
  }

  /** Sets both ranks up, and times the traffic that the set-up returns on rank 0's clock. */
  final void simulate(int messages, Function<Endpoint, Runnable> setUp) {
    modelledNs = (double) Stopwatch.leaderNs(Myrinet.create(model, 2), setUp) / messages;
  }

  @TearDown(Level.Iteration)
  public void report() {
    Figures.report(Figures.MODELLED_TIME, modelledNs, "ns/msg");
  }
}
