package io.fastmessages.layers.stream;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.Channel;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A port that takes connections. It queues one for each rank of the job and 128 more. */
public final class StreamListener implements Channel {
  private static final int SPARE_PLACES = 128;

  final Deque<Connection> queue = new ArrayDeque<>(0);

  private final Switchboard board;
  private final int port;
  private volatile boolean open;

  StreamListener(Switchboard board, int port) {
    this.board = board;
    this.port = port;
  }

  void bind() {
    open = board.listeners.putIfAbsent(port, this) == null;
  }

  boolean isFull() {
    return queue.size() >= board.endpoint.size() + SPARE_PLACES;
  }

  /** Returns the port. */
  public int port() {
    return port;
  }

  /**
   * Returns the oldest connection, and waits if there is none.
   *
   * @throws ClosedChannelException if the listener or the endpoint is closed
   * @throws IOException if every other rank has left, so that none can come
   */
  public ByteStream accept() throws IOException {
    return accept(Waiter.FOREVER);
  }

  /**
   * As {@link #accept()}, with a time limit.
   *
   * @throws SocketTimeoutException if none comes in time; the listener still works
   */
  public ByteStream accept(Duration timeout) throws IOException {
    return accept(Waiter.toNanos(timeout));
  }

  private ByteStream accept(long timeoutNs) throws IOException {
    var call = new Accepting();
    board.waiter.await(call, timeoutNs);
    return new ByteStream(board, Objects.requireNonNull(call.accepted));
  }

  @Override
  public boolean isOpen() {
    return open && board.endpoint.isOpen();
  }

  /** Frees the port and breaks the connections not yet accepted. Accepted ones go on. */
  @Override
  public void close() throws IOException {
    if (isOpen()) {
      board.close(
          () -> {
            open = false;
            board.listeners.remove(port, this);
            queue.forEach(connection -> connection.close(Wire.RESET));
            queue.clear();
          });
    }
  }

  private final class Accepting extends Call {
    @Nullable Connection accepted;

    Accepting() {
      super(board);
    }

    @Override
    boolean step() throws IOException {
      if (!open) {
        throw new ClosedChannelException();
      }
      accepted = queue.poll();
      return accepted != null;
    }

    @Override
    void abandon() {
      if (accepted != null) {
        queue.addFirst(accepted);
      }
    }

    @Override
    public String describe() {
      return "a connection on port " + port;
    }
  }
}
