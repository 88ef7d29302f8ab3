package io.fastmessages.bench.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.result.Placement;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TeamTest {
  /** Long messages make short batches. */
  private static final int BYTES = 1 << 20;

  /** Carries counts alone, and pretends to copy the payload or does not. */
  private static final class CountingLink implements Link {
    final AtomicLongArray sentBy = new AtomicLongArray(2);
    boolean copies = true;
    IntConsumer onSend = _ -> {};
    boolean closed;

    @Override
    public Port open(int rank, Case kind, int size) {
      Port port =
          new Port(size) {
            @Override
            public void send(int length) {
              onSend.accept(rank);
              sentBy.addAndGet(rank, length == bytes ? 1 : 1L << 32);
            }

            @Override
            public void awaitReceived(long total) {
              while ((int) sentBy.get(1 - rank) + (sentBy.get(1 - rank) >> 32) < total) {
                spin();
              }
            }
          };
      if (copies) {
        System.arraycopy(port.out, 0, port.in, 0, port.out.length);
      }
      return port;
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  private final CountingLink link = new CountingLink();
  private volatile byte[] garbage;

  private Team start(Case kind) {
    Commons commons = Commons.ofThreads();
    var team =
        new Team(link, commons, kind, BYTES, rank -> Team.follow(link, commons, kind, BYTES, rank));
    team.resume();
    return team;
  }

  @ParameterizedTest
  @EnumSource(names = {"LATENCY", "ONE_WAY", "TWO_WAY"})
  void theStepsCountedAreThePayloadsCarriedWhereverTheRunStops(Case kind) {
    var team = start(kind);
    try (team) {
      team.lead().step();
      team.lead().finishBatch();
      team.lead().step();
    }

    assertThat((long) (int) link.sentBy.get(0) + (int) link.sentBy.get(1))
        .isPositive()
        .isEqualTo(team.lead().steps() * kind.messagesPerStep());
    assertThat(link.closed).isTrue();
  }

  @Test
  void aSearchForAPlacementThatDoesNotExistEndsAndTheTrafficGoesOn() {
    try (var team = start(Case.LATENCY)) {
      team.pause();
      assertThat(team.seekNs(new Placement(1e-6))).isPositive();
      long before = team.lead().steps();
      team.resume();
      team.pause();

      assertThat(team.lead().steps()).isGreaterThan(before);
    }
  }

  @Test
  void aContenderThatDoesNotCopyThePayloadOutFails() {
    link.copies = false;
    var team = start(Case.ONE_WAY);

    assertThatIllegalStateException().isThrownBy(team::close).withMessageContaining("byte 0");
  }

  @Test
  void aPartnerThatFailsEndsTheWaitAndIsReported() {
    link.onSend = rank -> assertThat(rank).as("broken").isZero();
    var team = start(Case.LATENCY);

    assertThatIllegalStateException().isThrownBy(team.lead()::step);
    assertThatIllegalStateException().isThrownBy(team::close).withMessageContaining("broken");
  }

  @Test
  void allocationOnThePartnersThreadCounts() {
    link.onSend = rank -> garbage = rank == 1 ? new byte[100_000] : garbage;
    try (var team = start(Case.LATENCY)) {
      team.lead().step();
      team.pause();
      long before = team.allocatedBytes();
      team.resume();
      team.pause();

      assertThat(team.allocatedBytes() - before).isGreaterThanOrEqualTo(100_000);
    }
  }
}
