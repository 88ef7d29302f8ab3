package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.NodeProgram;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The base of the contract suite: every test of a subclass runs once on each {@link NicFixture}.
 *
 * <p>A test either starts a program on every rank with {@code run}, or drives ranks 0 ({@link #a})
 * and 1 ({@link #b}) from its own thread. There a send that waits would wait for ever, so it uses
 * {@link #post}, {@link #push} and {@link #pumpUntil}. Tests tell time only by an endpoint's clock,
 * which makes them mean the same in real and in virtual time.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("io.fastmessages.contract.NicFixture#chosen")
abstract class Contract {
  static final int DATA = 1;
  static final int OTHER = 2;
  static final int REPLY = 3;
  private static final int ERRAND = 1023;

  /** Long enough for a small message to arrive if it is going to. */
  static final Duration QUIET = Duration.ofMillis(3);

  private static final Duration PATIENCE = Duration.ofSeconds(20);

  @Parameter NicFixture nic;

  final Inbox inbox = new Inbox();
  final byte[] small = Payload.random(1, 16);
  Network network;
  Endpoint a;
  Endpoint b;

  final void open(int size) {
    open(size, Settings.defaults());
  }

  final void open(int size, Settings settings) {
    closeNetwork();
    network = nic.create(size, settings);
    a = network.endpoint(0);
    b = network.endpoint(Math.min(1, size - 1));
  }

  @AfterEach
  final void closeNetwork() {
    if (network != null) {
      network.close();
    }
  }

  /** Runs one program on each rank of the open network. */
  final void run(NodeProgram... programs) {
    assertThat(programs).hasSize(network.size());
    network.run(endpoint -> programs[endpoint.rank()].run(endpoint));
  }

  /** Returns a message so long that even half of it is more than the window. */
  final byte[] large(int seed) {
    return Payload.random(seed, Window.of(nic).bytes() * 5 / 2 + 1001);
  }

  static void send(Endpoint from, int to, int handlerId, byte[] message) {
    from.send(to, handlerId, message, 0, message.length);
  }

  /** Runs {@code action} inside a handler of {@code endpoint}. */
  static void inHandler(Endpoint endpoint, Runnable action) {
    var ran = new AtomicBoolean();
    endpoint.register(
        ERRAND,
        _ -> {
          ran.set(true);
          action.run();
        });
    endpoint.send4(endpoint.rank(), ERRAND, 0, 0, 0, 0);
    pumpUntil(ran::get, endpoint);
  }

  /** Sends without waiting, by sending from a handler. */
  static void post(Endpoint from, int to, int handlerId, byte[]... messages) {
    inHandler(from, () -> Arrays.stream(messages).forEach(m -> send(from, to, handlerId, m)));
  }

  /** Appends {@code data[from, to)} to an open message while {@code pumped} extract. */
  static void push(OutgoingMessage message, byte[] data, int from, int to, Endpoint... pumped) {
    var at = new AtomicInteger(from);
    pumpUntil(
        () -> at.addAndGet(message.trySendPiece(data, at.get(), to - at.get())) == to, pumped);
  }

  /** Opens a message from {@code from} to {@link #b}, which extracts while the first half goes. */
  final OutgoingMessage sendFirstHalf(Endpoint from, int handlerId, byte[] data) {
    OutgoingMessage message = from.beginMessage(1, handlerId, data.length);
    push(message, data, 0, data.length / 2, from, b);
    return message;
  }

  final void sendSecondHalf(Endpoint from, OutgoingMessage message, byte[] data) {
    push(message, data, data.length / 2, data.length, from, b);
    message.end();
  }

  /** Extracts on each endpoint in turn until {@code done}; returns the messages finished. */
  static int pumpUntil(BooleanSupplier done, Endpoint... endpoints) {
    long start = System.nanoTime();
    int finished = 0;
    while (!done.getAsBoolean()) {
      for (Endpoint endpoint : endpoints) {
        finished += endpoint.extract();
      }
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("what the test waits for did not happen within " + PATIENCE);
      }
    }
    return finished;
  }

  /** Pumps {@link #a} and {@link #b} until {@link #inbox} holds exactly these messages. */
  final void assertArrives(byte[]... messages) {
    pumpUntil(() -> inbox.count() >= messages.length, a, b);
    inbox.assertHolds(messages);
  }

  /** Extracts for long enough that anything more would have arrived. */
  final void settle(Endpoint... endpoints) {
    for (Endpoint endpoint : endpoints) {
      assertThat(endpoint.extractUntil(() -> false, nic.stretched(QUIET))).isFalse();
    }
  }

  /** Extracts on each endpoint in turn until one throws, and returns what it threw. */
  static Throwable nextFailure(Endpoint... endpoints) {
    return catchThrowable(() -> pumpUntil(() -> false, endpoints));
  }

  /** Lets time pass, real or virtual, without extracting. */
  final void idle(Endpoint endpoint, Duration time) {
    nic.idle(endpoint, time);
  }

  final void idleUntil(Endpoint endpoint, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      assertThat(Thread.currentThread().isInterrupted()).as("interrupted").isFalse();
      idle(endpoint, Duration.ofNanos(200_000));
    }
  }

  /** Runs {@code action} on a new thread and returns what it threw, or null. */
  static Throwable onAnotherThread(Runnable action) {
    return startThread(action).join();
  }

  static CompletableFuture<Throwable> startThread(Runnable action) {
    return CompletableFuture.supplyAsync(
        () -> catchThrowable(action::run), task -> Thread.ofPlatform().daemon().start(task));
  }
}
