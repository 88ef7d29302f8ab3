package io.fastmessages.net.tcp;

import io.fastmessages.nic.Nic;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The background thread. While the program polls, it only writes a batch that was left behind. Once
 * the program has not polled for a tick, it serves the sockets until the program is back.
 */
final class StandIn {
  private static final long TICK_NS = 500_000;

  private final Switchboard board;
  private final SharedLoop loop;
  private final Thread thread;
  private final BooleanSupplier hasBatch;
  private @Nullable Runnable onNews;
  private volatile int watchedAtPoll = -1;
  private volatile boolean offDuty;

  StandIn(Switchboard board, int rank) {
    this.board = board;
    loop = board.loop;
    hasBatch = board::hasBatch;
    thread =
        Thread.ofPlatform()
            .name("fm-net-" + rank)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(this::run);
  }

  void start() {
    thread.start();
  }

  /** Has it take over at once, and run the action once when there is news. */
  void watch(Runnable action) {
    board.lock();
    try {
      board.flush();
      onNews = action;
      watchedAtPoll = board.polls();
      report();
    } finally {
      board.unlockAfterWriting();
    }
    LockSupport.unpark(thread);
  }

  /** Tells it that the program's sleep on the selector, or the loop itself, has ended. */
  void recall() {
    if (offDuty) {
      LockSupport.unpark(thread);
    }
  }

  private void run() {
    int seen = board.polls();
    while (!loop.isTerminated()) {
      int polls = board.polls();
      boolean away = polls == seen || polls == watchedAtPoll;
      seen = polls;
      if (loop.hasSleeper()) {
        rest(away);
      } else if (board.hasBatch() || !away) {
        catchUp(away);
        LockSupport.parkNanos(TICK_NS);
      } else if (!serveAndSleep(polls)) {
        LockSupport.parkNanos(TICK_NS);
      }
    }
  }

  /** The program sleeps on the selector, and so serves the sockets itself. */
  private void rest(boolean forLong) {
    offDuty = forLong;
    if (forLong && loop.hasSleeper()) {
      LockSupport.park();
    } else {
      LockSupport.parkNanos(TICK_NS);
    }
    offDuty = false;
  }

  private void catchUp(boolean away) {
    if (board.hasBatch() && loop.lock.tryLock()) {
      try {
        board.flushAsStandIn();
        if (away && !loop.hasSleeper()) {
          serve();
        }
      } finally {
        board.unlock();
      }
    }
  }

  private boolean serveAndSleep(int polls) {
    if (!loop.lock.tryLock()) {
      return false;
    }
    try {
      if (board.polls() != polls || loop.hasSleeper()) {
        return false;
      }
      serve();
      board.poller.unlockAndSleep(Nic.FOREVER, hasBatch);
      return true;
    } finally {
      if (loop.lock.isHeldByCurrentThread()) {
        board.unlock();
      }
    }
  }

  private void serve() {
    board.poller.poll();
    report();
  }

  private void report() {
    Runnable action = onNews;
    if (action != null && board.hasNews(true)) {
      onNews = null;
      action.run();
    }
  }
}
