package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fastmessages.Endpoint;
import io.fastmessages.HandlerException;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Peers that are lost, and peers that closed. */
class DepartureTest extends Contract {
  @BeforeEach
  void openThree() {
    open(3);
    b.register(DATA, inbox::whole);
  }

  private static void assertLost(Throwable thrown, int rank) {
    assertThat(thrown)
        .isInstanceOfSatisfying(PeerLostException.class, e -> assertThat(e.rank()).isEqualTo(rank));
  }

  @Test
  void wholeMessagesComeFirstThenTheLossIsThrownOnce() {
    int sent = Window.fill(nic, a, 1, small);
    idle(a, QUIET.multipliedBy(10));
    network.kill(0);
    assertLost(nextFailure(b), 0);
    assertThat(inbox.payloads()).hasSize(sent).containsOnly(Payload.of(small));
    settle(b);
  }

  @Test
  void eachLostPeerIsReportedOnceEvenIfItNeverSent() {
    network.kill(0);
    assertLost(catchThrowable(() -> b.extractUntil(() -> false)), 0);
    network.kill(2);
    network.kill(2);
    assertLost(nextFailure(b), 2);
    settle(b);
  }

  @Test
  void everySendToALostPeerThrowsAndTheOthersGoOn() {
    Endpoint c = network.endpoint(2);
    send(a, 2, DATA, small);
    network.kill(c.rank());
    assertLost(nextFailure(a), 2);
    assertLost(nextFailure(b), 2);
    for (ThrowingCallable send : ArgumentsTest.everySend(a, 2, DATA)) {
      assertLost(catchThrowable(send), 2);
      inHandler(a, () -> assertLost(catchThrowable(send), 2));
    }
    byte[] large = large(1);
    post(a, 1, DATA, large);
    assertArrives(large);
  }

  @Test
  void checkingAPeerTellsLostFromClosedAndSendsNothing() {
    b.checkPeer(0);
    b.checkPeer(2);
    assertThat(b.counters(0).messagesSent()).isZero();
    network.kill(0);
    network.endpoint(2).close();
    assertThat(List.of(a, b, network.endpoint(2)))
        .extracting(Endpoint::isOpen)
        .containsExactly(false, true, false);
    assertLost(nextFailure(b), 0);
    settle(b);
    assertLost(catchThrowable(() -> b.checkPeer(0)), 0);
    inHandler(
        b,
        () ->
            assertThatThrownBy(() -> b.checkPeer(2))
                .isInstanceOf(PeerClosedException.class)
                .hasMessageContaining("rank 2 has left"));
    b.checkPeer(1);
    assertThatThrownBy(() -> b.checkPeer(3)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aHandlerNeverSeesThePartOfAMessageThatALostPeerSent() {
    sendFirstHalf(a, DATA, large(2));
    network.kill(0);
    assertLost(nextFailure(b), 0);
    assertThat(inbox.started()).isZero();
  }

  @Test
  void aStreamFromALostPeerIsAbortedBeforeTheLossIsThrown() {
    b.registerStream(DATA, inbox::stream);
    sendFirstHalf(a, DATA, large(3));
    network.kill(0);
    assertLost(nextFailure(b), 0);
    assertThat(inbox.aborted()).isOne();
    inbox.assertHolds();
  }

  @Test
  void theLossIsStillReportedWhenTheAbortActionThrows() {
    b.registerStream(
        DATA,
        stream -> {
          stream.onAbort(() -> Integer.parseInt("not a number"));
          stream.receive(new byte[(int) stream.length()], 0, (int) stream.length(), _ -> {});
        });
    sendFirstHalf(a, DATA, large(4));
    network.kill(0);
    assertThat(List.of(nextFailure(b), nextFailure(b)))
        .hasExactlyElementsOfTypes(HandlerException.class, PeerLostException.class);
  }

  @Test
  void aPausedSourceThatIsLostIsStillDrainedAndReported() {
    send(a, 1, DATA, small);
    b.register(DATA, _ -> send(b, 0, REPLY, large(5)));
    settle(a, b);
    b.register(DATA, inbox::whole);
    send(a, 1, DATA, small);
    idle(a, QUIET);
    network.kill(0);
    assertLost(nextFailure(b), 0);
    inbox.assertHolds(small);
  }

  @Test
  void aSendThatWaitsForALostPeerThrowsAndRunGoesOn() {
    byte[] large = large(6);
    var thrown = new AtomicReference<Throwable>();
    run(
        sender -> thrown.set(catchThrowable(() -> send(sender, 1, DATA, large))),
        victim -> {
          idle(victim, QUIET);
          network.kill(1);
          victim.extract();
          throw new IllegalStateException("a killed rank's failure does not count");
        },
        bystander -> assertLost(catchThrowable(() -> bystander.extractUntil(() -> false)), 1));
    assertLost(thrown.get(), 1);
  }

  @Test
  void aSendThatWaitsForOnePeerLeavesAnothersLossToExtract() {
    byte[] large = large(7);
    run(
        sender -> {
          network.kill(2);
          send(sender, 1, DATA, large);
          assertLost(nextFailure(sender), 2);
        },
        receiver -> {
          assertLost(nextFailure(receiver), 2);
          receiver.extractUntil(() -> inbox.count() == 1);
        },
        victim -> victim.extractUntil(() -> false));
    inbox.assertHolds(large);
  }

  @Test
  void aClosedPeerIsAnErrorOnlyToTheMainProgramsSends() {
    b.register(
        DATA,
        request -> {
          inbox.whole(request);
          send(b, 0, REPLY, large(8));
          b.beginMessage(0, REPLY, 4).sendInt(1).end();
        });
    send(a, 1, DATA, small);
    a.close();
    idle(b, QUIET);
    settle(b);
    inbox.assertHolds(small);
    for (ThrowingCallable send : ArgumentsTest.everySend(b, 0, DATA)) {
      assertThatThrownBy(send).isInstanceOf(PeerClosedException.class);
    }
    b.close();
  }

  @Test
  void aSendThatWaitsForAPeerThatClosesThrows() {
    byte[] large = large(9);
    run(
        sender ->
            assertThatThrownBy(() -> send(sender, 1, DATA, large))
                .isInstanceOf(PeerClosedException.class),
        leaver -> idle(leaver, QUIET),
        _ -> {});
  }

  @Test
  void anEndlessWaitThrowsOnlyOnceNobodyIsLeftToEndIt() {
    run(
        _ -> {},
        waiter -> {
          assertThatThrownBy(() -> waiter.extractUntil(() -> false))
              .isInstanceOf(PeerClosedException.class);
          inbox.assertHolds(small);
          settle(waiter);
        },
        late -> {
          idle(late, QUIET);
          send(late, 1, DATA, small);
        });
  }

  @Test
  void anEndlessWaitThatBeginsAfterTheLastPeerClosedThrows() {
    a.close();
    network.endpoint(2).close();
    assertThatThrownBy(() -> b.extractUntil(() -> false)).isInstanceOf(PeerClosedException.class);
  }

  @Test
  void aRankWhosePeersHaveLeftStillGetsWhatItSentItself() {
    a.close();
    network.endpoint(2).close();
    settle(b);
    byte[] large = large(10);
    post(b, 1, DATA, large);
    b.extractUntil(() -> inbox.count() == 1);
    inbox.assertHolds(large);
  }
}
