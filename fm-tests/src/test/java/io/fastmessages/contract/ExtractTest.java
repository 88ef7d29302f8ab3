package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** How much one call extracts, and from whom. */
class ExtractTest extends Contract {
  @Test
  void extractReturnsZeroAtOnceWhenNothingHasArrived() {
    open(2);
    assertThat(a.extract()).isZero();
    assertThat(a.extract(1)).isZero();
  }

  @Test
  void aBudgetStopsAtTheFirstPacketBoundaryAtOrPastIt() {
    open(2);
    b.register(DATA, inbox::whole);
    for (int[] budgetAndMessages : new int[][] {{1, 1}, {16, 1}, {17, 2}, {32, 2}}) {
      inbox.payloads().clear();
      post(a, 1, DATA, small, small);
      settle(a);
      assertThat(b.extract(budgetAndMessages[0])).isEqualTo(budgetAndMessages[1]);
      assertArrives(small, small);
      settle(b);
    }
  }

  @Test
  void aBudgetPacesALongMessage() {
    open(2);
    byte[] large = large(1);
    byte[] place = new byte[large.length];
    b.registerStream(DATA, stream -> stream.receive(place, 0, place.length, inbox::whole));
    post(a, 1, DATA, large);
    settle(a);
    assertThat(b.extract(1)).isZero();
    int afterOne = Arrays.mismatch(place, large);
    assertThat(b.extract(1)).isZero();
    assertThat(afterOne).isGreaterThanOrEqualTo(64);
    assertThat(Arrays.mismatch(place, large)).isBetween(afterOne + 1, 2 * afterOne + 32);
  }

  @Test
  void extractReturnsAlthoughAHandlerKeepsSendingToItself() {
    open(1);
    var handled = new AtomicLong();
    a.register(
        DATA,
        _ -> {
          assertThat(handled.incrementAndGet()).as("messages in one call").isLessThan(2_000_000);
          a.send(0, DATA, small, 0, 0);
        });
    send(a, 0, DATA, small);
    assertThat(pumpUntil(() -> handled.get() > 0, a)).isEqualTo(handled.get());
    assertThat(a.extractUntil(() -> false, Duration.ofNanos(100_000))).isFalse();
  }

  @Test
  void aBusySourceDoesNotStarveAnother() {
    open(3);
    var fromC = new AtomicBoolean();
    b.register(DATA, _ -> {});
    b.register(OTHER, _ -> fromC.set(true));
    Window.fill(nic, a, 1, small);
    send(network.endpoint(2), 1, OTHER, small);
    idle(b, QUIET);
    for (int i = 0; i < 1000 && !fromC.get(); i++) {
      b.extract(1);
      a.trySend(1, DATA, small, 0, small.length);
    }
    assertThat(fromC).isTrue();
  }
}
