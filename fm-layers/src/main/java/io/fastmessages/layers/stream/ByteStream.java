package io.fastmessages.layers.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Objects;

/**
 * One end of a connection: a blocking channel that carries bytes both ways, in order.
 *
 * <p>A read returns -1 only if the peer shut down its output or closed the stream. If the peer is
 * lost or leaves the job without doing so, reads return the bytes that arrived and then throw
 * {@link IOException}. An interrupted wait throws {@link InterruptedIOException} and leaves the
 * stream open. Closing the endpoint closes the stream, but not in order: close the stream first.
 */
public final class ByteStream implements ByteChannel {
  private final Switchboard board;
  private final Connection connection;
  private final Gate reads;
  private final Gate writes;
  private final InputStream input = new Input();
  private final OutputStream output = new Output();
  private volatile long timeoutNs = Waiter.FOREVER;

  ByteStream(Switchboard board, Connection connection) {
    this.board = board;
    this.connection = connection;
    reads = new Gate(board, connection);
    writes = new Gate(board, connection);
  }

  /** Returns the rank at the other end. */
  public int peer() {
    return connection.peer;
  }

  /** Returns the port that was connected to, which is the same at both ends. */
  public int port() {
    return connection.port;
  }

  /**
   * Limits each later read and write, which then throws {@link SocketTimeoutException} and leaves
   * the stream open. Its {@code bytesTransferred} says how much of a write was sent. There is no
   * limit at first, nor with {@code ChronoUnit.FOREVER.getDuration()}.
   */
  public void setTimeout(Duration timeout) {
    timeoutNs = Waiter.toNanos(timeout);
  }

  /** Returns the incoming bytes as an input stream. Closing it closes this stream. */
  public InputStream inputStream() {
    return input;
  }

  /** Returns an output stream that needs no flush. Closing it closes this stream. */
  public OutputStream outputStream() {
    return output;
  }

  /** Waits for at least one byte, unless the buffer is full, and returns the count or -1. */
  @Override
  public int read(ByteBuffer into) throws IOException {
    if (into.isReadOnly()) {
      throw new IllegalArgumentException("cannot read into a read-only buffer");
    }
    reads.enter();
    try {
      int count = readSome(memoryOf(into), offsetOf(into), into.remaining());
      into.position(into.position() + Math.max(count, 0));
      return count;
    } finally {
      reads.leave();
    }
  }

  private int readSome(Object into, int offset, int length) throws IOException {
    connection.checkOpen();
    return length == 0 ? 0 : connection.reading.read(into, offset, length, timeoutNs);
  }

  /** Writes all that remains. If it throws, the buffer's position is past what was sent. */
  @Override
  public int write(ByteBuffer from) throws IOException {
    writes.enter();
    try {
      Object memory = memoryOf(from);
      int length = from.remaining();
      try {
        connection.writing.write(memory, offsetOf(from), length, timeoutNs);
      } finally {
        from.position(from.position() + connection.writing.count);
      }
      return length;
    } finally {
      writes.leave();
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // offsetOf adds the offset.
  private static Object memoryOf(ByteBuffer buffer) {
    return buffer.hasArray() ? buffer.array() : MemorySegment.ofBuffer(buffer);
  }

  private static int offsetOf(ByteBuffer buffer) {
    return buffer.hasArray() ? buffer.arrayOffset() + buffer.position() : 0;
  }

  /**
   * Ends the outgoing half: the peer reads what was written and then the end of the stream. Reads
   * here go on, and writes throw {@link ClosedChannelException}.
   */
  public void shutdownOutput() throws IOException {
    connection.checkOpen();
    board.close(connection::end);
  }

  @Override
  public boolean isOpen() {
    return !connection.closed && board.endpoint.isOpen();
  }

  /**
   * Ends both halves, without waiting for the peer. It still reads what was written; its writes
   * fail once it has heard. Bytes not read here are dropped.
   */
  @Override
  public void close() throws IOException {
    if (isOpen()) {
      board.close(() -> connection.close(Wire.CLOSE));
    }
  }

  @Override
  public String toString() {
    return connection.toString();
  }

  private final class Input extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, into.length);
      reads.enter();
      try {
        return readSome(into, offset, length);
      } finally {
        reads.leave();
      }
    }

    @Override
    public int available() throws IOException {
      connection.checkOpen();
      board.waiter.poll();
      return connection.reading.unread.size();
    }

    @Override
    public void close() throws IOException {
      ByteStream.this.close();
    }
  }

  private final class Output extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] from, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, from.length);
      writes.enter();
      try {
        connection.writing.write(from, offset, length, timeoutNs);
      } finally {
        writes.leave();
      }
    }

    @Override
    public void close() throws IOException {
      ByteStream.this.close();
    }
  }
}
