package io.fastmessages.layers.stream;

import io.fastmessages.Endpoint;
import io.fastmessages.layers.sharing.Instances;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/**
 * Byte streams between ranks, used much as sockets are.
 *
 * <p>Every rank must get its {@code Streams} before it extracts. Calls wait by extracting, so other
 * handlers run meanwhile, and none may be made from a handler. They belong to the endpoint's
 * thread, or to any thread if the endpoint is a {@link io.fastmessages.ThreadSafeEndpoint} view.
 */
public final class Streams {
  /** The most bytes written to a stream and not yet read. A write waits beyond that. */
  public static final int WINDOW_BYTES = 1 << 20;

  /** The highest port. The lowest is 0. */
  public static final int MAX_PORT = 65_535;

  private static final Instances<Endpoint, Switchboard> BOARDS = new Instances<>();

  private final Switchboard board;

  private Streams(Switchboard board) {
    this.board = board;
  }

  /** Returns the endpoint's streams. All calls for one endpoint give the same ports. */
  public static Streams of(Endpoint endpoint) {
    return new Streams(BOARDS.of(endpoint, Switchboard::new));
  }

  /**
   * Listens on a port. Requests are answered only while this rank extracts, so a rank that listens
   * before it first waits refuses nobody for coming early.
   *
   * @throws BindException if this rank already listens there
   */
  public StreamListener listen(int port) throws IOException {
    checkPort(port);
    var listener = new StreamListener(board, port);
    board.waiter.exclusively(listener::bind);
    if (!listener.isOpen()) {
      throw new BindException("rank " + board.endpoint.rank() + " already listens on port " + port);
    }
    return listener;
  }

  /**
   * Connects to a port of a rank, which may be this one. It returns once that rank has extracted
   * the request, which may be before it accepts.
   *
   * @throws ConnectException if nobody listens there, too many connections wait to be accepted, or
   *     the rank has left
   */
  public ByteStream connect(int rank, int port) throws IOException {
    return connect(rank, port, Waiter.FOREVER);
  }

  /**
   * As {@link #connect(int, int)}, with a time limit.
   *
   * @throws SocketTimeoutException if the rank has not answered in time
   */
  public ByteStream connect(int rank, int port, Duration timeout) throws IOException {
    return connect(rank, port, Waiter.toNanos(timeout));
  }

  private ByteStream connect(int rank, int port, long timeoutNs) throws IOException {
    checkPort(port);
    int size = board.endpoint.size();
    if (rank < 0 || rank >= size) {
      throw new IllegalArgumentException("there is no rank " + rank + " in a job of " + size);
    }
    var connection = new Connection(board, rank, port);
    board.waiter.await(new Connecting(board, connection), timeoutNs);
    return new ByteStream(board, connection);
  }

  private static void checkPort(int port) {
    if (port < 0 || port > MAX_PORT) {
      throw new IllegalArgumentException("a port is from 0 to " + MAX_PORT + ", not " + port);
    }
  }
}
