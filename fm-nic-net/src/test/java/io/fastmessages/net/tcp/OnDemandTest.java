package io.fastmessages.net.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.net.Cluster;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the contract suite does not see, as its ranks are connected before it starts. */
class OnDemandTest {
  private static final int DATA = 1;
  private static final int MESSAGES = 200;

  @Test
  void ranksThatAllStartSendingAtOnceKeepTheirOrder() {
    try (Network network = Cluster.create(4)) {
      network.run(
          endpoint -> {
            int[] next = new int[endpoint.size()];
            var total = new AtomicInteger();
            endpoint.register(
                DATA,
                message -> {
                  assertThat(message.length()).isEqualTo(next[message.source()]++);
                  total.incrementAndGet();
                });
            byte[] data = new byte[MESSAGES];
            for (int length = 0; length < MESSAGES; length++) {
              for (int to = 0; to < endpoint.size(); to++) {
                endpoint.send(to, DATA, data, 0, length);
              }
            }
            endpoint.extractUntil(() -> total.get() == MESSAGES * endpoint.size());
          });
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aFirstMessageOutlivesAnImmediateClose(int from) {
    try (Network network = Cluster.create(2)) {
      network.endpoint(from).send4(1 - from, DATA, 1, 2, 3, 4);
      network.endpoint(from).close();
      Endpoint receiver = network.endpoint(1 - from);
      var arrived = new AtomicInteger();
      receiver.register(DATA, _ -> arrived.incrementAndGet());
      assertThatThrownBy(() -> receiver.extractUntil(() -> false))
          .isInstanceOf(PeerClosedException.class);
      assertThat(arrived).hasValue(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aRankKilledAtTheStartIsLost(int victim) {
    try (Network network = Cluster.create(2)) {
      network.kill(victim);
      assertThatThrownBy(() -> network.endpoint(1 - victim).extractUntil(() -> false))
          .isInstanceOf(PeerLostException.class);
    }
  }

  @Test
  void aLongConversationHidesNoOtherRankAndNoLoss() {
    try (Network network = Cluster.create(3)) {
      Endpoint zero = network.endpoint(0);
      var arrived = new AtomicInteger();
      zero.register(DATA, _ -> arrived.incrementAndGet());
      for (int i = 1; i <= 2 * MESSAGES; i++) {
        int sent = i;
        network.endpoint(i % 50 == 25 ? 2 : 1).send4(0, DATA, i, 0, 0, 0);
        zero.extractUntil(() -> arrived.get() == sent);
      }
      network.kill(1);
      assertThatThrownBy(() -> zero.extractUntil(() -> false))
          .isInstanceOf(PeerLostException.class);
    }
  }

  @Test
  void theTailOfABurstLeavesWithNoFurtherCall() {
    try (Network network = Cluster.create(2)) {
      var arrived = new AtomicInteger();
      network.endpoint(1).register(DATA, _ -> arrived.incrementAndGet());
      for (int burst = 1; burst <= 20; burst++) {
        for (int i = 0; i < MESSAGES; i++) {
          network.endpoint(0).send4(1, DATA, i, 0, 0, 0);
        }
        int sent = burst * MESSAGES;
        network.endpoint(1).extractUntil(() -> arrived.get() >= sent);
        assertThat(arrived).hasValue(sent);
      }
    }
  }
}
