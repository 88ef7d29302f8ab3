package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.OutgoingMessage;
import io.fastmessages.Settings;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A handler's sends never wait, and what they leave behind stays bounded. */
class BacklogTest extends Contract {
  @Test
  void aHandlerSendsMoreThanTheWindowAndLaterCallsFlushItInOrder() {
    open(2);
    byte[][] messages = {small, large(1), {}, large(2), Payload.random(3, 100)};
    b.register(DATA, inbox::whole);
    post(a, 1, DATA, messages);
    assertArrives(messages);
  }

  @Test
  void aHandlerGathersMoreThanTheWindowWithoutWaiting() {
    open(2);
    byte[] large = large(4);
    b.register(DATA, inbox::whole);
    inHandler(
        a,
        () -> {
          try (OutgoingMessage abandoned = a.beginMessage(1, DATA, large.length + 1)) {
            abandoned.sendPiece(large, 0, large.length);
          }
          OutgoingMessage message = a.beginMessage(1, DATA, large.length);
          message.sendPiece(large, 0, 7).sendPiece(large, 7, large.length - 7).end();
        });
    assertArrives(large);
  }

  @Test
  void theMainProgramsSendsDoNotOvertakeTheBacklog() {
    open(2);
    byte[] large = large(5);
    run(
        sender -> {
          post(sender, 1, DATA, large);
          send(sender, 1, DATA, small);
          post(sender, 1, DATA, large);
          pumpUntil(() -> sender.trySend(1, DATA, small, 0, 16), sender);
          post(sender, 1, DATA, large);
          sender.beginMessage(1, DATA, 16).sendPiece(small, 0, 16).end();
        },
        receiver -> {
          receiver.register(DATA, inbox::whole);
          receiver.extractUntil(() -> inbox.count() == 6);
        });
    inbox.assertHolds(large, small, large, small, large, small);
  }

  @Test
  void aBacklogForOnePeerDoesNotHoldUpAnother() {
    open(3);
    post(a, 2, DATA, large(6), large(7));
    a.register(DATA, message -> send(a, message.source(), REPLY, small));
    b.register(REPLY, inbox::whole);
    send(b, 0, DATA, small);
    assertArrives(small);
  }

  @Test
  void pastTheCapASendThrowsNamesTheCapAndSendsNothing() {
    byte[] large = large(8);
    int cap = large.length + 500;
    open(2, Settings.defaults().withBacklogCapBytes(cap));
    b.register(DATA, inbox::whole);
    byte[] tooLarge = new byte[large.length];
    for (int round = 1; round <= 3; round++) {
      inHandler(
          a,
          () -> {
            send(a, 1, DATA, large);
            assertThatThrownBy(() -> send(a, 1, DATA, tooLarge))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(Integer.toString(cap));
            send(a, 1, DATA, small);
          });
      assertArrives(large, small);
      inbox.payloads().clear();
      settle(b, a);
    }
  }

  @Test
  void theBacklogStaysBoundedUnderARequesterThatOnlySends() {
    flood(2, rank -> rank == 0 ? 1 : -1);
  }

  @Test
  void theBacklogStaysBoundedWhenTwoRanksFloodEachOther() {
    flood(2, rank -> 1 - rank);
  }

  @Test
  void theBacklogStaysBoundedWhenThreeRanksFloodInACycle() {
    flood(3, rank -> (rank + 1) % 3);
  }

  @Test
  void theBacklogStaysBoundedWhenARankFloodsItself() {
    flood(1, rank -> rank);
  }

