package io.fastmessages.layers.stream;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection's outgoing half, and the one write that may be under way on it. */
final class Writing extends Call {
  /** The longest message. Other streams and layers get their turn between two. */
  private static final int PIECE_BYTES = 16 << 10;

  /** A message this short goes out whole or not at all. */
  private static final int SHORT_BYTES = 64;

  private final Connection connection;
  private final Switchboard board;
  private final Endpoint endpoint;
  private @Nullable Object source;
  private int offset;
  private int length;

  /** Whether the end of the last piece may be in the backlog, where only a later call moves it. */
  private boolean spilled;

  /** The bytes of the latest write that were sent, also if it failed. */
  int count;

  int credit = Streams.WINDOW_BYTES;

  Writing(Connection connection, Switchboard board) {
    super(board);
    this.connection = connection;
    this.board = board;
    endpoint = board.endpoint;
  }

  /** Writes from a byte array or a segment. */
  void write(Object from, int offset, int length, long timeoutNs) throws IOException {
    source = from;
    this.offset = offset;
    this.length = length;
    count = 0;
    try {
      board.waiter.await(this, timeoutNs);
    } catch (InterruptedIOException e) {
      e.bytesTransferred = count;
      throw e;
    } finally {
      source = null;
    }
  }

  @Override
  boolean step() throws IOException {
    connection.checkWritable();
    board.notices.flush();
    try {
      while (count < length) {
        if (credit == 0 || !board.select(connection) || !sendPiece()) {
          return false;
        }
      }
      // A message is refused while there is a backlog, so one that is taken shows that it is out.
      spilled = spilled && !board.reselect(connection);
      return !spilled;
    } catch (PeerLostException | PeerClosedException e) {
      throw connection.brokenBy(e);
    }
  }

  private boolean sendPiece() {
    int bytes = Math.min(Math.min(length - count, credit), PIECE_BYTES);
    boolean watched = bytes > SHORT_BYTES && count + bytes == length;
    long stalls = watched ? stalls() : 0;
    int kind = bytes > SHORT_BYTES ? Wire.DATA : Wire.SHORT_DATA;
    Object from = Objects.requireNonNull(source);
    boolean sent =
        from instanceof byte[] array
            ? endpoint.trySend(connection.peer, kind, array, offset + count, bytes)
            : endpoint.trySend(connection.peer, kind, (MemorySegment) from, offset + count, bytes);
    if (sent) {
      count += bytes;
      credit -= bytes;
      spilled = watched && stalls() != stalls;
    }
    return sent;
  }

  private long stalls() {
    return endpoint.counters(connection.peer).stalls();
  }

  @Override
  public String describe() {
    return (credit == 0 ? "the peer to read " : "room to write on ") + connection;
  }

  @Override
  public int peer() {
    return connection.peer;
  }
}
