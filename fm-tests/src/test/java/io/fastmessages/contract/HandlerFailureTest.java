package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fastmessages.Endpoint;
import io.fastmessages.HandlerException;
import io.fastmessages.Message;
import io.fastmessages.MessageStream;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.StreamHandler;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Handlers that throw, re-enter or read what is not theirs. */
class HandlerFailureTest extends Contract {
  private final RuntimeException failure = new ArithmeticException("from the handler");

  private void failing(Message unused) {
    throw failure;
  }

  @BeforeEach
  void openPair() {
    open(2);
    b.register(DATA, inbox::whole);
  }

  private void assertReported(Throwable thrown) {
    assertThat(thrown).isInstanceOf(HandlerException.class).hasMessageContaining("handler");
    assertThat(thrown.getCause()).isSameAs(failure);
  }

  @Test
  void theExceptionReachesExtractAndTheNextMessageArrives() {
    b.register(OTHER, this::failing);
    post(a, 1, OTHER, small, large(1));
    post(a, 1, DATA, small);
    assertReported(nextFailure(a, b));
    assertReported(nextFailure(a, b));
    assertArrives(small);
  }

  @Test
  void theExceptionReachesExtractUntil() {
    b.register(OTHER, this::failing);
    send(a, 1, OTHER, small);
    assertReported(catchThrowable(() -> b.extractUntil(() -> false)));
    send(a, 1, OTHER, small);
    assertReported(catchThrowable(() -> b.extractUntil(() -> false, Duration.ofSeconds(10))));
  }

  @Test
  void anErrorAlsoConsumesItsMessage() {
    var error = new StackOverflowError();
    b.register(
        OTHER,
        _ -> {
          throw error;
        });
    post(a, 1, OTHER, small);
    post(a, 1, DATA, small);
    Throwable thrown = nextFailure(a, b);
    assertThat(thrown instanceof HandlerException ? thrown.getCause() : thrown).isSameAs(error);
    assertArrives(small);
  }

  @Test
  void aStreamThatThrowsInAnyStepLosesOnlyItsOwnMessage() {
    byte[] large = large(2);
    int half = large.length / 2;
    List<StreamHandler> handlers =
        List.of(
            this::failing,
            stream -> stream.receive(new byte[half], 0, half, this::failing),
            stream -> stream.receive(new byte[large.length], 0, large.length, this::failing),
            stream -> {
              stream.receive(new byte[half], 0, half, inbox::stream);
              throw failure;
            });
    for (StreamHandler handler : handlers) {
      b.registerStream(OTHER, handler);
      post(a, 1, OTHER, large);
      post(a, 1, DATA, small);
      assertReported(nextFailure(a, b));
      assertArrives(small);
      inbox.payloads().clear();
    }
  }

  @Test
  void anAbortActionThatThrowsIsReportedLikeAHandler() {
    b.registerStream(
        OTHER,
        stream -> {
          stream.onAbort(() -> failing(stream));
          stream.receive(new byte[(int) stream.length()], 0, (int) stream.length(), _ -> {});
        });
    sendFirstHalf(a, OTHER, large(3)).close();
    post(a, 1, DATA, small);
    assertReported(nextFailure(a, b));
    assertArrives(small);
  }

  @Test
  void aSendDuringWhichAHandlerThrewHasBeenAcceptedInFull() {
    byte[] large = large(4);
    assertAccepted(large, (sender, buffer) -> assertSendFails(() -> send(sender, 1, DATA, buffer)));
  }

  @Test
  void aPieceDuringWhichAHandlerThrewHasBeenAcceptedInFull() {
    assertAccepted(
        large(5),
        (sender, buffer) -> {
          OutgoingMessage message = sender.beginMessage(1, DATA, buffer.length);
          assertSendFails(() -> message.sendPiece(buffer, 0, buffer.length - 1));
          message.sendPiece(buffer, buffer.length - 1, 1).end();
        });
  }

  private final AtomicBoolean thrown = new AtomicBoolean();

  private void assertSendFails(ThrowingCallable send) {
    Throwable caught = catchThrowable(send);
    thrown.set(true);
    assertReported(caught);
  }

