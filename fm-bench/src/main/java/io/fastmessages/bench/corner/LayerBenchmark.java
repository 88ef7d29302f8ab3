package io.fastmessages.bench.corner;

import io.fastmessages.Endpoint;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a layer between two threads. JMH's thread is rank 0. A subclass adds its own benchmarks to
 * the two of raw FM here, so that one run has both.
 */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public abstract class LayerBenchmark {
  /** The length of one transfer in a benchmark of bandwidth. */
  protected static final int BULK_BYTES = 1 << 20;

  private static final int PING = 0;
  private static final int BULK = 1;

  private final byte[] bulk = new byte[BULK_BYTES];
  private Followers followers;
  private Endpoint lead;

  private boolean answered;

  @SuppressWarnings("UnnecessaryLambda") // Kept, so that a round trip allocates nothing.
  private final BooleanSupplier isAnswered = () -> answered;

  /** Sets rank 0 up, on JMH's thread, while {@link #serve} starts on rank 1. */
  protected abstract void lead(Endpoint fm);

  /** Runs rank 1 until the network closes under it. If it returns, rank 1 goes on extracting. */
  protected abstract void serve(Endpoint fm);

  @Setup
  public void connect() {
    followers = new Followers(2, this::server);
    lead = followers.leader();
    lead.register(PING, _ -> answered = true);
    lead(lead);
  }

  private Runnable server(Endpoint fm) {
    byte[] landing = new byte[BULK_BYTES];
    fm.register(PING, ping -> fm.send4(0, PING, ping.receiveInt(), 0, 0, 0));
    fm.registerStream(BULK, data -> data.receive(landing, 0, BULK_BYTES, _ -> {}));
    serve(fm);
    return () -> fm.extractUntil(() -> false);
  }

  /** Four words there and back. */
  @Benchmark
  public void rawRoundTrip() {
    answered = false;
    lead.send4(1, PING, 1, 2, 3, 4);
    lead.extractUntil(isAnswered);
  }

  /** One of a stream of {@link #BULK_BYTES} messages, each copied to its place by the receiver. */
  @Benchmark
  public void rawBulk() {
    lead.send(1, BULK, bulk, 0, BULK_BYTES);
  }

  @TearDown
  public void disconnect() throws InterruptedException {
    followers.stop();
  }
}
