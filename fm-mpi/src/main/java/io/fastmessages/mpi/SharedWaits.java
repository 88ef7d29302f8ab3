package io.fastmessages.mpi;

import io.fastmessages.WaitInterruptedException;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The waits of a rank with several threads. The thread that has waited longest polls for all, and
 * steps aside when another one calls. The others sleep until it finds their condition true.
 */
final class SharedWaits implements Turns {
  private static final int MOST_YIELDS_ASIDE = 16;

  private final Matcher matcher;
  private final SessionLock lock;
  private final List<Sleeper> sleepers = new ArrayList<>();
  private final BooleanSupplier pollerMayStop = this::pollerMayStop;

  private static final class Sleeper {
    final Thread thread = Thread.currentThread();
    final BooleanSupplier done;
    boolean finished;
    @Nullable RuntimeException failure;

    Sleeper(BooleanSupplier done) {
      this.done = done;
    }

    boolean look() {
      try {
        finished = finished || done.getAsBoolean();
      } catch (RuntimeException e) {
        failure = e;
        finished = true;
      }
      return finished;
    }
  }

  SharedWaits(Matcher matcher, SessionLock lock) {
    this.matcher = matcher;
    this.lock = lock;
  }

  @Override
  public void await(BooleanSupplier done, Supplier<String> what) {
    lock.enterEvenIfClosed();
    lock.reenter(lock.leaveAll()); // The first thread's privilege ends here.
    Sleeper self = new Sleeper(done);
    sleepers.add(self);
    try {
      while (!self.look()) {
        if (sleepers.getFirst().equals(self)) {
          poll(self, what);
        } else {
          sleep(what);
        }
      }
    } finally {
      sleepers.remove(self);
      if (!sleepers.isEmpty()) {
        LockSupport.unpark(sleepers.getFirst().thread);
      }
      lock.leave();
    }
    if (self.failure != null) {
      throw self.failure;
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The caller may need this core to take its turn.
  private void poll(Sleeper self, Supplier<String> what) {
    matcher.awaitTurn(pollerMayStop, what);
    if (self.finished) {
      return;
    }
    matcher.progress(); // Or a stream of callers would keep the poller from ever extracting.
    int held = lock.leaveAll();
    for (int i = 0; i < MOST_YIELDS_ASIDE && lock.hasCallers(); i++) {
      Thread.yield();
    }
    lock.reenter(held);
  }

  private void sleep(Supplier<String> what) {
    if (Thread.currentThread().isInterrupted()) {
      throw new WaitInterruptedException(what.get());
    }
    int held = lock.leaveAll();
    LockSupport.park(this);
    lock.reenter(held);
  }

  private boolean pollerMayStop() {
    for (int i = 1; i < sleepers.size(); i++) {
      Sleeper other = sleepers.get(i);
      if (!other.finished && other.look()) {
        LockSupport.unpark(other.thread);
      }
    }
    return sleepers.getFirst().look() || lock.hasCallers();
  }
}
