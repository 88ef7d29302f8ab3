package io.fastmessages.bench.corner;

import io.fastmessages.Endpoint;
import io.fastmessages.layers.collective.Collectives;
import io.fastmessages.layers.collective.Op;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time of one blocking collective between threads, called back to back. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the parameters and calls the set-up.
public class CollectiveCalls {
  private static final int BATCH = 16;

  /** What is timed. The root of the broadcast moves on each time, so that none runs ahead. */
  public enum Call {
    BARRIER,
    BROADCAST,
    ALL_REDUCE
  }

  @Param public Call call;

  @Param({"2", "8"})
  public int ranks;

  @Param({"8", "1024", "1048576"})
  public int bytes;

  private Followers followers;
  private Runnable lead;

  @Setup
  public void connect() {
    followers = new Followers(ranks, this::batch);
    lead = batch(followers.leader());
  }

  private Runnable batch(Endpoint endpoint) {
    Collectives all = Collectives.of(endpoint);
    double[] data = new double[bytes / Double.BYTES];
    return () -> {
      for (int i = 0; i < BATCH; i++) {
        switch (call) {
          case BARRIER -> all.barrier();
          case BROADCAST -> all.broadcast(data, i % ranks);
          case ALL_REDUCE -> all.allReduce(data, Op.SUM);
        }
      }
    };
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void time() {
    lead.run();
  }

  @TearDown
  public void disconnect() throws InterruptedException {
    followers.stop();
  }
}
