package io.fastmessages.mpi;

import io.fastmessages.Endpoint;
import io.fastmessages.job.Rank;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A reentrant lock on a rank's MPI state that costs nothing until a second thread calls.
 *
 * <p>The first thread only counts its depth. It writes {@code depth} and reads {@code wanted}, and
 * a second thread does the reverse. Without a fence on each side both could read the old value, so
 * the second thread pays for both, once. From then on every thread takes the real lock.
 */
@SuppressWarnings({"ReferenceEquality", "LockNotBeforeTry"})
public final class SessionLock {
  private static final VarHandle DEPTH = depthHandle();
  private static final long LOOK_AGAIN_NS = 50_000;
  private static final int SPINS_BEFORE_PARKING = 256;

  private final Matcher matcher;
  private final Endpoint endpoint;
  private final ReentrantLock lock = new ReentrantLock();
  private final AtomicInteger callers = new AtomicInteger();

  /** The thread that needs no lock. Only that thread clears it. */
  private @Nullable Thread favourite = Thread.currentThread();

  private int depth;
  private volatile boolean closed;
  private volatile boolean wanted;
  private volatile boolean shared;

  SessionLock(Matcher matcher) {
    this.matcher = matcher;
    endpoint = matcher.endpoint();
  }

  private static VarHandle depthHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(SessionLock.class, "depth", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("depth", e);
    }
  }

  /** Begins a call, unless MPI has been finalized. A wait lets go while other threads call. */
  public void enter() {
    checkOpen();
    enterEvenIfClosed();
  }

  void checkOpen() {
    if (closed) {
      throw new MpiError(ErrorClass.OTHER, "MPI has been finalized");
    }
  }

  void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  void enterEvenIfClosed() {
    if (Thread.currentThread() == favourite) {
      int outer = depth;
      DEPTH.setOpaque(this, outer + 1);
      if (!wanted || outer > 0) {
        return;
      }
      leaveAll();
    }
    take();
  }

  /** Undoes one {@link #enter}. */
  public void leave() {
    if (Thread.currentThread() == favourite) {
      DEPTH.setRelease(this, depth - 1); // Pairs with the volatile load in share.
    } else {
      give();
    }
  }

  /** Takes the lock of a shared session unless it is held or asked for. */
  boolean tryEnter() {
    return callers.get() == 0 && lock.tryLock();
  }

  /** Returns whether a thread is waiting to begin or finish a call. */
  boolean hasCallers() {
    return callers.get() > 0;
  }

  /** Lets go however often the calling thread has entered, and returns how often that was. */
  int leaveAll() {
    if (Thread.currentThread() == favourite) {
      int held = depth;
      favourite = null;
      DEPTH.setVolatile(this, 0);
      return held;
    }
    int held = lock.getHoldCount();
    for (int i = 0; i < held; i++) {
      give();
    }
    return held;
  }

  /** Undoes {@link #leaveAll}. */
  void reenter(int held) {
    for (int i = 0; i < held; i++) {
      take();
    }
  }

  private void take() {
    if (!shared) {
      share();
    }
    if (lock.tryLock()) {
      return;
    }
    callers.incrementAndGet();
    endpoint.wakeUp();
    for (int spin = 0; spin < SPINS_BEFORE_PARKING && lock.isLocked(); spin++) {
      Thread.onSpinWait();
    }
    lock.lock();
    callers.decrementAndGet();
  }

  private void give() {
    try {
      if (lock.getHoldCount() == 1) {
        endpoint.release();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Ends the first thread's privilege, once it is between calls or in a wait. */
  synchronized void share() {
    if (shared) {
      return;
    }
    wanted = true;
    matcher.share(new SharedWaits(matcher, this));
    // Closing a shared arena shakes hands with every thread, which fences each of them.
    try (Arena _ = Arena.ofShared()) {}
    while ((int) DEPTH.getVolatile(this) > 0) {
      endpoint.wakeUp();
      LockSupport.parkNanos(this, LOOK_AGAIN_NS);
    }
    Rank.disown(endpoint);
    shared = true;
  }
}
