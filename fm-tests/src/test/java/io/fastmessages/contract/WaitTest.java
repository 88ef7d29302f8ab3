package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fastmessages.WaitInterruptedException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a wait looks at its condition, and what else ends it. */
class WaitTest extends Contract {
  @BeforeEach
  void openPair() {
    open(2);
    b.register(DATA, inbox::whole);
  }

  @Test
  void aConditionThatHoldsOnEntryRunsNoHandler() {
    send(a, 1, DATA, small);
    idle(b, QUIET);
    b.extractUntil(() -> true);
    assertThat(b.extractUntil(() -> true, Duration.ZERO)).isTrue();
    inbox.assertHolds();
  }

  @Test
  void aTimeoutPassesOnTheEndpointsClock() {
    long start = a.nanoTime();
    assertThat(a.extractUntil(() -> false, QUIET)).isFalse();
    assertThat(a.nanoTime() - start).isGreaterThanOrEqualTo(QUIET.toNanos());
    assertThat(a.extractUntil(() -> false, Duration.ZERO)).isFalse();
  }

  @Test
  void aTimeoutTooLongForNanosecondsStillWaits() {
    for (Duration timeout : List.of(Duration.ofDays(200), Duration.ofSeconds(Long.MAX_VALUE))) {
      inbox.payloads().clear();
      send(a, 1, DATA, small);
      assertThat(b.extractUntil(() -> inbox.count() == 1, timeout)).isTrue();
    }
  }

  @Test
  void aBareExtractLoopSeesTimePass() {
    long start = a.nanoTime();
    assertThat(pumpUntil(() -> a.nanoTime() - start > 100_000, a)).isZero();
  }

  @Test
  void theConditionIsLookedAtWhenCreditArrives() {
    var accepted = new AtomicInteger();
    run(
        sender -> {
          accepted.set(Window.fill(nic, sender, 1, small));
          sender.extractUntil(() -> sender.trySend(1, DATA, small, 0, small.length));
        },
        receiver -> {
          idleUntil(receiver, () -> accepted.get() > 0);
          idle(receiver, QUIET);
          receiver.extractUntil(() -> inbox.count() > accepted.get());
        });
    assertThat(inbox.count()).isEqualTo(accepted.get() + 1);
  }

  @Test
  void creditIsStillNewsAfterAnotherSendHasUsedSomeOfIt() {
    int accepted = Window.fill(nic, a, 1, small);
    var looks = new AtomicInteger();
    a.extractUntil(
        () -> {
          if (looks.incrementAndGet() == 1) {
            assertThat(a.trySend(1, DATA, small, 0, small.length)).isFalse();
            pumpUntil(() -> inbox.count() == accepted, b);
            settle(b);
            idle(a, QUIET);
            var _ = a.trySend(1, DATA, small, 0, small.length);
          }
          return looks.get() > 1;
        });
    assertThat(looks).hasValue(2);
  }

  @Test
  void theConditionIsLookedAtAfterAStepThatFinishesNoMessage() {
    byte[] large = large(1);
    b.registerStream(DATA, inbox::stream);
    a.beginMessage(1, DATA, large.length).trySendPiece(large, 0, large.length);
    b.extractUntil(() -> inbox.started() == 1);
    inbox.assertHolds();
  }

  @Test
  void theConditionIsLookedAtAfterWakeUp() {
    var flag = new AtomicBoolean();
    var woke = new AtomicBoolean();
    run(
        waiter -> {
          waiter.extractUntil(flag::get);
          woke.set(true);
        },
        waker -> {
          idle(waker, QUIET);
          flag.set(true);
          a.wakeUp();
          idleUntil(waker, woke::get);
        });
    assertThat(woke).isTrue();
  }

  @Test
  void aWakeUpBetweenTheLookAndTheWaitIsNotLost() {
    var looks = new AtomicInteger();
    a.extractUntil(
        () -> {
          assertThat(onAnotherThread(a::wakeUp)).isNull();
          return looks.incrementAndGet() == 5;
        });
    assertThat(looks).hasValue(5);
  }

  @Test
  void aWaitOnAnInterruptedThreadThrowsKeepsTheFlagAndLeavesTheEndpointWorking() {
    for (ThrowingCallable wait :
        List.<ThrowingCallable>of(
            () -> b.extractUntil(() -> false),
            () -> b.extractUntil(() -> false, Duration.ofHours(1)))) {
      Thread.currentThread().interrupt();
      assertInterrupted(wait);
    }
    send(a, 1, DATA, small);
    assertArrives(small);
  }

  @Test
  void anInterruptedSendHasBeenAcceptedInFull() {
    byte[] large = large(2);
    byte[] buffer = large.clone();
    Thread.currentThread().interrupt();
    assertInterrupted(() -> send(a, 1, DATA, buffer));
    Arrays.fill(buffer, (byte) 0);
    assertArrives(large);
  }

  @Test
  void anInterruptEndsAWaitThatIsUnderWay() {
    var waiting = new AtomicReference<Thread>();
    var interrupted = new AtomicBoolean();
    run(
        waiter -> {
          waiting.set(Thread.currentThread());
          assertInterrupted(() -> waiter.extractUntil(() -> false));
          interrupted.set(true);
          send(waiter, 1, DATA, small);
        },
        other -> {
          idleUntil(other, () -> waiting.get() != null);
          idle(other, QUIET);
          waiting.get().interrupt();
          idleUntil(other, interrupted::get);
          other.extractUntil(() -> inbox.count() == 1);
        });
    inbox.assertHolds(small);
  }

  @Test
  void anInterruptEndsAWaitThatAlwaysHasSomethingToExtract() {
    var handled = new AtomicLong();
    a.register(
        DATA,
        _ -> {
          assertThat(handled.incrementAndGet()).isLessThan(2_000_000);
          send(a, 0, DATA, small);
        });
    send(a, 0, DATA, small);
    Thread.currentThread().interrupt();
    assertInterrupted(() -> a.extractUntil(() -> false));
  }

  private static void assertInterrupted(ThrowingCallable wait) {
    Throwable thrown = catchThrowable(wait);
    boolean flag = Thread.interrupted();
    assertThat(thrown).isInstanceOf(WaitInterruptedException.class);
    assertThat(flag).as("the interrupt flag").isTrue();
  }
}
