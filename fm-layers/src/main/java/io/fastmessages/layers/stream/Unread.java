package io.fastmessages.layers.stream;

import io.fastmessages.Message;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The bytes that arrived before a read asked for them: a ring that grows as far as it must. */
final class Unread {
  private static final int LEAST_BYTES = 256;

  private byte[] ring = {};
  private int head;
  private int size;

  int size() {
    return size;
  }

  void append(Message message, int bytes) {
    makeRoom(bytes);
    int tail = wrap(head + size);
    int first = Math.min(bytes, ring.length - tail);
    message.receive(ring, tail, first);
    if (first < bytes) {
      message.receive(ring, 0, bytes - first);
    }
    size += bytes;
  }

  void append(byte value) {
    makeRoom(1);
    ring[wrap(head + size++)] = value;
  }

  void prepend(MemorySegment from, long offset, int bytes) {
    makeRoom(bytes);
    head = wrap(head - bytes);
    int first = Math.min(bytes, ring.length - head);
    MemorySegment.copy(from, offset, MemorySegment.ofArray(ring), head, first);
    MemorySegment.copy(from, offset + first, MemorySegment.ofArray(ring), 0, bytes - first);
    size += bytes;
  }

  void take(Object into, int offset, int bytes) {
    copy(into, offset, bytes);
    size -= bytes;
    head = size == 0 ? 0 : wrap(head + bytes);
  }

  void discard() {
    ring = new byte[0];
    head = 0;
    size = 0;
  }

  /** Copies the oldest bytes to a byte array or a segment. */
  private void copy(Object into, int offset, int bytes) {
    int first = Math.min(bytes, ring.length - head);
    copyRun(head, into, offset, first);
    if (first < bytes) {
      copyRun(0, into, offset + first, bytes - first);
    }
  }

  private void copyRun(int from, Object into, int offset, int bytes) {
    if (into instanceof byte[] array) {
      System.arraycopy(ring, from, array, offset, bytes);
    } else {
      MemorySegment.copy(ring, from, (MemorySegment) into, ValueLayout.JAVA_BYTE, offset, bytes);
    }
  }

  private void makeRoom(int bytes) {
    if (size + bytes > ring.length) {
      byte[] larger = new byte[Math.max(LEAST_BYTES, Integer.highestOneBit(size + bytes - 1) << 1)];
      copy(larger, 0, size);
      ring = larger;
      head = 0;
    }
  }

  private int wrap(int index) {
    return index & (ring.length - 1);
  }
}
