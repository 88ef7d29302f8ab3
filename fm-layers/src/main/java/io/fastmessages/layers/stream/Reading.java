package io.fastmessages.layers.stream;

import io.fastmessages.Message;
import io.fastmessages.MessageStream;
import io.fastmessages.StreamHandler;
import io.fastmessages.nic.Buffers;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** A connection's incoming half, and the one read that may be under way on it. */
final class Reading extends Call {
  private static final int CREDIT_BYTES = Streams.WINDOW_BYTES / 4;

  final Unread unread = new Unread();

  private final Connection connection;
  private final Switchboard board;
  private final byte[] nextByte = new byte[1];
  private final StreamHandler nextPacket = this::receiveNextPacket;
  private Object target = MemorySegment.NULL;
  private int offset;
  private int length;
  private int count;

  /** Whether handlers may fill the target. */
  private boolean waiting;

  private int owed;

  Reading(Connection connection, Switchboard board) {
    super(board);
    this.connection = connection;
    this.board = board;
  }

  /** Reads into a byte array or a segment, and returns the count or -1. */
  int read(Object into, int offset, int length, long timeoutNs) throws IOException {
    target = into;
    this.offset = offset;
    this.length = length;
    count = 0;
    try {
      board.waiter.await(this, timeoutNs);
      return count;
    } finally {
      target = MemorySegment.NULL;
    }
  }

  @Override
  boolean step() throws IOException {
    waiting = false;
    connection.checkOpen();
    if (count == 0 && unread.size() > 0) {
      count = Math.min(length, unread.size());
      unread.take(target, offset, count);
      board.endpoint.chargeCopy(count);
    }
    if (count > 0) {
      giveCredit();
      return true;
    }
    if (connection.peerEnded) {
      count = -1;
      return true;
    }
    connection.checkIntact();
    board.notices.flush();
    waiting = true;
    return false;
  }

  private void giveCredit() {
    owed += count;
    if (owed >= CREDIT_BYTES) {
      connection.tell(Wire.CREDIT, owed);
      owed = 0;
    }
  }

  /** Keeps what had landed for the next read, as when somebody else's handler has thrown. */
  @Override
  void abandon() {
    if (waiting && count > 0) {
      unread.prepend(Buffers.segmentOf(target), offset, count);
    }
    waiting = false;
  }

  /**
   * Takes one packet's bytes. The endpoint is given only one byte to steer, the first of the next
   * packet, so it never holds on to a reader's buffer and a read can end between any two packets.
   */
  void receive(MessageStream message) {
    take(message, (int) message.available());
    if (message.remaining() > 0) {
      message.receive(nextByte, 0, 1, nextPacket);
    }
  }

  /** Takes bytes that are at hand, into the waiting read as far as they fit. */
  void take(Message message, int bytes) {
    int inPlace = Math.min(bytes, room());
    if (inPlace > 0) {
      message.receiveBytes(target, offset + count, inPlace);
      count += inPlace;
    }
    if (inPlace < bytes) {
      unread.append(message, bytes - inPlace);
    }
  }

  private void receiveNextPacket(MessageStream message) {
    if (connection.closed) {
      return;
    }
    if (room() > 0) {
      MemorySegment.copy(
          MemorySegment.ofArray(nextByte), 0, Buffers.segmentOf(target), offset + count, 1);
      count++;
    } else {
      unread.append(nextByte[0]);
    }
    receive(message);
  }

  private int room() {
    return waiting && unread.size() == 0 ? length - count : 0;
  }

  @Override
  public String describe() {
    return "bytes on " + connection;
  }

  @Override
  public int peer() {
    return connection.peer;
  }
}
