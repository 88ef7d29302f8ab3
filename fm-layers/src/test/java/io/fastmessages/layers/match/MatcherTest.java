package io.fastmessages.layers.match;

import static io.fastmessages.layers.match.Matcher.ANY_SOURCE;
import static io.fastmessages.layers.match.Matcher.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Network;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.sim.DeadlockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MatcherTest {
  private static final byte[] NONE = {};
  private static final int LONG = 600_000;

  @Test
  void aHundredThousandMessagesAndAsManyReceivesMatchInReverseOrder() {
    int count = 100_000;
    Nics.THREADS.pair(
        matcher -> {
          for (int context = 0; context < 2; context++) {
            for (int tag = 0; tag < count; tag++) {
              matcher.send(1, context, tag, new byte[] {(byte) tag}, 0, 1);
            }
            matcher.receive(1, 2, 0, NONE, 0, 0);
          }
        },
        matcher -> {
          byte[] into = new byte[count];
          for (int tag = count - 1; tag >= 0; tag--) {
            matcher.receive(tag % 2 == 0 ? 0 : ANY_SOURCE, 0, tag, into, 0, 1);
            assertThat(into[0]).isEqualTo((byte) tag);
          }
          Transfer last = matcher.startReceive(0, 1, count - 1, into, count - 1, 1);
          for (int tag = count - 2; tag >= 0; tag--) {
            matcher.startReceive(tag % 2 == 0 ? 0 : ANY_SOURCE, 1, tag, into, tag, 1);
          }
          matcher.send(0, 2, 0, NONE, 0, 0);
          last.await();
          matcher.send(0, 2, 0, NONE, 0, 0);
          for (int tag = 0; tag < count; tag++) {
            assertThat(into[tag]).isEqualTo((byte) tag);
          }
        });
  }

  @Test
  void aFloodTurnsToOffersAtTheBoundAndBackOnceItIsReceived() {
    int limit = 1 << 20;
    byte[] data = new byte[100_000];
    Nics.THREADS.run(
        2,
        MatchOptions.defaults().withLimits(data.length, limit),
        matcher -> {
          if (matcher.endpoint().rank() == 0) {
            List<Transfer> sends = new ArrayList<>();
            for (int tag = 0; tag <= 300; tag++) {
              sends.add(matcher.startSend(1, 0, tag, data, 0, data.length));
            }
            sends.forEach(Transfer::await);
            matcher.send(1, 1, 0, data, 0, 1);
            matcher.send(1, 1, 1, data, 0, 1);
            return;
          }
          matcher.awaitProbe(0, 0, 300);
          assertThat(matcher.unexpectedBytes())
              .isBetween((long) limit, limit + Wire.allowance(2) + 2L * data.length);
          byte[] into = new byte[data.length];
          for (int tag = 0; tag <= 300; tag++) {
            assertThat(matcher.receive(0, 0, ANY_TAG, into, 0, into.length).tag()).isEqualTo(tag);
          }
          matcher.receive(0, 1, 1, into, 0, 1);
          matcher.receive(0, 1, 0, into, 0, 1);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aClaimedMessageGoesOnlyToItsOwnReceive(Nics nic) {
    byte[] data = Nics.payload(1, LONG);
    nic.pair(
        matcher -> {
          Transfer first = matcher.startSend(1, 0, 7, data, 0, LONG);
          matcher.send(1, 0, 7, data, 0, 3);
          first.await();
        },
        matcher -> {
          assertThat(matcher.awaitProbe(ANY_SOURCE, 0, ANY_TAG).bytes()).isEqualTo(LONG);
          Status claimed = matcher.claim(0, 0, 7);
          byte[] into = new byte[LONG];
          assertThat(matcher.receive(0, 0, 7, into, 0, LONG).bytes()).isEqualTo(3);
          matcher.startReceive(claimed, into, 0, LONG).await();
          assertThat(into).isEqualTo(data);
          assertThatThrownBy(() -> matcher.startReceive(claimed, into, 0, LONG))
              .hasMessageContaining("received already");
        });
  }

  @ParameterizedTest
  @EnumSource
  void cancelledTransfersMatchNothing(Nics nic) {
    nic.pair(
        matcher -> {
          Transfer send = matcher.startSynchronousSend(1, 0, 1, NONE, 0, 0);
          send.cancel();
          assertThat(send.await().cancelled()).isTrue();
          matcher.send(1, 0, 2, NONE, 0, 0);
        },
        matcher -> {
          Transfer receive = matcher.startReceive(0, 0, 2, NONE, 0, 0);
          receive.cancel();
          assertThat(receive.await().cancelled()).isTrue();
          matcher.receive(0, 0, 2, NONE, 0, 0);
          assertThat(matcher.probe(0, 0, ANY_TAG)).isNull();
        });
  }

  @ParameterizedTest
  @EnumSource
  void aCallbackForwardsALongMessage(Nics nic) {
    byte[] data = Nics.payload(2, LONG);
    nic.pair(
        matcher -> {
          byte[] echo = new byte[LONG];
          matcher.send(1, 0, 0, data, 0, LONG);
          matcher.receive(1, 0, 0, echo, 0, LONG);
          assertThat(echo).isEqualTo(data);
        },
        matcher -> {
          byte[] held = new byte[LONG];
          List<Transfer> ended = new ArrayList<>();
          matcher
              .startReceive(0, 0, 0, held, 0, LONG)
              .onDone(_ -> matcher.startSend(0, 0, 0, held, 0, LONG).onDone(ended::add));
          matcher.await(() -> !ended.isEmpty());
        });
  }

  @ParameterizedTest
  @EnumSource
  void aPackerThatThrowsFailsBothEndsAndNothingElse(Nics nic) {
    Packer broken =
        (at, _, _, _) -> {
          if (at > 20_000) {
            throw new ArithmeticException();
          }
        };
    nic.pair(
        matcher -> {
          for (int length : new int[] {50_000, LONG}) {
            assertThatThrownBy(() -> matcher.send(1, 0, 0, broken, 0, length))
                .isInstanceOf(ArithmeticException.class);
          }
          matcher.send(1, 0, 0, new byte[99], 0, 99);
        },
        matcher -> {
          byte[] into = new byte[LONG];
          for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> matcher.receive(0, 0, 0, into, 0, LONG))
                .hasMessageContaining("rank 0 could not read");
          }
          assertThat(matcher.receive(0, 0, 0, into, 0, LONG).bytes()).isEqualTo(99);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aLostPeerFailsItsTransfersOnly(Nics nic) {
    try (Network network = nic.create(3)) {
      network.run(
          fm -> {
            Matcher matcher = Matcher.of(fm);
            if (fm.rank() == 0) {
              Transfer send = matcher.startSynchronousSend(1, 0, 0, NONE, 0, 0);
              Transfer receive = matcher.startReceive(1, 0, 0, NONE, 0, 0);
              Transfer other = matcher.startReceive(2, 0, 0, NONE, 0, 0);
              network.kill(1);
              assertThatThrownBy(receive::await).isInstanceOf(PeerLostException.class);
              assertThatThrownBy(send::await).isInstanceOf(PeerLostException.class);
              matcher.send(2, 0, 0, NONE, 0, 0);
              assertThat(other.await().source()).isEqualTo(2);
            } else {
              matcher.receive(0, 0, fm.rank() == 1 ? 9 : 0, NONE, 0, 0);
              matcher.send(0, 0, 0, NONE, 0, 0);
            }
          });
    }
  }

  @Test
  void aClosedPeerFailsAReceiveAfterItsLastMessageWhileOthersLiveOn() {
    Nics.THREADS.run(
        3,
        MatchOptions.defaults(),
        matcher -> {
          switch (matcher.endpoint().rank()) {
            case 0 -> {
              matcher.receive(1, 0, 0, NONE, 0, 0);
              assertThatThrownBy(() -> matcher.receive(1, 0, 0, NONE, 0, 0))
                  .isInstanceOf(PeerClosedException.class);
              matcher.send(2, 0, 0, NONE, 0, 0);
              assertThatThrownBy(() -> matcher.receive(ANY_SOURCE, 0, 0, NONE, 0, 0))
                  .isInstanceOf(PeerClosedException.class);
            }
            case 1 -> matcher.send(0, 0, 0, NONE, 0, 0);
            default -> matcher.receive(0, 0, 0, NONE, 0, 0);
          }
        });
  }

  @Test
  void aDeadlockNamesThePeerAndTheTag() {
    assertThatThrownBy(
            () ->
                Nics.SIMULATOR.pair(
                    matcher -> matcher.startSynchronousSend(1, 3, 4, NONE, 0, 0).await(),
                    matcher -> matcher.receive(0, 3, 5, NONE, 0, 0)))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContaining("rank 1 to receive a send with tag 4 in context 3")
        .hasMessageContaining("a message from rank 0 with tag 5 in context 3");
  }

  @Test
  void eachTechniqueSavesVirtualTime() {
    long all = streamNs(true, true, true);
    assertThat(streamNs(false, true, true)).isGreaterThan(all);
    assertThat(streamNs(true, false, true)).isGreaterThan(all);
    assertThat(streamNs(true, true, false)).isGreaterThan(all);
  }

  /** Times a long message that sets out before its receive is posted, and a reply. */
  private static long streamNs(boolean gather, boolean inPlace, boolean rendezvous) {
    long[] endNs = new long[2];
    Nics.SIMULATOR.run(
        2,
        MatchOptions.defaults().withTechniques(gather, inPlace, rendezvous),
        matcher -> {
          if (matcher.endpoint().rank() == 0) {
            matcher.send(1, 0, 0, new byte[LONG], 0, LONG);
          } else {
            matcher.awaitProbe(0, 0, 0);
            matcher.endpoint().compute(Duration.ofNanos(100));
            matcher.receive(0, 0, 0, new byte[LONG], 0, LONG);
          }
          endNs[matcher.endpoint().rank()] = matcher.endpoint().nanoTime();
        });
    return endNs[1];
  }

  @Test
  void anotherThreadCarriesOnAfterARelease() {
    try (Network network = Nics.THREADS.create(1)) {
      Matcher matcher = Matcher.of(network.endpoint(0));
      byte[] data = Nics.payload(3, 100_000);
      byte[] into = new byte[data.length];
      assertThat(matcher.startSend(0, 0, 0, data, 0, data.length).isDone()).isFalse();
      matcher.endpoint().release();
      CompletableFuture.runAsync(() -> matcher.receive(0, 0, 0, into, 0, into.length)).join();
      assertThat(into).isEqualTo(data);
    }
  }

  @Test
  void aBadEnvelopeIsRefusedWithItsValues() {
    try (Network network = Nics.THREADS.create(1)) {
      Matcher matcher = Matcher.of(network.endpoint(0));
      assertThat(Matcher.of(network.endpoint(0))).isSameAs(matcher);
      assertThatThrownBy(() -> matcher.send(0, 2, ANY_TAG, NONE, 0, 0))
          .hasMessageContaining("rank 0, context 2 and tag -1");
      assertThatThrownBy(() -> matcher.receive(1, 0, 0, NONE, 0, 0))
          .hasMessageContaining("ranks go from 0 to 0");
    }
  }
}
