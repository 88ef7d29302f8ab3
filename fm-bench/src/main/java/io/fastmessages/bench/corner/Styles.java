package io.fastmessages.bench.corner;

import io.fastmessages.Network;
import io.fastmessages.sim.Myrinet;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Streams between threads in every {@link Style}, to show a cliff beside the plain one. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 4, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills in the parameters and calls the set-up.
public class Styles {
  private static final int BATCH_BYTES = 32 << 20;

  @Param public Style style;

  @Param({"16", "1000", "1000000"})
  public int bytes;

  private Followers followers;
  private Party lead;

  /** The result to read: messages per microsecond. JMH's own score counts batches. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Tally {
    public long messages;

    @Setup(Level.Iteration)
    public void reset() {
      messages = 0;
    }
  }

  @Setup(Level.Trial)
  public void connect() {
    int batch = Math.max(4, BATCH_BYTES / Math.max(bytes, 512));
    if (style == Style.AFTER_SIMULATOR) {
      try (Network simulated = Myrinet.create("pci-1998", 2)) {
        simulated.run(endpoint -> new Party(endpoint, style, bytes, batch).runBatch());
      }
    }
    followers =
        new Followers(
            style == Style.MANY_TO_ONE ? 4 : 2,
            endpoint -> new Party(endpoint, style, bytes, batch)::runBatch);
    lead = new Party(followers.leader(), style, bytes, batch);
  }

  @Benchmark
  public void stream(Tally tally) {
    lead.runBatch();
    tally.messages += lead.messagesPerBatch();
  }

  @TearDown(Level.Trial)
  public void disconnect() throws InterruptedException {
    followers.stop();
  }
}
