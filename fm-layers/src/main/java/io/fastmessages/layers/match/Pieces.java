package io.fastmessages.layers.match;

import io.fastmessages.Message;
import io.fastmessages.nic.Buffers;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** Checks and copies users' buffers: those of {@link Buffers}, packers and unpackers. */
final class Pieces {
  static final byte[] NONE = {};

  private Pieces() {}

  /** Checks the data of a send, and returns what stands for it in a transfer. */
  static Object source(Object data, long offset, long length) {
    if (!isMemory(data) && data instanceof Packer) {
      return piecewise(data, length);
    }
    Objects.checkFromIndexSize(offset, length, Buffers.byteSize(data));
    return data;
  }

  /** As {@link #source}, for a receive. */
  static Object sink(Object into, long offset, long capacity) {
    if (!isMemory(into) && into instanceof Unpacker) {
      return piecewise(into, capacity);
    }
    if (!into.getClass().isArray()
        && into instanceof MemorySegment segment
        && (segment.isReadOnly() || !segment.scope().isAlive())) {
      throw new IllegalArgumentException("cannot receive into a read-only or closed segment");
    }
    Objects.checkFromIndexSize(offset, capacity, Buffers.byteSize(into));
    return into;
  }

  /** Spares the usual buffers a test for an interface that they lack, which is slow. */
  private static boolean isMemory(Object buffer) {
    return buffer.getClass().isArray() || buffer instanceof MemorySegment;
  }

  /** Stands for a packer or an unpacker. Unlike a test for an interface, one for this is quick. */
  record Piecewise(Object source) {}

  private static Piecewise piecewise(Object source, long length) {
    if (length < 0) {
      throw new IllegalArgumentException("a buffer cannot have a length of " + length);
    }
    return new Piecewise(source);
  }

  static void read(Object buffer, long from, byte[] into, int at, int length) {
    if (buffer instanceof Piecewise pieces) {
      ((Packer) pieces.source()).pack(from, into, at, length);
    } else if (buffer instanceof byte[] array) {
      System.arraycopy(array, (int) from, into, at, length);
    } else {
      Buffers.copyIn(buffer, from, MemorySegment.ofArray(into), at, length);
    }
  }

  static void write(byte[] from, Object buffer, long at, int length) {
    if (buffer instanceof Piecewise pieces) {
      ((Unpacker) pieces.source()).unpack(at, from, 0, length);
    } else if (buffer instanceof byte[] array) {
      System.arraycopy(from, 0, array, (int) at, length);
    } else {
      Buffers.copyOut(MemorySegment.ofArray(from), 0, buffer, at, length);
    }
  }

  /** Unpacks the rest of a whole message through {@code scratch}. */
  static void unpack(Message message, Piecewise buffer, byte[] scratch) {
    for (long at = 0; message.remaining() > 0; at += scratch.length) {
      int bytes = (int) Math.min(message.remaining(), scratch.length);
      message.receive(scratch, 0, bytes);
      write(scratch, buffer, at, bytes);
    }
  }
}
