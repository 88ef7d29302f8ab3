package io.fastmessages.layers.am;

import io.fastmessages.Endpoint;
import io.fastmessages.HandlerException;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.am.Returned.Reason;
import io.fastmessages.layers.match.Bystander;
import io.fastmessages.layers.sharing.Departures;
import io.fastmessages.nic.Wait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Polls and waits, and turns the departure of a rank into returned requests. */
final class Progress implements BooleanSupplier, Wait {
  private static final Duration PATROL_PERIOD = Duration.ofMillis(10);
  private static final int POLLS_PER_PATROL = 1 << 10;

  private final Endpoint endpoint;
  private final Ledger ledger;
  private final Dispatcher dispatcher;
  private final Bystander matcher;
  private final Deque<PeerLostException> losses = new ArrayDeque<>(0);
  private final Consumer<PeerLostException> onLoss = this::noteLoss;

  /** A rank that closes ends no wait unless it is the last, so a wait has to look now and then. */
  private final boolean patrols;

  /** What the wait is for: the program's condition, else room at one rank, else all answers. */
  private @Nullable BooleanSupplier condition;

  private @Nullable Unanswered full;
  private boolean waiting;
  private int polls;

  Progress(Endpoint endpoint, Ledger ledger, Dispatcher dispatcher) {
    this.endpoint = endpoint;
    this.ledger = ledger;
    this.dispatcher = dispatcher;
    matcher = new Bystander(endpoint);
    patrols = endpoint.size() > 2;
  }

  void poll() {
    checkNotWaiting();
    extract();
    matcher.advance();
    if (!losses.isEmpty() || (ledger.total() > 0 && ++polls % POLLS_PER_PATROL == 0)) {
      returnFromDeparted();
    }
    raiseLoss();
  }

  private void extract() {
    Departures.extract(endpoint, Long.MAX_VALUE, onLoss);
  }

  private void noteLoss(PeerLostException loss) {
    losses.add(loss);
    matcher.noteLoss(loss);
  }

  private void raiseLoss() {
    if (!losses.isEmpty()) {
      throw losses.remove();
    }
  }

  void await(BooleanSupplier done) {
    await(done, null);
  }

  void awaitRoom(Unanswered requests) {
    await(null, requests);
  }

  void awaitAnswers() {
    await(null, null);
  }

  private void checkNotWaiting() {
    if (waiting) {
      throw new IllegalStateException("a handler or a wait's condition cannot wait or poll");
    }
  }

  /** Only the program's own condition may depend on a lost rank, so only that wait reports it. */
  private void await(@Nullable BooleanSupplier done, @Nullable Unanswered requests) {
    checkNotWaiting();
    condition = done;
    full = requests;
    waiting = true;
    try {
      do {
        if (done != null && !losses.isEmpty() && !done.getAsBoolean()) {
          raiseLoss();
        }
      } while (!awaitNews());
    } finally {
      waiting = false;
      condition = null;
    }
  }

  private boolean awaitNews() {
    try {
      if (patrols && ledger.total() > 0) {
        if (endpoint.extractUntil(this, PATROL_PERIOD)) {
          return true;
        }
      } else {
        endpoint.extractUntil(this);
        return true;
      }
    } catch (PeerLostException e) {
      noteLoss(e);
    } catch (PeerClosedException e) {
      returnFromDeparted();
      if (!getAsBoolean()) {
        throw e;
      }
      return true;
    }
    returnFromDeparted();
    return false;
  }

  /** Returns the requests that ranks which have left will never answer. */
  void returnFromDeparted() {
    for (Unanswered requests : ledger.waitedFor()) {
      RuntimeException departure = Departures.of(endpoint, requests.rank);
      if (departure != null) {
        extract(); // What it answered before it left still counts.
        returnAll(
            requests,
            departure instanceof PeerLostException ? Reason.PEER_LOST : Reason.PEER_CLOSED);
      }
    }
  }

  private void returnAll(Unanswered requests, Reason reason) {
    try {
      while (!requests.isEmpty()) {
        dispatcher.returnOldest(requests.rank, reason);
      }
    } catch (RuntimeException e) {
      throw new HandlerException(Wire.RECEIPT, requests.rank, e);
    }
  }

  @Override
  public boolean getAsBoolean() {
    matcher.advance();
    if (condition != null) {
      return condition.getAsBoolean();
    }
    return full != null ? !full.isFull() : ledger.total() == 0;
  }

  @Override
  public String describe() {
    return condition != null ? "an Active Message" : "the answer to an Active Message request";
  }
}
