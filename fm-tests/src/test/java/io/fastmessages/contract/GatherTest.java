package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.HandlerException;
import io.fastmessages.OutgoingMessage;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A send takes its bytes when it is called, and a declared length is exact. */
class GatherTest extends Contract {
  @BeforeEach
  void openPair() {
    open(3);
  }

  @Test
  void theBufferIsFreeWhenEachFormOfSendReturns() {
    for (byte[] message : List.of(small, large(1))) {
      open(2);
      var arrived = new Inbox();
      int length = message.length;
      run(
          sender -> {
            List<Consumer<byte[]>> forms =
                List.of(
                    buffer -> send(sender, 1, DATA, buffer),
                    buffer -> sender.send(1, DATA, MemorySegment.ofArray(buffer), 0, length),
                    buffer -> post(sender, 1, DATA, buffer),
                    buffer -> pumpUntil(() -> sender.trySend(1, DATA, buffer, 0, length), sender),
                    buffer -> {
                      OutgoingMessage open = sender.beginMessage(1, DATA, length);
                      open.sendPiece(buffer, 0, length);
                      Arrays.fill(buffer, (byte) 0);
                      open.end();
                    });
            for (Consumer<byte[]> form : forms) {
              byte[] buffer = message.clone();
              form.accept(buffer);
              Arrays.fill(buffer, (byte) 0);
            }
          },
          receiver -> {
            receiver.register(DATA, arrived::whole);
            receiver.extractUntil(() -> arrived.count() == 5);
          });
      arrived.assertHolds(message, message, message, message, message);
    }
  }

  @Test
  void endingShortThrowsAndLeavesTheMessageOpen() {
    b.register(DATA, inbox::whole);
    OutgoingMessage message = a.beginMessage(1, DATA, 16).sendPiece(small, 0, 15);
    assertThatThrownBy(message::end).isInstanceOf(IllegalStateException.class);
    settle(a, b);
    inbox.assertHolds();
    message.sendPiece(small, 15, 1).end();
    assertArrives(small);
  }

  @Test
  void aPiecePastTheDeclaredLengthThrowsAndAddsNothing() {
    b.register(DATA, inbox::whole);
    OutgoingMessage message = a.beginMessage(1, DATA, 16).sendPiece(small, 0, 13);
    ArgumentsTest.assertRefused(
        () -> message.sendPiece(small, 0, 4),
        () -> message.trySendPiece(small, 0, 4),
        () -> message.sendInt(1),
        () -> message.sendLong(1),
        () -> message.sendDouble(1));
    message.sendPiece(small, 13, 3).end();
    assertArrives(small);
  }

  @Test
  void anEndedMessageTakesNoMoreAndClosingItAbortsNothing() {
    b.register(DATA, inbox::whole);
    OutgoingMessage message = a.beginMessage(1, DATA, 16).sendPiece(small, 0, 16);
    message.end();
    ArgumentsTest.assertRefused(() -> message.sendInt(1), message::end);
    message.close();
    message.close();
    assertArrives(small);
  }

  @Test
  void whileAMessageIsOpenTheMainProgramCannotSendToThatPeer() {
    b.register(DATA, inbox::whole);
    OutgoingMessage message = a.beginMessage(1, DATA, 16);
    for (ThrowingCallable send : ArgumentsTest.everySend(a, 1, DATA)) {
      assertThatThrownBy(send).isInstanceOf(IllegalStateException.class);
    }
    message.sendPiece(small, 0, 16).end();
    assertArrives(small);
  }

  @Test
  void messagesToDifferentPeersMayBeOpenAtOnce() {
    Endpoint c = network.endpoint(2);
    byte[] other = Payload.random(2, 16);
    b.register(DATA, inbox::whole);
    c.register(DATA, inbox::whole);
    OutgoingMessage toB = a.beginMessage(1, DATA, 16).sendPiece(small, 0, 5);
    OutgoingMessage toC = a.beginMessage(2, DATA, 16).sendPiece(other, 0, 9);
    toB.sendPiece(small, 5, 11);
    toC.sendPiece(other, 9, 7).end();
    pumpUntil(() -> inbox.count() == 1, a, b, c);
    toB.end();
    assertArrives(other, small);
  }

  @Test
  void aHandlersSendsQueueBehindTheOpenMessage() {
    byte[] large = large(3);
    byte[] gathered = Payload.random(4, 300);
    b.register(DATA, inbox::whole);
    OutgoingMessage message = sendFirstHalf(a, DATA, large);
    post(a, 1, DATA, small);
    inHandler(a, () -> a.beginMessage(1, DATA, 300).sendPiece(gathered, 0, 300).end());
    settle(a, b);
    inbox.assertHolds();
    sendSecondHalf(a, message, large);
    assertArrives(large, small, gathered);
  }

  @Test
  void whatQueuedBehindAnAbortedMessageStillArrives() {
    b.register(DATA, inbox::whole);
    OutgoingMessage message = sendFirstHalf(a, DATA, large(5));
    post(a, 1, DATA, small);
    message.close();
    assertArrives(small);
  }

  @Test
  void trySendTakesAllOrNothingAndWorksAgainOnceThePeerExtracts() {
    byte[] message = Payload.random(6, 333);
    b.register(DATA, inbox::whole);
    int accepted = Window.fill(nic, a, 1, message);
    assertThat(accepted).isPositive();
    pumpUntil(() -> inbox.count() == accepted, a, b);
    pumpUntil(() -> a.trySend(1, DATA, message, 0, message.length), a, b);
    pumpUntil(() -> inbox.count() > accepted, a, b);
    settle(a, b);
    assertThat(inbox.payloads()).hasSize(accepted + 1).containsOnly(Payload.of(message));
  }

  @Test
  void trySendAcceptsOneMessageLongerThanTheWindowButNotASecond() {
    byte[] large = large(7);
    b.register(DATA, inbox::whole);
    assertThat(Window.fill(nic, a, 1, large)).isOne();
    assertArrives(large);
  }

  @Test
  void theTryingFormsRunNoHandler() {
    a.register(DATA, inbox::whole);
    b.register(DATA, _ -> {});
    send(b, 0, DATA, small);
    idle(a, QUIET);
    byte[] large = large(8);
    Window.fill(nic, a, 1, small);
    OutgoingMessage message = a.beginMessage(2, DATA, large.length);
    assertThat(message.trySendPiece(large, 0, large.length)).isBetween(1, large.length - 1);
    inbox.assertHolds();
    assertArrives(small);
  }

  @Test
  void closingAnEndedMessageSparesOneThatAHandlerOpenedWhileEndWaited() {
    for (int gathers = 1; gathers <= 8; gathers++) {
      open(3);
      var opened = new ArrayList<OutgoingMessage>();
      int count = gathers;
      a.register(
          OTHER,
          _ -> {
            for (int i = 1; i < count; i++) {
              a.beginMessage(2, DATA, 4).close();
            }
            opened.add(a.beginMessage(2, DATA, 4));
            throw new ArithmeticException("ends the wait");
          });
      Window.fill(nic, a, 1, new byte[0]);
      send(b, 0, OTHER, small);
      try (OutgoingMessage message = a.beginMessage(1, DATA, 0)) {
        assertThatThrownBy(message::end).isInstanceOf(HandlerException.class);
      }
      opened.getFirst().sendInt(1).end();
    }
  }
}
