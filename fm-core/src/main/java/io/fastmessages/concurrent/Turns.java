package io.fastmessages.concurrent;

import io.fastmessages.Endpoint;
import io.fastmessages.WaitInterruptedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands an endpoint from thread to thread. Of the threads that wait for a condition, one, the
 * poller, extracts and looks at all their conditions, and steps aside when another thread calls.
 */
final class Turns {
  static final long FOREVER = Long.MAX_VALUE;

  private static final int TRIES_BEFORE_PARKING = 64;
  private static final int PAUSES_PER_TRY = 8;

  /** How many looks the poller takes at a stream of other calls before it gets a turn itself. */
  private static final int MOST_LOOKS_ASIDE = 64;

  private final Endpoint endpoint;
  private final ReentrantLock lock = new ReentrantLock();
  private final AtomicInteger callers = new AtomicInteger();
  private final AtomicInteger turnsTaken = new AtomicInteger();
  private final BooleanSupplier pollerMayStop = this::pollerMayStop;

  /** The first is the poller. */
  private final List<Waiter> waiters = new ArrayList<>();

  /** Whether the poller has ended another thread's wait since it last stepped aside. */
  private boolean wokeOthers;

  private static final class Waiter {
    final BooleanSupplier done;
    final Thread thread = Thread.currentThread();
    boolean finished;
    @Nullable RuntimeException failure;

    Waiter(BooleanSupplier done) {
      this.done = done;
    }

    void look() {
      try {
        finished = done.getAsBoolean();
      } catch (RuntimeException e) {
        failure = e;
        finished = true;
      }
      if (finished) {
        wake();
      }
    }

    @SuppressWarnings("ReferenceEquality")
    void wake() {
      if (thread != Thread.currentThread()) {
        LockSupport.unpark(thread);
      }
    }
  }

  Turns(Endpoint endpoint) {
    this.endpoint = endpoint;
    endpoint.release();
  }

  @SuppressWarnings("LockNotBeforeTry")
  void take() {
    if (!lock.tryLock()) {
      callers.incrementAndGet();
      endpoint.wakeUp();
      lockSoon();
      callers.decrementAndGet();
    }
  }

  @SuppressWarnings("LockNotBeforeTry")
  private void lockSoon() {
    for (int i = 0; i < TRIES_BEFORE_PARKING; i++) {
      if (!lock.isLocked() && lock.tryLock()) {
        return;
      }
      pause(i == 0 ? 1 : PAUSES_PER_TRY);
    }
    lock.lock();
  }

  private static void pause(int times) {
    for (int i = 0; i < times; i++) {
      Thread.onSpinWait();
    }
  }

  void give() {
    try {
      if (lock.getHoldCount() == 1) {
        turnsTaken.setOpaque(turnsTaken.getPlain() + 1);
        endpoint.release();
      }
    } finally {
      lock.unlock();
    }
  }

  void checkHeld() {
    if (!lock.isHeldByCurrentThread()) {
      throw new IllegalStateException("an open message belongs to the thread that began it");
    }
  }

  boolean extractUntil(BooleanSupplier done, long timeoutNs) {
    take();
    try {
      // In a handler, a condition or an open message, the turn cannot be given up.
      return lock.getHoldCount() > 1 ? extractFor(done, timeoutNs) : await(done, timeoutNs);
    } finally {
      give();
    }
  }

  private boolean extractFor(BooleanSupplier done, long timeoutNs) {
    if (timeoutNs != FOREVER) {
      return endpoint.extractUntil(done, Duration.ofNanos(timeoutNs));
    }
    endpoint.extractUntil(done);
    return true;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean await(BooleanSupplier done, long timeoutNs) {
    long startNs = timeoutNs == FOREVER ? 0 : endpoint.nanoTime();
    Waiter waiter = new Waiter(done);
    waiters.add(waiter);
    try {
      for (long leftNs = timeoutNs; leftNs >= 0 && !waiter.finished; ) {
        if (waiters.getFirst() != waiter) {
          follow(waiter, leftNs);
        } else if (!extractFor(pollerMayStop, leftNs)) {
          break;
        } else if (!waiter.finished) {
          stepAside();
        }
        leftNs = timeoutNs == FOREVER ? FOREVER : timeoutNs - (endpoint.nanoTime() - startNs);
      }
    } finally {
      waiters.remove(waiter);
      if (!waiters.isEmpty()) {
        waiters.getFirst().wake();
      }
    }
    if (waiter.failure != null) {
      throw waiter.failure;
    }
    return waiter.finished;
  }

  private void follow(Waiter waiter, long timeoutNs) {
    waiter.look();
    if (waiter.finished) {
      return;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new WaitInterruptedException("a message");
    }
    give();
    LockSupport.parkNanos(this, timeoutNs);
    take();
  }

  private boolean pollerMayStop() {
    for (int i = 0; i < waiters.size(); i++) {
      if (!waiters.get(i).finished) {
        waiters.get(i).look();
        wokeOthers |= i > 0 && waiters.get(i).finished;
      }
    }
    return waiters.getFirst().finished || wokeOthers || callers.get() > 0;
  }

  /** Lets the other threads in, for as long as they keep calling but not for ever. */
  @SuppressWarnings("ThreadPriorityCheck")
  private void stepAside() {
    endpoint.extract(); // Or a stream of callers would keep the poller from ever extracting.
    if (!pollerMayStop() || waiters.getFirst().finished) {
      return;
    }
    boolean yields = wokeOthers;
    wokeOthers = false;
    give();
    if (yields) {
      Thread.yield(); // Those just woken may need this very core, which polling would keep.
    }
    int seen = turnsTaken.getOpaque();
    for (int i = 0; i < MOST_LOOKS_ASIDE; i++) {
      pause(PAUSES_PER_TRY);
      int now = turnsTaken.getOpaque();
      if (now == seen && callers.get() == 0) {
        break;
      }
      seen = now;
    }
    lockSoon();
  }
}
