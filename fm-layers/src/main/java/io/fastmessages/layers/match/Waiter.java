package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.nic.Wait;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes progress and waits, and has the peers looked after meanwhile. */
final class Waiter implements BooleanSupplier, Wait {
  private static final Duration PATROL_PERIOD = Duration.ofMillis(250);
  private static final int POLLS_PER_PATROL = 1 << 16;
  private static final int SIMULATED_PATROLS = 40;

  private final Endpoint endpoint;
  private final Inflow inflow;
  private final Outflow outflow;
  private final Patrol patrol;

  /**
   * A peer that closes ends no wait unless it is the last, so a wait has to look now and then. Not
   * on the simulator, which reports such a wait as a deadlock.
   */
  private boolean patrols;

  private final boolean hasWallClock;

  /** Set by any thread, once. A wait under way then ends, and goes on there. */
  volatile @Nullable Turns turns;

  private final Runnable beforeTurn;
  private boolean inTurn;

  /** Whether the wait under way has no time limit, and has to start again with one. */
  private boolean restart;

  private final Set<Integer> reported = new HashSet<>();
  private boolean waiting;
  private @Nullable Transfer transfer;
  private @Nullable BooleanSupplier condition;
  private @Nullable Supplier<String> description;
  private boolean met;
  private int polls;

  /** The patrols that the wait under way may make on the simulator, before it can be a deadlock. */
  private int simulatedPatrols;

  Waiter(Endpoint endpoint, Inflow inflow, Outflow outflow, Patrol patrol, Runnable beforeTurn) {
    this.beforeTurn = beforeTurn;
    this.patrol = patrol;
    hasWallClock = !endpoint.isSimulated();
    this.endpoint = endpoint;
    this.inflow = inflow;
    this.outflow = outflow;
    patrols = endpoint.size() > 2 && hasWallClock;
  }

  void progress() {
    checkNotWaiting();
    outflow.advance();
    patrol.extract(Long.MAX_VALUE);
    outflow.advance();
    if (++polls % POLLS_PER_PATROL == 0) {
      patrol.look(waiting);
    }
  }

  void checkNotWaiting() {
    if (waiting) {
      throw new IllegalStateException(
          "a handler, a callback or a wait's condition cannot wait or make progress");
    }
  }

  void await(Transfer awaited) {
    checkNotWaiting();
    long batchBytes = inflow.batchBytes();
    if (batchBytes > 0 || patrols) {
      // One call for a window of receives costs far less than a wait for each, and a message that
      // is there already need not pay for reading the clock.
      patrol.extract(batchBytes);
      if (awaited.isDone()) {
        return;
      }
    }
    transfer = awaited;
    try {
      await();
    } finally {
      transfer = null;
    }
    if (!awaited.isDone()) {
      awaitInTurns(awaited::isDone, awaited::describe);
    }
  }

  void await(BooleanSupplier done, Supplier<String> what) {
    if (!awaitCondition(done, what)) {
      awaitInTurns(done, what);
    }
  }

  /** Waits for a message that {@code wanted}, a receive that is not posted, would take. */
  Transfer awaitMessage(Transfer wanted) {
    wanted.enter(Transfer.Stage.POSTED);
    while (true) {
      Transfer found = probe(wanted);
      if (found != null) {
        return found;
      }
      RuntimeException cause = patrol.hopelessFor(wanted);
      if (cause != null) {
        throw cause;
      }
      await(() -> probe(wanted) != null || patrol.hopelessFor(wanted) != null, wanted::describe);
    }
  }

  private @Nullable Transfer probe(Transfer wanted) {
    return inflow.probe(wanted.peer, wanted.context, wanted.tag);
  }

  void awaitAnswer(BooleanSupplier done, Supplier<String> what) {
    if (hasWallClock || endpoint.size() <= 2) {
      await(done, what);
      return;
    }
    simulatedPatrols = SIMULATED_PATROLS;
    try {
      await(done, what);
    } finally {
      simulatedPatrols = 0;
    }
  }

  private void awaitInTurns(BooleanSupplier done, Supplier<String> what) {
    beforeTurn.run();
    patrol.silences.threaded = true;
    Objects.requireNonNull(turns).await(done, what);
  }

  void awaitTurn(BooleanSupplier done, Supplier<String> what) {
    inTurn = true;
    try {
      awaitCondition(done, what);
    } finally {
      inTurn = false;
    }
  }

  void startPatrols() {
    restart = waiting && !patrols && hasWallClock;
    patrols = hasWallClock;
  }

  private boolean awaitCondition(BooleanSupplier done, Supplier<String> what) {
    checkNotWaiting();
    condition = done;
    description = what;
    try {
      await();
      return met;
    } finally {
      condition = null;
      description = null;
    }
  }

  private void await() {
    waiting = true;
    try {
      boolean done = false;
      while (!done) {
        done = awaitNews() && (met || !restart);
        restart = false;
      }
    } finally {
      waiting = false;
    }
  }

  private boolean awaitNews() {
    try {
      if (extractUntilDone()) {
        return true;
      }
      patrol.look(waiting);
    } catch (PeerLostException e) {
      // The endpoint reports each loss once, so a second report comes from the caller's condition.
      if (!reported.add(e.rank())) {
        throw e;
      }
      patrol.depart(e.rank(), e);
    } catch (PeerClosedException e) {
      patrol.look(waiting);
      if (patrol.isAlone()) {
        inflow.failPosted(_ -> true, e);
      }
      if (!getAsBoolean()) {
        throw e;
      }
      return true;
    }
    return false;
  }

  private boolean extractUntilDone() {
    outflow.beginWait();
    try {
      // In a turn, another thread may end the wait even if no other rank can.
      if (((patrols || simulatedPatrols > 0) && !patrol.isAlone()) || (inTurn && hasWallClock)) {
        simulatedPatrols = Math.max(simulatedPatrols - 1, 0);
        return endpoint.extractUntil(this, PATROL_PERIOD);
      }
      endpoint.extractUntil(this);
      return true;
    } finally {
      outflow.endWait();
    }
  }

  @Override
  public boolean getAsBoolean() {
    outflow.advance();
    met = transfer != null ? transfer.isDone() : condition == null || condition.getAsBoolean();
    return met || restart || (turns != null && !inTurn);
  }

  @Override
  public String describe() {
    if (transfer != null) {
      return transfer.describe();
    }
    return description == null ? "a transfer" : description.get();
  }

  @Override
  public int peer() {
    return transfer == null || transfer.peer == Matcher.ANY_SOURCE ? ANY_PEER : transfer.peer;
  }
}
