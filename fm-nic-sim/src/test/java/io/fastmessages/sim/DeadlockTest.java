package io.fastmessages.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.NodeProgram;
import io.fastmessages.nic.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class DeadlockTest {
  private final Machine machine =
      Machine.load("sparc-1995")
          .with("simulator.grace_ms", "20")
          .with("simulator.watchdog_ms", "200")
          .with("simulator.polling_ms", "100");

  private void run(Machine on, int size, NodeProgram program) {
    try (Myrinet network = Myrinet.create(on, size)) {
      network.run(program);
    }
  }

  @Test
  void ranksThatWaitForEachOtherAreReportedWithTheirLinesAndEnded() {
    List<Thread> threads = new ArrayList<>();
    NodeProgram program =
        endpoint -> {
          threads.add(Thread.currentThread());
          endpoint.extractUntil(() -> endpoint.rank() == 2);
        };
    assertThatThrownBy(() -> run(machine, 3, program))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContaining("no event is left")
        .hasMessageFindingMatch("rank 0 waits for .*DeadlockTest.java:\\d+")
        .hasMessageFindingMatch("rank 1 waits for .*DeadlockTest.java:\\d+")
        .hasMessageContaining("rank 2 has closed");
    assertThat(threads).hasSize(3).noneMatch(Thread::isAlive);
  }

  private record Reply(int peer) implements BooleanSupplier, Wait {
    @Override
    public boolean getAsBoolean() {
      return false;
    }

    @Override
    public String describe() {
      return "a reply from rank " + peer;
    }
  }

  @Test
  void waitsThatNameTheirPeerShowTheCycle() {
    NodeProgram program = endpoint -> endpoint.extractUntil(new Reply(endpoint.rank() % 2 + 1));
    assertThatThrownBy(() -> run(machine, 3, program))
        .hasMessageContaining("rank 0 waits for a reply from rank 1")
        .hasMessageEndingWith("cycle: rank 1 -> rank 2 -> rank 1");
  }

  @Test
  void aWaitForARankThatHasClosedSaysSo() {
    NodeProgram program =
        endpoint -> {
          if (endpoint.rank() < 2) {
            endpoint.extractUntil(new Reply(3 * (1 - endpoint.rank())));
          }
        };
    assertThatThrownBy(() -> run(machine, 4, program))
        .hasMessageContaining("rank 0 waits for a reply from rank 3 (rank 3 has closed) at ")
        .hasMessageContaining("rank 1 waits for a reply from rank 0 at ")
        .hasMessageEndingWith("ranks 2, 3 have closed");
  }

  @Test
  void aWaitOnARawPortIsPlacedInTheProgram() {
    NodeProgram program = endpoint -> RawPort.of(endpoint).receive(Duration.ofDays(365));
    assertThatThrownBy(() -> run(machine, 2, program))
        .hasMessageFindingMatch("rank 0 waits for a raw packet at .*DeadlockTest.java");
  }

  @Test
  void ranksThatOnlyPollAreReported() {
    NodeProgram program =
        endpoint -> {
          while (endpoint.rank() == 0) {
            endpoint.extract();
          }
          endpoint.extractUntil(() -> false);
        };
    assertThatThrownBy(() -> run(machine, 2, program))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContaining("only polled in vain")
        .hasMessageFindingMatch("rank 0 polls at .*DeadlockTest.java");
  }

  @Test
  void pollingWhileAnotherRankComputesIsNoDeadlockAndEndsWhenWaitingWould() {
    long[] arrivals = new long[3];
    run(
        machine,
        3,
        endpoint -> {
          int rank = endpoint.rank();
          endpoint.register(0, message -> arrivals[rank] = endpoint.nanoTime());
          if (rank == 0) {
            endpoint.compute(Duration.ofSeconds(30));
            endpoint.send4(1, 0, 0, 0, 0, 0);
            endpoint.compute(Duration.ofMillis(1));
            endpoint.send4(2, 0, 0, 0, 0, 0);
          }
          while (rank == 1 && arrivals[rank] == 0) {
            endpoint.extract();
          }
          endpoint.extractUntil(() -> rank != 2 || arrivals[rank] > 0);
        });
    // One send of 2.6 us lies between the two, and each is seen within a poll of 0.2 us.
    assertThat(arrivals[2] - arrivals[1] - 1_000_000).isBetween(2_400L, 2_850L);
  }

  @Test
  void aSaturatedNetworkIsNoDeadlock() {
    Machine crawling = machine.with("link.mbps", "0.01");
    assertThat(Measure.bandwidth(crawling, 512, 3, false)).isBetween(0.003, 0.0034);
  }

  @Test
  void theWatchdogNamesARankThatBlocksOutsideTheLibrary() {
    var never = new CompletableFuture<Void>();
    NodeProgram program =
        endpoint -> {
          if (endpoint.rank() == 1) {
            never.join();
          }
          endpoint.extractUntil(() -> false);
        };
    assertThatThrownBy(() -> run(machine, 2, program))
        .isInstanceOf(DeadlockException.class)
        .hasMessageFindingMatch("rank 1 is blocked outside the library at .*DeadlockTest.java");
    never.complete(null);
  }

  @Test
  void oneThreadThatSendsPastTheWindowIsToldWhy() {
    try (Myrinet network = Myrinet.create(machine, 2)) {
      Endpoint sender = network.endpoint(0);
      assertThatThrownBy(() -> sender.send(1, 0, new byte[1 << 20], 0, 1 << 20))
          .isInstanceOf(DeadlockException.class)
          .hasMessageFindingMatch("rank 0 waits for .*rank 1")
          .hasMessageContaining("rank 1 has no thread driving it; 64 packets unread");
    }
  }
}
