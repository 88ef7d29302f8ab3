package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The waits and tests on several requests, of which any may be null or inactive. If requests fail
 * in a call that completes many, it completes the others too and throws {@code IN_STATUS}.
 */
public final class Requests {
  /** A set up to this size is searched from its start, and a larger one in steps of this size. */
  private static final int STEP = 256;

  private static final int NONE_ACTIVE = -1;
  private static final int NONE_DONE = -2;

  private final Session session = Session.current();
  private final int size;
  private final IntFunction<@Nullable Request> requests;

  private Requests(int size, IntFunction<@Nullable Request> requests) {
    this.size = size;
    this.requests = requests;
  }

  /** Returns a view of these requests. */
  public static Requests of(@Nullable Request... requests) {
    return new Requests(requests.length, index -> requests[index]);
  }

  /** Returns a view of the requests with indices below {@code size}. */
  public static Requests of(int size, IntFunction<@Nullable Request> requests) {
    return new Requests(size, requests);
  }

  /** Starts each, in order. All must be persistent and inactive. */
  public void startAll() {
    for (int i = 0; i < size; i++) {
      Request request = requests.apply(i);
      if (request == null) {
        throw new MpiError(ErrorClass.REQUEST, "request " + i + " is null and cannot be started");
      }
      request.start();
    }
  }

  /** Completes all, and returns a status for each. */
  public Status[] waitAll() {
    return session.locked(
        () -> {
          awaitAll();
          return take(size, null);
        });
  }

  /** Completes all, and makes no statuses. */
  public void finishAll() {
    session.run(
        () -> {
          if (!discardAll()) {
            awaitAll();
            take(size, null, new Status[0]);
          }
        });
  }

  private void awaitAll() {
    for (int i = 0; i < size; i++) {
      Request request = requests.apply(i);
      if (request != null) {
        request.awaitDone();
      }
    }
  }

  /** The short cut: completes requests in order for as long as they are plain and end well. */
  private boolean discardAll() {
    for (int i = 0; i < size; i++) {
      Request request = requests.apply(i);
      if (request != null && !request.tryDiscard()) {
        request.awaitDone();
        if (!request.tryDiscard()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Completes all if all are done. If not, it completes none and returns null. */
  public Status @Nullable [] testAll() {
    session.progress();
    return session.<Status[]>poll(() -> firstPending() < size ? null : take(size, null));
  }

  /** Completes one. Its status has its index, which is undefined if none was active. */
  public Status waitAny() {
    return session.locked(() -> takeAny(awaitOne()));
  }

  /** As {@link #waitAny}, but returns null if some are active and none is done. */
  public @Nullable Status testAny() {
    session.progress();
    return session.poll(
        () -> {
          int index = search(Completions.of(session));
          return index == NONE_DONE ? null : takeAny(index);
        });
  }

  /** Completes all that are done, at least one. Returns null if none is active. */
  public Status @Nullable [] waitSome() {
    session.progress();
    Status[] some = session.locked(() -> awaitOne() == NONE_ACTIVE ? new Status[0] : takeDone());
    return some.length == 0 ? null : some;
  }

  /** Completes all that are done, perhaps none. Returns null if none is active. */
  public Status @Nullable [] testSome() {
    session.progress();
    Status[] some =
        session.<Status[]>poll(
            () -> search(Completions.of(session)) == NONE_DONE ? null : takeDone());
    if (some == null) {
      return new Status[0];
    }
    return some.length == 0 ? null : some;
  }

  private int awaitOne() {
    Completions completions = Completions.of(session);
    while (true) {
      long seen = completions.count;
      int index = search(completions);
      if (index != NONE_DONE) {
        return index;
      }
      session.matcher().await(() -> completions.count != seen, this::describe);
    }
  }

  /** Returns the index of a request that is done, and has those that it passes watched. */
  private int search(Completions completions) {
    if (size <= STEP) {
      completions.hints.clear();
    }
    int result = NONE_ACTIVE;
    int index = size > STEP && completions.cursor < size ? completions.cursor : 0;
    for (int looked = 0; looked < size; looked++, index = index + 1 < size ? index + 1 : 0) {
      if (looked % STEP == 0) {
        if (looked > 0 && result == NONE_DONE) {
          session.matcher().progress(); // The search may take longer than the next message.
        }
        int hinted = followHints(completions);
        if (hinted != NONE_DONE) {
          completions.cursor = index;
          return hinted;
        }
      }
      Request request = requests.apply(index);
      if (request != null && request.isActive()) {
        if (!request.isPending()) {
          completions.cursor = index;
          return index;
        }
        request.watch(index);
        result = NONE_DONE;
      }
    }
    return result;
  }

  private int followHints(Completions completions) {
    while (!completions.hints.isEmpty()) {
      int index = completions.hints.remove();
      if (index < size && isDone(index)) {
        return index;
      }
    }
    return NONE_DONE;
  }

  private boolean isDone(int index) {
    Request request = requests.apply(index);
    return request != null && request.isActive() && !request.isPending();
  }

  private int firstPending() {
    for (int i = 0; i < size; i++) {
      Request request = requests.apply(i);
      if (request != null && request.isPending()) {
        return i;
      }
    }
    return size;
  }

  private Status takeAny(int index) {
    return index == NONE_ACTIVE ? new Status() : takeOne(index);
  }

  private Status takeOne(int index) {
    Request request = requests.apply(index);
    Status status = request == null ? new Status() : request.take(new Status());
    status.index = index;
    return status;
  }

  private Status[] takeDone() {
    IntStream.Builder found = IntStream.builder();
    for (int i = 0; i < size; i++) {
      if (isDone(i)) {
        found.add(i);
      }
    }
    int[] done = found.build().toArray();
    return take(done.length, done);
  }

  /** Completes the requests at {@code indices}, or without them the first {@code count}. */
  private Status[] take(int count, int @Nullable [] indices) {
    return take(count, indices, new Status[count]);
  }

  /** Fills {@code statuses} unless it is empty. */
  private Status[] take(int count, int @Nullable [] indices, Status[] statuses) {
    Status unwanted = new Status();
    MpiError failure = null;
    for (int i = 0; i < count; i++) {
      int index = indices == null ? i : indices[i];
      Request request = requests.apply(index);
      try {
        Status blank = statuses.length > 0 ? new Status() : unwanted;
        Status status = request == null ? blank : request.take(blank);
        if (statuses.length > 0) {
          status.index = index;
          statuses[i] = status;
        }
      } catch (RuntimeException e) {
        if (failure == null) {
          String text = "request " + index + " failed: " + e.getMessage();
          failure = new MpiError(ErrorClass.IN_STATUS, text, Session.translate(e));
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
    return statuses;
  }

  private String describe() {
    int index = firstPending();
    Request first = index < size ? requests.apply(index) : null;
    return "any of %d requests%s"
        .formatted(size, first == null ? "" : ", such as " + first.describe());
  }
}
