package io.fastmessages.layers.collective;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where each rank's block lies in a buffer. */
public final class Blocks {
  private final long each;
  private final long limit;
  private final long @Nullable [] lengths;
  private final long @Nullable [] offsets;

  private Blocks(long each, long limit, long @Nullable [] lengths, long @Nullable [] offsets) {
    this.each = each;
    this.limit = limit;
    this.lengths = lengths;
    this.offsets = offsets;
  }

  /** Returns blocks of one length, back to back in rank order. */
  public static Blocks uniform(long bytes) {
    return new Blocks(notNegative(bytes), Long.MAX_VALUE, null, null);
  }

  /** Returns blocks with a length and an offset each, in bytes, as in MPI's v forms. */
  public static Blocks of(long[] lengths, long[] offsets) {
    if (lengths.length != offsets.length) {
      throw new IllegalArgumentException(
          lengths.length + " lengths do not go with " + offsets.length + " offsets");
    }
    for (long length : lengths) {
      notNegative(length);
    }
    return new Blocks(0, 0, lengths.clone(), offsets.clone());
  }

  /** Returns blocks of these lengths in bytes, back to back in rank order. */
  public static Blocks packed(long[] lengths) {
    long[] offsets = new long[lengths.length];
    for (int rank = 1; rank < lengths.length; rank++) {
      offsets[rank] = offsets[rank - 1] + lengths[rank - 1];
    }
    return of(lengths, offsets);
  }

  /** Cuts a buffer into equal blocks, of which the last may be short or empty. */
  static Blocks split(long bytes, int size) {
    return new Blocks(Math.ceilDiv(bytes, size), bytes, null, null);
  }

  private static long notNegative(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("a block cannot be " + bytes + " bytes long");
    }
    return bytes;
  }

  /** Returns a number that differs, as a rule, between blocks of one total but other lengths. */
  int fingerprint() {
    for (int rank = 1; lengths != null && rank < lengths.length; rank++) {
      if (lengths[rank] != lengths[0]) {
        return Arrays.hashCode(lengths);
      }
    }
    return 0;
  }

  /** Throws unless the blocks lie back to back and hold whole elements. */
  void checkPacked(int elementBytes, int size) {
    long end = 0;
    for (int rank = 0; rank < size; rank++) {
      if (bytes(rank) % elementBytes != 0 || (bytes(rank) > 0 && offset(rank) != end)) {
        throw new IllegalArgumentException(
            "block %d must begin at byte %d and hold whole elements of %d bytes"
                .formatted(rank, end, elementBytes));
      }
      end += bytes(rank);
    }
  }

  /** Returns the length of a rank's block. */
  public long bytes(int rank) {
    return lengths == null ? offset(rank + 1) - offset(rank) : lengths[rank];
  }

  /** Returns where a rank's block begins. */
  public long offset(int rank) {
    if (offsets == null) {
      return Math.min(Math.multiplyExact(each, rank), limit);
    }
    return bytes(rank) == 0 ? 0 : offsets[rank]; // An empty block may name any place.
  }

  /** Returns the sum of the lengths, for this many ranks. */
  public long total(int size) {
    if (lengths == null) {
      return offset(size);
    }
    long total = 0;
    for (long length : lengths) {
      total = Math.addExact(total, length);
    }
    return total;
  }

  long longest(int size) {
    long longest = 0;
    for (int rank = 0; rank < size; rank++) {
      longest = Math.max(longest, bytes(rank));
    }
    return longest;
  }

  /** Throws unless there is one block for each rank and all lie within the buffer. */
  void check(MemorySegment buffer, int size) {
    if (lengths == null) {
      Objects.checkFromIndexSize(0, offset(size), buffer.byteSize());
      return;
    }
    if (lengths.length != size) {
      throw new IllegalArgumentException(lengths.length + " blocks for " + size + " ranks");
    }
    for (int rank = 0; rank < size; rank++) {
      if (lengths[rank] > 0) {
        Objects.checkFromIndexSize(offset(rank), lengths[rank], buffer.byteSize());
      }
    }
  }
}
