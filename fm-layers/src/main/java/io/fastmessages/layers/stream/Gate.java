package io.fastmessages.layers.stream;

import io.fastmessages.ThreadSafeEndpoint;
import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets one call at a time into one half of a stream. Only a thread-safe endpoint needs a lock,
 * whose fence would wait for the packet just written. Any other refuses a second thread itself.
 */
final class Gate {
  private final Waiter waiter;
  private final Connection connection;
  private final @Nullable ReentrantLock lock;
  private boolean entered;

  Gate(Switchboard board, Connection connection) {
    waiter = board.waiter;
    this.connection = connection;
    lock = ThreadSafeEndpoint.isView(board.endpoint) ? new ReentrantLock() : null;
  }

  @SuppressWarnings("LockNotBeforeTry")
  void enter() throws IOException {
    if (lock == null) {
      waiter.checkThread();
    } else if (!lock.isHeldByCurrentThread()) {
      lock.lock();
    }
    if (entered) {
      throw new IllegalStateException("a handler cannot use " + connection);
    }
    entered = true;
  }

  void leave() {
    entered = false;
    if (lock != null) {
      lock.unlock();
    }
  }
}
