package io.fastmessages.mpi.type;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Copies the blocks that a {@link Layout} names between a user's buffer and packed data. */
final class Mover {
  /** Blocks up to this length go word by word, which costs less than a bulk copy's call. */
  private static final int SHORT_BLOCK = 32;

  /** Whether each element's bytes are reversed on the way. */
  final boolean swaps;

  private final Object buffer;
  private final MemorySegment memory;
  private final boolean packing;

  /** A {@code byte[]}, or an {@code Object[]} if the buffer is one. */
  private final Object packed;

  Mover(Object buffer, MemorySegment memory, boolean swaps, boolean packing, Object packed) {
    this.buffer = buffer;
    this.memory = memory;
    this.swaps = swaps;
    this.packing = packing;
    this.packed = packed;
  }

  /** Copies {@code n} blocks of {@code length} bytes. */
  void blocks(long at, long step, int length, int n, int packedAt, int packedStep) {
    if (length <= SHORT_BLOCK && memory.byteSize() > 0) {
      for (int done = 0; done < length; ) {
        done += column(at + done, step, length - done, n, packedAt + done, packedStep);
      }
    } else {
      for (int i = 0; i < n; i++) {
        block(at + i * step, length, packedAt + i * packedStep);
      }
    }
  }

  /** Copies block {@code i} from {@code origin + places[i]} to {@code base + starts[i]}. */
  void listed(long origin, long[] places, long[] starts, int from, int to, long base) {
    for (int i = from; i < to; i++) {
      block(origin + places[i], (int) (starts[i + 1] - starts[i]), (int) (base + starts[i]));
    }
  }

  /** Copies the listed words between two positions of the packed form, which begins at base. */
  void words(WordList words, long origin, long from, long to, long base) {
    words.move(packing, buffer, memory, origin, from, to, (byte[]) packed, base);
  }

  /** Copies the first word of each block, and returns that word's size. */
  private int column(long at, long step, int length, int n, int packedAt, int packedStep) {
    byte[] bytes = (byte[]) packed;
    if (length >= 8 && (at | step) % 8 == 0) {
      int index = (int) (at >> 3);
      if (buffer instanceof double[] array) {
        Columns.move(packing, array, index, (int) (step >> 3), n, bytes, packedAt, packedStep);
        return 8;
      } else if (buffer instanceof long[] array) {
        Columns.move(packing, array, index, (int) (step >> 3), n, bytes, packedAt, packedStep);
        return 8;
      }
    }
    if (length >= 4 && (at | step) % 4 == 0) {
      int index = (int) (at >> 2);
      if (buffer instanceof int[] array) {
        Columns.move(packing, array, index, (int) (step >> 2), n, bytes, packedAt, packedStep);
        return 4;
      } else if (buffer instanceof float[] array) {
        Columns.move(packing, array, index, (int) (step >> 2), n, bytes, packedAt, packedStep);
        return 4;
      }
    }
    int width = Integer.highestOneBit(Math.min(length, 8));
    if (packing) {
      Columns.pack(width, memory, at, step, n, bytes, packedAt, packedStep);
    } else {
      Columns.unpack(width, memory, at, step, n, bytes, packedAt, packedStep);
    }
    return width;
  }

  private void block(long at, int length, int packedAt) {
    if (!(packed instanceof byte[] bytes)) {
      objects((int) at, length, packedAt);
    } else if (buffer instanceof boolean[] flags) {
      booleans(flags, (int) at, length, bytes, packedAt);
    } else if (packing) {
      MemorySegment.copy(memory, JAVA_BYTE, at, bytes, packedAt, length);
    } else {
      MemorySegment.copy(bytes, packedAt, memory, JAVA_BYTE, at, length);
    }
  }

  private void objects(int at, int length, int packedAt) {
    if (packing) {
      System.arraycopy(buffer, at, packed, packedAt, length);
    } else {
      System.arraycopy(packed, packedAt, buffer, at, length);
    }
  }

  private void booleans(boolean[] flags, int at, int length, byte[] bytes, int packedAt) {
    if (packing) {
      for (int i = 0; i < length; i++) {
        bytes[packedAt + i] = flags[at + i] ? (byte) 1 : 0;
      }
    } else {
      for (int i = 0; i < length; i++) {
        flags[at + i] = bytes[packedAt + i] != 0;
      }
    }
  }

  /** As {@link #blocks}, for whole elements in the other byte order. */
  void swappedBlocks(
      long at, long step, int length, int n, int packedAt, int packedStep, int width) {
    byte[] bytes = (byte[]) packed;
    if (length > SHORT_BLOCK) {
      for (int i = 0; i < n; i++) {
        swapped(at + i * step, 0, length, packedAt + i * packedStep, width);
      }
      return;
    }
    for (int done = 0; done < length; done += width) {
      if (packing) {
        Columns.pack(width, memory, at + done, step, n, bytes, packedAt + done, packedStep);
        Columns.reverse(width, bytes, packedAt + done, n, packedStep);
      } else {
        // The message's bytes are not ours to reverse.
        byte[] column = new byte[n * width];
        MemorySegment message = MemorySegment.ofArray(bytes);
        Columns.pack(width, message, packedAt + done, packedStep, n, column, 0, width);
        Columns.reverse(width, column, 0, n, width);
        Columns.unpack(width, memory, at + done, step, n, column, 0, width);
      }
    }
  }

  /** Copies part of a run of elements in the other byte order. It may split elements. */
  void swapped(long runAt, long skip, int length, int packedAt, int width) {
    byte[] bytes = (byte[]) packed;
    if (width > 1 && length > SHORT_BLOCK && (skip | length) % width == 0) {
      ValueLayout plain =
          width == 8 ? JAVA_LONG_UNALIGNED : width == 4 ? JAVA_INT_UNALIGNED : JAVA_SHORT_UNALIGNED;
      boolean big = plain.order().equals(ByteOrder.BIG_ENDIAN);
      ValueLayout other = plain.withOrder(big ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      MemorySegment piece = MemorySegment.ofArray(bytes);
      if (packing) {
        MemorySegment.copy(memory, other, runAt + skip, piece, plain, packedAt, length / width);
      } else {
        MemorySegment.copy(piece, plain, packedAt, memory, other, runAt + skip, length / width);
      }
      return;
    }
    for (int i = 0; i < length; i++) {
      long at = runAt + ((skip + i) ^ (width - 1));
      if (packing) {
        bytes[packedAt + i] = memory.get(JAVA_BYTE, at);
      } else {
        memory.set(JAVA_BYTE, at, bytes[packedAt + i]);
      }
    }
  }
}
