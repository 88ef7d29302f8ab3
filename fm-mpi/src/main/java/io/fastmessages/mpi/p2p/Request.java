package io.fastmessages.mpi.p2p;

import io.fastmessages.layers.match.Transfer;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Region;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking or persistent operation. The wait or test that finds it done makes it null, or
 * inactive if it is persistent. A null or inactive request completes at once with an empty status.
 */
public final class Request {
  private final Session session;
  private boolean active;

  /** Null for a send that was over when it had started, and for what is no transfer. */
  private @Nullable Transfer transfer;

  // What a receive expects.
  private @Nullable Peers peers;
  private @Nullable Datatype type;
  private int count;

  private @Nullable Extras extras;

  private Request(Session session, boolean active) {
    this.session = session;
    this.active = active;
  }

  /** Returns the request of a send, or with null of one that needs no wait. */
  static Request sending(Session session, @Nullable Transfer send) {
    Request request = new Request(session, true);
    request.transfer = send;
    return request;
  }

  static Request receiving(
      Session session,
      Transfer receive,
      Peers peers,
      int count,
      Datatype type,
      @Nullable Region region) {
    Request request = new Request(session, true);
    request.transfer = receive;
    request.peers = peers;
    request.type = type;
    request.count = count;
    if (region != null) {
      request.extras().region = region;
    }
    return request;
  }

  static Request receivingFromNobody(Session session) {
    Request request = new Request(session, true);
    request.extras().outcome = new Status().fromNobody();
    return request;
  }

  static Request persistent(Session session, Supplier<Request> starter) {
    Request request = new Request(session, false);
    request.extras().starter = starter;
    return request;
  }

  /** Returns a request that {@link #end} ends; {@code what} completes "waiting for". */
  public static Request pending(Session session, Supplier<String> what) {
    Request request = new Request(session, true);
    request.extras().promise = what;
    return request;
  }

  private Extras extras() {
    if (extras == null) {
      extras = new Extras();
    }
    return extras;
  }

  /**
   * Ends a {@link #pending} request, whose wait or test throws {@code failure} if there is one. The
   * caller holds the lock, and may be a handler.
   */
  public void end(@Nullable RuntimeException failure) {
    Extras own = extras();
    if (own.promise != null) {
      own.promise = null;
      own.failure = failure;
      if (own.watched) {
        noteDone();
      }
    }
  }

  /** Has {@code action} run in the call that finds this request done, unless it failed. */
  public void then(Runnable action) {
    extras().epilogue = action;
  }

  /** Returns whether it has been completed or freed, and cannot be started again. */
  public boolean isNull() {
    return !active && (extras == null || extras.starter == null);
  }

  /** Returns whether it has been started, and no wait or test has completed it yet. */
  public boolean isActive() {
    return active;
  }

