package io.fastmessages.layers.collective;

import io.fastmessages.layers.collective.Notices.Notice;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a group's schedules, one after another in the order of their start. Every rank starts them
 * in the same order, so the next message from a peer is always the one that the next receive from
 * that peer is for. After a failure that no longer holds, and every later schedule fails too.
 */
final class Runner {
  static final MemorySegment NOTHING = MemorySegment.ofArray(new byte[0]);

  private final Matcher matcher;
  private final Members members;
  private final int context;
  private final Notices notices;
  private final Steps steps;
  private final ArrayDeque<Schedule> waiting = new ArrayDeque<>(1);
  private @Nullable Schedule current;
  private @Nullable Schedule spare;
  private long calls;
  private boolean advancing;
  private boolean closed;
  private @Nullable Notice notice;
  private @Nullable RuntimeException failure;

  Runner(Matcher matcher, Members members, int context, int window) {
    this.matcher = matcher;
    this.members = members;
    this.context = context;
    steps = new Steps(matcher, members, context, window, this::completed);
    notices = Notices.of(matcher);
    notices.add(context, this);
  }

  Schedule newSchedule() {
    Schedule schedule = spare;
    if (schedule == null) {
      return new Schedule(this, new Plan(members.own, members.size));
    }
    spare = null;
    schedule.reset();
    return schedule;
  }

  void recycle(Schedule schedule) {
    spare = schedule;
  }

  void start(Schedule schedule) {
    if (closed) {
      throw new IllegalStateException(schedule + ": the group is closed");
    }
    notices.listen();
    if (failure != null) {
      String reason = ": an earlier collective of the group failed: " + failure.getMessage();
      schedule.finish(new CollectiveException(schedule + reason, failure));
      return;
    }
    schedule.call = schedule.kind == Kind.MULTICAST ? calls : calls++;
    if (current == null) {
      current = schedule;
    } else {
      waiting.add(schedule);
    }
    advance();
  }

  /** Goes as far as it can without waiting. Transfers that finish at once do not nest the call. */
  private void advance() {
    if (advancing) {
      return;
    }
    advancing = true;
    try {
      for (Schedule schedule = current; schedule != null && isOver(schedule); schedule = current) {
        current = waiting.poll();
        schedule.finish(failure);
      }
    } catch (RuntimeException e) {
      advancing = false;
      advance(); // An action that throws must not strand the schedules behind it.
      throw e;
    } finally {
      advancing = false;
    }
    if (closed && current == null && failure == null) {
      notices.remove(context, this);
    }
  }

  private boolean isOver(Schedule schedule) {
    if (failure == null && notice != null && notice.call() <= schedule.call) {
      failure = new CollectiveException(notice.reason(), null);
    }
    if (failure == null) {
      try {
        return steps.advance(schedule);
      } catch (RuntimeException e) {
        announce(schedule, e);
      }
    }
    try {
      return steps.abandon();
    } catch (IllegalStateException _) {
      return true; // The endpoint has closed, so nothing more will be written either.
    }
  }

  private void completed(Transfer transfer) {
    advance();
  }

  /**
   * Notes another rank's failure. Earlier calls still finish, since that rank has done its part.
   */
  void notice(Notice news) {
    if (notice == null || news.call() < notice.call()) {
      notice = news;
      advance();
    }
  }

  /** Fails whatever is running, here and on the other ranks. */
  void fail(RuntimeException cause) {
    if (failure == null && current != null) {
      announce(current, cause);
      advance();
    }
  }

  private void announce(Schedule schedule, RuntimeException cause) {
    failure = cause;
    String reason =
        cause instanceof CollectiveException ? cause.getMessage() : schedule + " failed: " + cause;
    try {
      notices.tell(members, context, new Notice(schedule.call, String.valueOf(reason)));
    } catch (RuntimeException e) {
      if (!e.equals(cause)) {
        cause.addSuppressed(e);
      }
    }
  }

  /** Says which rank the running schedule needs next, if any. */
  String awaited() {
    int peer = steps.awaitedMember();
    return peer < 0 ? "" : ", which needs rank " + peer;
  }

  void progress() {
    matcher.progress();
  }

  void await(BooleanSupplier done, Supplier<String> what) {
    matcher.await(done, what);
  }

  void close() {
    closed = true;
    advance();
  }
}
