package io.fastmessages.net.tcp;

import io.fastmessages.Waiting;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Passes the time of a program that waits: it polls, yields between polls, then sleeps. */
final class Idler {
  private static final long SPIN_NS = 20_000;
  private static final long YIELD_NS = 1_000_000;

  /** The selector counts in milliseconds, so the end of a timed wait is spent in naps. */
  private static final long SELECTOR_STEP_NS = 1_000_000;

  private static final long NAP_NS = 50_000;

  private final Switchboard board;
  private final StandIn standIn;
  private final Waiting waiting;
  private final BooleanSupplier isWokenUp = this::isWokenUp;
  private volatile boolean wokenUp;

  /** Whether the last wait was so long that polling through the next is likely a waste. */
  private boolean quiet;

  /** Whether a yield brought news, as it does when the peer was waiting for this core. */
  private boolean yieldHelped;

  /** Whether there are more ranks than cores, so that spinning holds up the awaited peer. */
  private boolean crowded;

  Idler(Switchboard board, StandIn standIn, Waiting waiting) {
    this.board = board;
    this.standIn = standIn;
    this.waiting = waiting;
  }

  /** Takes the number of ranks on this host, as far as it is known. */
  void shareHostWith(long ranks) {
    crowded = ranks > Runtime.getRuntime().availableProcessors();
  }

  void wakeUp() {
    wokenUp = true;
    board.loop.rouse();
  }

  private boolean isWokenUp() {
    return wokenUp;
  }

  /** Returns on news, a wake-up, an interrupt, the loop's end or the timeout. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is how ranks share too few cores.
  void await(long timeoutNs) {
    long startNs = System.nanoTime();
    long waitedNs = 0;
    int yields = 0;
    while (!pollForNews() && waitedNs < timeoutNs && !Thread.currentThread().isInterrupted()) {
      if (waiting == Waiting.SPIN || (waitedNs < SPIN_NS && !yieldHelped && !crowded)) {
        Thread.onSpinWait();
      } else if (waiting == Waiting.YIELD || waitedNs < (quiet || crowded ? SPIN_NS : YIELD_NS)) {
        Thread.yield();
        yields++;
      } else {
        sleep(timeoutNs - waitedNs);
      }
      waitedNs = System.nanoTime() - startNs;
    }
    yieldHelped = yields == 1;
    quiet = waitedNs > 4 * YIELD_NS;
  }

  private boolean pollForNews() {
    board.lock();
    try {
      board.poll();
      if (wokenUp) {
        wokenUp = false;
        return true;
      }
      return board.hasNews(true) || board.loop.isTerminated();
    } finally {
      board.unlock();
    }
  }

  private void sleep(long leftNs) {
    if (leftNs <= SELECTOR_STEP_NS) {
      LockSupport.parkNanos(Math.min(leftNs, NAP_NS));
      return;
    }
    board.lock();
    if (board.hasNews(false)) {
      board.unlock();
    } else {
      board.poller.unlockAndSleep(leftNs - SELECTOR_STEP_NS, isWokenUp);
      standIn.recall();
    }
  }
}