  /**
   * Each rank sends requests to its target, if it has one, and extracts only when it has sent them
   * all. Replies not yet received are in the backlog or in the window. The backlog may hold a
   * window of replies before its source is paused, and then the answers to a window of requests.
   */
  private void flood(int ranks, IntUnaryOperator targetOf) {
    Window window = Window.of(nic);
    int bound = window.requests() + 2 * (window.replies() + 1);
    int requests = Math.max(2000, 5 * bound);
    byte[] reply = new byte[Window.REPLY_BYTES];
    var received = new AtomicIntegerArray(ranks);
    int[] mostOutstanding = new int[ranks];
    open(ranks);
    network.run(
        endpoint -> {
          int rank = endpoint.rank();
          int target = targetOf.applyAsInt(rank);
          int[] answered = {0};
          endpoint.register(REPLY, _ -> received.incrementAndGet(rank));
          endpoint.register(
              DATA,
              request -> {
                send(endpoint, request.source(), REPLY, reply);
                int outstanding = ++answered[0] - received.get(request.source());
                mostOutstanding[rank] = Math.max(mostOutstanding[rank], outstanding);
              });
          for (int i = 0; target >= 0 && i < requests; i++) {
            endpoint.send4(target, DATA, i, 0, 0, 0);
          }
          boolean asked = IntStream.range(0, ranks).map(targetOf).anyMatch(to -> to == rank);
          endpoint.extractUntil(
              () ->
                  (target < 0 || received.get(rank) == requests)
                      && (!asked || answered[0] == requests));
        });
    assertThat(Arrays.stream(mostOutstanding).max().orElseThrow())
        .as("most replies outstanding, with %s", window)
        .isBetween(1, bound);
  }

  @Test
  void aRequesterThatStopsExtractingIsPausedInsteadOfAnswered() {
    Window window = Window.of(nic);
    open(2);
    byte[] reply = new byte[Window.REPLY_BYTES];
    var answered = new AtomicInteger();
    b.register(
        DATA,
        _ -> {
          answered.incrementAndGet();
          send(b, 0, REPLY, reply);
        });
    int sent = 0;
    for (int round = 0; round < 8; round++) {
      sent += Window.fill(nic, a, 1, small);
      settle(b);
    }
    assertThat(answered.get()).isBetween(1, window.requests() + 2 * (window.replies() + 1));
    int requests = sent;
    a.register(REPLY, inbox::whole);
    pumpUntil(() -> inbox.count() == requests, a, b);
  }

  @Test
  void twoRanksWithHighBacklogsForEachOtherBothDrain() {
    open(2);
    byte[] large = large(9);
    a.register(DATA, inbox::whole);
    b.register(DATA, inbox::whole);
    post(a, 1, DATA, large, large);
    post(b, 0, DATA, large, large);
    assertArrives(large, large, large, large);
  }

  @Test
  void aCycleOfRanksWithHighBacklogsDrains() {
    open(3);
    byte[] large = large(10);
    network.run(
        endpoint -> {
          var arrived = new Inbox();
          endpoint.register(DATA, arrived::whole);
          post(endpoint, (endpoint.rank() + 1) % 3, DATA, large, large);
          endpoint.extractUntil(() -> arrived.count() == 2);
          arrived.assertHolds(large, large);
        });
  }

  @Test
  void theCapCountsOnlyWhatDoesNotFitTheWindow() {
    byte[] reply = Payload.random(11, Window.of(nic).bytes() / 3);
    open(2, Settings.defaults().withBacklogCapBytes(0));
    b.register(DATA, inbox::whole);
    post(a, 1, DATA, reply);
    assertArrives(reply);
  }

  @Test
  void theBacklogStaysBoundedWhileTheResponderGathersALongMessageForTheRequester() {
    Window window = Window.of(nic);
    int bound = window.requests() + 2 * (window.replies() + 1);
    int requests = Math.max(500, 4 * bound);
    byte[] piece = new byte[window.bytes() / 2];
    int pieces = 100;
    var answered = new AtomicInteger();
    var queuedBehind = new AtomicInteger();
    open(2);
    run(
        requester -> {
          requester.register(REPLY, inbox::whole);
          requester.registerStream(OTHER, _ -> {});
          for (int i = 0; i < requests; i++) {
            requester.send4(1, DATA, i, 0, 0, 0);
          }
          requester.extractUntil(() -> inbox.count() == requests);
        },
        responder -> {
          responder.register(
              DATA,
              _ -> {
                answered.incrementAndGet();
                send(responder, 0, REPLY, small);
              });
          OutgoingMessage message = responder.beginMessage(0, OTHER, (long) pieces * piece.length);
          for (int i = 0; i < pieces; i++) {
            message.sendPiece(piece, 0, piece.length);
          }
          queuedBehind.set(answered.get());
          message.end();
          responder.extractUntil(() -> answered.get() == requests);
        });
    assertThat(queuedBehind.get()).as("replies queued, with %s", window).isLessThanOrEqualTo(bound);
  }
}
