package io.fastmessages.layers.stream;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.WaitInterruptedException;
import io.fastmessages.layers.sharing.Departures;
import io.fastmessages.nic.Wait;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.function.BiConsumer;

/** Waits for calls, and turns time-outs, interrupts, departures and closing into I/O errors. */
final class Waiter {
  static final long FOREVER = Long.MAX_VALUE;

  private static final long PATROL_NS = 250_000_000;

  private final Endpoint endpoint;
  private final BiConsumer<Integer, RuntimeException> onDeparture;
  private final boolean simulated;
  private final int rank;
  private final int size;

  Waiter(Endpoint endpoint, BiConsumer<Integer, RuntimeException> onDeparture) {
    this.endpoint = endpoint;
    this.onDeparture = onDeparture;
    simulated = endpoint.isSimulated();
    rank = endpoint.rank();
    size = endpoint.size();
  }

  static long toNanos(Duration timeout) {
    if (!timeout.isPositive()) {
      throw new IllegalArgumentException("a timeout must be positive, not " + timeout);
    }
    return NANOSECONDS.convert(timeout);
  }

  /** Throws unless this thread may use the endpoint. */
  void checkThread() throws IOException {
    try {
      endpoint.checkPeer(rank);
    } catch (IllegalStateException e) {
      throw unlessClosed(e);
    }
  }

  /** Returns a refusal of the endpoint's, or throws what a channel would if it has closed. */
  private IllegalStateException unlessClosed(IllegalStateException refusal) throws IOException {
    if (endpoint.isOpen()) {
      return refusal;
    }
    var closed = new ClosedChannelException();
    closed.initCause(refusal);
    throw closed;
  }

  /** Runs an action while no handler or call does, on whichever thread. */
  void exclusively(Runnable action) throws IOException {
    try {
      asCondition(action);
    } catch (IllegalStateException e) {
      throw unlessClosed(e);
    }
  }

  private void asCondition(Runnable action) {
    endpoint.extractUntil(
        () -> {
          action.run();
          return true;
        });
  }

  void await(Call call, long timeoutNs) throws IOException {
    call.begin();
    try {
      awaitEnd(call, timeoutNs);
    } catch (IOException | RuntimeException e) {
      try {
        asCondition(call::abandon);
      } catch (IllegalStateException _) {
        // The endpoint is closed or out of this thread's reach, which e says already.
      }
      if (e instanceof IllegalStateException refusal) {
        throw unlessClosed(refusal);
      }
      throw e;
    }
    call.raiseFailure();
  }

  private void awaitEnd(Call call, long timeoutNs) throws IOException {
    long startNs = timeoutNs == FOREVER ? 0 : endpoint.nanoTime();
    long leftNs = timeoutNs;
    // A peer that closes ends no wait unless it is the last, so a wait has to look now and then. On
    // the simulator it looks only once, so that a deadlock is still reported.
    int peer = call.peer();
    boolean patrols = peer != Wait.ANY_PEER && (size > 2 || timeoutNs != FOREVER || peer == rank);
    while (!extractUntil(call, patrols ? Math.min(leftNs, PATROL_NS) : leftNs)) {
      patrol(peer);
      patrols &= !simulated;
      if (timeoutNs != FOREVER) {
        if (leftNs == 0) {
          throw new SocketTimeoutException(
              "timed out after %s waiting for %s"
                  .formatted(Duration.ofNanos(timeoutNs), call.describe()));
        }
        leftNs = Math.max(0, timeoutNs - (endpoint.nanoTime() - startNs));
      }
    }
  }

  private boolean extractUntil(Call call, long timeoutNs) throws IOException {
    try {
      if (timeoutNs != FOREVER) {
        return endpoint.extractUntil(call, Duration.ofNanos(timeoutNs));
      }
      endpoint.extractUntil(call);
      return true;
    } catch (PeerLostException e) {
      depart(e.rank(), e);
      return false;
    } catch (PeerClosedException e) {
      if (call.peer() == Wait.ANY_PEER || !patrol(call.peer())) {
        throw new IOException(e.getMessage(), e);
      }
      return false;
    } catch (WaitInterruptedException e) {
      var interrupted = new InterruptedIOException(e.getMessage());
      interrupted.initCause(e);
      throw interrupted;
    }
  }

  /** Returns whether a peer has left. */
  private boolean patrol(int peer) throws IOException {
    RuntimeException departure = peer == Wait.ANY_PEER ? null : Departures.of(endpoint, peer);
    if (departure != null) {
      poll(); // What it sent before it left still counts.
      depart(peer, departure);
    }
    return departure != null;
  }

  /** Takes in what has arrived. */
  void poll() throws IOException {
    try {
      Departures.extract(endpoint, Long.MAX_VALUE, loss -> depart(loss.rank(), loss));
    } catch (IllegalStateException e) {
      throw unlessClosed(e);
    }
  }

  private void depart(int peer, RuntimeException cause) {
    asCondition(() -> onDeparture.accept(peer, cause));
  }
}
