package io.fastmessages.mpi.collective;

import io.fastmessages.layers.collective.Schedule;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.p2p.Request;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a communicator's calls one after another. A call's second schedule cannot be planned before
 * its first has ended, and must still come before those of later calls, on every rank alike.
 */
final class Lane {
  private final Session session;
  private final ArrayDeque<Started> queue = new ArrayDeque<>(1);
  private boolean advancing;
  private @Nullable Call spare;
  private @Nullable Runnable whenIdle;

  private static final class Started {
    final Call call;
    final Request request;
    boolean running;

    Started(Call call, Request request) {
      this.call = call;
      this.request = request;
    }
  }

  Lane(Session session) {
    this.session = session;
  }

  @SuppressWarnings("ReferenceEquality") // Spares a repeated call the collector's barrier.
  Call call(Schedule first) {
    Call call = spare;
    if (call == null) {
      call = new Call(this, first);
      spare = call;
    } else if (call.first != first) {
      call.first = first;
    }
    return call;
  }

  void run(Call call) {
    session.enter();
    try {
      if (!queue.isEmpty()) {
        start(call).await();
        return;
      }
      Supplier<Schedule> second = call.second;
      Runnable ending = call.ending;
      call.second = null;
      call.ending = null;
      call.first.run();
      if (second != null) {
        second.get().run();
      }
      if (ending != null) {
        ending.run();
      }
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  Request start(Call call) {
    session.enter();
    try {
      spare = null;
      Request request = Request.pending(session, () -> call.first.describe());
      if (call.ending != null) {
        request.then(call.ending);
      }
      queue.add(new Started(call, request));
      advance();
      return request;
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  /** Goes as far as it can. Schedules that end at once do not nest the call. */
  private void advance() {
    if (advancing) {
      return;
    }
    advancing = true;
    try {
      while (!queue.isEmpty() && isOver(queue.getFirst())) {
        queue.removeFirst();
      }
    } finally {
      advancing = false;
    }
    if (whenIdle != null && queue.isEmpty()) {
      whenIdle.run();
    }
  }

  private boolean isOver(Started started) {
    Call call = started.call;
    try {
      if (!started.running) {
        started.running = true;
        call.first.start().onDone(this::advance);
      }
      if (!call.first.isDone() || !call.first.test()) {
        return false;
      }
      if (call.second != null) {
        call.first = call.second.get();
        call.second = null;
        started.running = false;
        return isOver(started);
      }
    } catch (RuntimeException e) {
      started.request.end(Session.translate(e));
      return true;
    }
    started.request.end(null);
    return true;
  }

  /** Runs an action once the calls that have started are over. */
  void whenIdle(Runnable action) {
    whenIdle = action;
    advance();
  }
}