  /** Starts a persistent request that is inactive. */
  public void start() {
    session.enter();
    try {
      Supplier<Request> starter = extras == null ? null : extras.starter;
      if (starter == null) {
        throw misuse("only a persistent request that has not been freed can be started");
      }
      if (active) {
        throw misuse("the request is still active: wait for it before starting it again");
      }
      takeOver(starter.get());
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  private void takeOver(Request started) {
    active = true;
    transfer = started.transfer;
    if (type == null) { // Every start gives the same.
      peers = started.peers;
      type = started.type;
      count = started.count;
    }
    if (started.extras != null) {
      extras().region = started.extras.region;
      extras().outcome = started.extras.outcome;
    }
  }

  /** Waits until it is done, and completes it. */
  public Status await() {
    session.enter();
    try {
      awaitDone();
      return take(new Status());
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  /** Completes it if it is done, and returns null if not. */
  public @Nullable Status test() {
    return session.poll(() -> staysPending() ? null : take(new Status()));
  }

  /** As {@link #test}, but the request stays active. */
  public @Nullable Status peek() {
    return session.poll(() -> staysPending() ? null : active ? outcome().copy() : new Status());
  }

  private boolean staysPending() {
    if (isPending()) {
      session.matcher().progress();
    }
    return isPending();
  }

  /** Asks to cancel it. It still has to be completed, and its status then says what happened. */
  public void cancel() {
    session.run(
        () -> {
          if (isNull()) {
            throw misuse("a null request cannot be cancelled");
          }
          abandon();
        });
  }

  /** Makes it null. What it has started goes on, and nobody learns how that ends. */
  public void free() {
    session.run(
        () -> {
          extras().starter = null;
          if (isPending()) {
            watch(0);
          } else if (active) {
            conclude();
          }
          active = false;
        });
  }

  boolean isPending() {
    Transfer moving = transfer;
    return active && (moving != null ? !moving.isDone() : extras != null && extras.promise != null);
  }

  void abandon() {
    if (transfer != null) {
      transfer.cancel();
    }
  }

  void awaitDone() {
    if (isPending()) {
      awaitPending();
    }
  }

  private void awaitPending() {
    Transfer moving = transfer;
    if (moving == null) {
      session.matcher().await(() -> !isPending(), this::describe);
      return;
    }
    try {
      moving.await();
    } catch (RuntimeException e) {
      if (!e.equals(moving.failure())) {
        throw e; // The wait failed, not the transfer, whose failure is for take to throw.
      }
    }
  }

  /** Has the end of this pending request reported, with its index in a set. */
  void watch(int slot) {
    Extras own = extras();
    own.slot = slot;
    if (!own.watched && transfer != null) {
      transfer.onDone(_ -> noteDone());
    }
    own.watched = true;
  }

  private void noteDone() {
    if (active) {
      Completions.of(session).add(extras().slot);
    } else {
      conclude(); // A freed receive of objects still has to fill its array.
    }
  }

  /** Completes a request that is not pending. It fills in {@code blank} unless it has a status. */
  Status take(Status blank) {
    if (!active) {
      return blank;
    }
    Extras own = extras;
    try {
      boolean plain =
          own == null || (own.outcome == null && own.failure == null && own.epilogue == null);
      return plain ? report(blank) : outcome();
    } finally {
      active = false;
      if (transfer != null) {
        transfer.recycle();
        transfer = null;
      }
      if (own != null) {
        own.reset();
      }
    }
  }

  /** Completes it, with no status, if it is a plain request that has ended well. */
  boolean tryDiscard() {
    Transfer moving = transfer;
    if (extras != null || (moving != null && !endedWell(moving))) {
      return false;
    }
    active = false;
    if (moving != null) {
      transfer = null;
      moving.recycle();
    }
    return true;
  }

  private boolean endedWell(Transfer moving) {
    return moving.isDone()
        && moving.failure() == null
        && (type == null || (!moving.truncated() && moving.kind() == type.kind()));
  }

  private Status outcome() {
    Status status = conclude();
    RuntimeException failure = extras().failure;
    if (failure != null) {
      throw failure;
    }
    return status;
  }

  /** Works out, once, how it has ended. */
  private Status conclude() {
    Extras own = extras();
    if (own.outcome == null) {
      own.outcome = new Status();
      try {
        report(own.outcome);
        if (own.failure == null && own.epilogue != null) {
          own.epilogue.run();
        }
      } catch (RuntimeException e) {
        own.failure = e;
      }
    }
    return own.outcome;
  }

  private Status report(Status into) {
    Transfer done = transfer;
    if (done == null) {
      return into;
    }
    RuntimeException failure = done.failure();
    if (failure != null) {
      throw failure;
    }
    if (done.cancelled()) {
      into.cancelled = true;
    } else if (peers != null && type != null) {
      Region region = extras == null ? null : extras.region;
      Receipts.check(peers.describe(done, into), done.truncated(), count, type, region);
    }
    return into;
  }

  String describe() {
    Supplier<String> promise = extras == null ? null : extras.promise;
    return transfer != null ? transfer.describe() : promise != null ? promise.get() : "nothing";
  }

  private static MpiError misuse(String text) {
    return new MpiError(ErrorClass.REQUEST, text);
  }
}