  private void assertAccepted(byte[] large, BiConsumer<Endpoint, byte[]> sending) {
    run(
        sender -> {
          sender.register(OTHER, this::failing);
          byte[] buffer = large.clone();
          sending.accept(sender, buffer);
          Arrays.fill(buffer, (byte) 0);
          send(sender, 1, DATA, small);
        },
        receiver -> {
          send(receiver, 0, OTHER, small);
          idleUntil(receiver, thrown::get);
          receiver.extractUntil(() -> inbox.count() == 2);
        });
    inbox.assertHolds(large, small);
  }

  @Test
  void fourWordsDuringWhichAHandlerThrewHaveBeenAccepted() {
    a.register(OTHER, this::failing);
    int accepted = Window.fill(nic, a, 1, small);
    send(b, 0, OTHER, small);
    assertSendFails(() -> a.send4(1, DATA, 0, 0, 0, 0));
    pumpUntil(() -> inbox.count() > accepted, a, b);
    assertThat(inbox.payloads().getLast()).isEqualTo(Payload.of(new byte[16]));
  }

  @Test
  void aReplyThatItsHandlerGaveUpByThrowingNeverArrives() {
    assertReported(
        catchThrowable(
            () ->
                inHandler(
                    a,
                    () -> {
                      try (OutgoingMessage message = a.beginMessage(1, DATA, 100)) {
                        message.sendInt(1);
                        throw failure;
                      }
                    })));
    send(a, 1, DATA, small);
    assertArrives(small);
  }

  @Test
  void extractingInsideAHandlerThrows() {
    inHandler(
        a,
        () -> {
          for (ThrowingCallable call :
              List.<ThrowingCallable>of(
                  a::extract,
                  () -> a.extract(1),
                  () -> a.extractUntil(() -> true),
                  () -> a.extractUntil(() -> true, QUIET))) {
            assertThatThrownBy(call).isInstanceOf(IllegalStateException.class);
          }
        });
  }

  @Test
  void readingPastTheEndThrowsAndConsumesNothing() {
    b.register(
        OTHER,
        message -> {
          byte[] bytes = new byte[(int) message.length() + 1];
          int most = bytes.length - 4;
          message.receive(bytes, 0, most);
          for (ThrowingCallable read :
              List.<ThrowingCallable>of(
                  message::receiveInt,
                  message::receiveLong,
                  message::receiveDouble,
                  () -> message.receive(bytes, 0, 4),
                  () -> message.receive(bytes, 0, -1),
                  () -> message.receive(bytes, bytes.length - 1, 2),
                  () -> message.receive(MemorySegment.ofArray(bytes), 0, 4))) {
            assertThatThrownBy(read).isInstanceOf(IndexOutOfBoundsException.class);
          }
          assertThat(message.remaining()).isEqualTo(3);
        });
    post(a, 1, OTHER, small, large(6));
    post(a, 1, DATA, small);
    assertArrives(small);
  }

  @Test
  void unreadBytesAreDropped() {
    b.register(OTHER, Message::receiveInt);
    b.registerStream(REPLY, MessageStream::receiveInt);
    post(a, 1, OTHER, small, large(7));
    post(a, 1, REPLY, small, large(8));
    post(a, 1, DATA, small);
    assertThat(pumpUntil(() -> inbox.count() == 1, a, b)).isEqualTo(5);
    inbox.assertHolds(small);
  }

  @Test
  void aMessageKeptPastItsHandlerCannotBeRead() {
    var kept = new ArrayList<Message>();
    b.register(OTHER, kept::add);
    b.registerStream(REPLY, kept::add);
    post(a, 1, OTHER, small, large(9));
    post(a, 1, REPLY, small, large(10));
    pumpUntil(() -> kept.size() == 4, a, b);
    for (Runnable then : List.<Runnable>of(() -> {}, network::close)) {
      then.run();
      for (Message message : kept) {
        ArgumentsTest.assertRefused(message::receiveInt, () -> message.receive(new byte[1], 0, 1));
      }
      var stream = (MessageStream) kept.getLast();
      ArgumentsTest.assertRefused(() -> stream.receive(new byte[1], 0, 1, _ -> {}));
    }
  }
}
