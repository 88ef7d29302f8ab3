package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fastmessages.PeerCounters;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an endpoint counts for each peer. */
class CountersTest extends Contract {
  private static final PeerCounters NOTHING = new PeerCounters(0, 0, 0, 0, 0, 0);

  @BeforeEach
  void openThree() {
    open(3);
    b.register(DATA, inbox::whole);
  }

  @Test
  void bothEndsCountWholeMessagesForThatPeerAlone() {
    byte[] large = large(1);
    byte[] empty = {};
    post(a, 1, DATA, small, large, empty);
    assertArrives(small, large, empty);
    long bytes = (long) small.length + large.length;
    assertThat(a.counters(1))
        .returns(3L, PeerCounters::messagesSent)
        .returns(bytes, PeerCounters::bytesSent)
        .returns(0L, PeerCounters::messagesDropped);
    assertThat(b.counters(0)).isEqualTo(new PeerCounters(0, 0, 3, bytes, 0, 0));
    assertThat(a.counters(2)).isEqualTo(NOTHING);
  }

  @Test
  void anAbortedMessageIsCountedAtNeitherEnd() {
    sendFirstHalf(a, DATA, large(1)).close();
    post(a, 1, DATA, small);
    assertArrives(small);
    assertThat(a.counters(1).messagesSent()).isOne();
    assertThat(b.counters(0)).isEqualTo(new PeerCounters(0, 0, 1, small.length, 0, 0));
  }

  @Test
  void refusalsInARowAreOneStall() {
    int sent = Window.fill(nic, a, 1, small);
    long stalls = a.counters(1).stalls();
    assertThat(stalls).isPositive();
    assertThat(a.trySend(1, DATA, small, 0, small.length)).isFalse();
    assertThat(a.counters(1)).isEqualTo(new PeerCounters(sent, sent * 16L, 0, 0, stalls, 0));
  }

  @Test
  void repliesToAClosedPeerAreDroppedAndAreNoStall() {
    byte[] large = large(1);
    a.close();
    settle(b);
    post(b, 0, REPLY, small, large);
    settle(b);
    b.close();
    assertThat(b.counters(0))
        .isEqualTo(new PeerCounters(2, (long) small.length + large.length, 0, 0, 0, 2));
  }

  @Test
  void aRankOutsideTheJobIsRefusedInTheSameWordsEverywhere() {
    for (int rank : new int[] {-1, 3}) {
      String words = "there is no rank " + rank + " in a job of ranks 0 to 2";
      assertThatIllegalArgumentException().isThrownBy(() -> a.counters(rank)).withMessage(words);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> network.endpoint(rank))
          .withMessage(words);
    }
  }
}
