package io.fastmessages.mpi.type;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.nic.Buffers;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * MPI's pack and unpack, to and from a {@code byte[]} or {@code ByteBuffer}. Packed data is what a
 * message would hold, except that objects have their length in front.
 */
public final class Packing {
  private Packing() {}

  /** Packs at {@code position}, and returns the position after. */
  public static int pack(
      @Nullable Object in, int inOffset, int count, Datatype type, Object out, int position) {
    long plainAt = plainPlace(in, inOffset, count, type, out, position);
    if (plainAt >= 0 && in != null) {
      int length = (int) type.length(count);
      Buffers.copyIn(in, plainAt, MemorySegment.ofArray((byte[]) out), position, length);
      return position + length;
    }
    Region data = Region.toSend(in, inOffset, count, type);
    int header = type.isObject() ? Integer.BYTES : 0;
    MemorySegment room = slice(out, position, header + data.length(), true);
    if (header > 0) {
      room.set(JAVA_INT_UNALIGNED, 0, (int) data.length());
    }
    if (out instanceof byte[] array) {
      data.pack(0, array, position + header, (int) data.length());
    } else {
      room.asSlice(header).copyFrom(data.packed());
    }
    return position + (int) room.byteSize();
  }

  /** Unpacks from {@code position}, and returns the position after. */
  public static int unpack(
      Object in, int position, @Nullable Object out, int outOffset, int count, Datatype type) {
    long plainAt = plainPlace(out, outOffset, count, type, in, position);
    if (plainAt >= 0 && out != null) {
      int length = (int) type.length(count);
      Buffers.copyOut(MemorySegment.ofArray((byte[]) in), position, out, plainAt, length);
      return position + length;
    }
    Region room = Region.toReceive(out, outOffset, count, type);
    int start = position;
    long length = room.length();
    if (type.isObject()) {
      length = slice(in, position, Integer.BYTES, false).get(JAVA_INT_UNALIGNED, 0);
      start += Integer.BYTES;
    }
    MemorySegment data = slice(in, start, length, false);
    if (in instanceof byte[] array && !type.isObject()) {
      room.unpack(0, array, start, (int) length);
    } else {
      room.fill(data);
    }
    return start + (int) length;
  }

  /** Returns the bytes that packing takes. For objects that cannot be known, and it throws. */
  public static int size(int count, Datatype type) {
    if (type.isObject() && count != 0) {
      throw new MpiError(
          ErrorClass.TYPE, "the packed size of " + type + " depends on the objects themselves");
    }
    return type.committed().arrayLength(type.length(count), count);
  }

  /** Returns the byte at which the items start, if one copy between two arrays does; else -1. */
  private static long plainPlace(
      @Nullable Object items, int offset, int count, Datatype type, Object packed, int position) {
    long at = (long) offset * type.baseSize();
    long length = type.length(count);
    return packed instanceof byte[] array
            && !(items instanceof Buffer)
            && position >= 0
            && position + length <= array.length
            && at + length <= type.plainBytes(items)
        ? at
        : -1;
  }

  private static MemorySegment slice(Object packed, int position, long length, boolean writing) {
    if (length == 0) {
      return MemorySegment.NULL;
    }
    Datatype.PACKED.committed().origin(packed, 0, 0, 1, writing);
    if (position < 0 || length < 0 || position + length > Memory.capacity(packed)) {
      throw new MpiError(
          position < 0 ? ErrorClass.ARG : ErrorClass.TRUNCATE,
          "%d packed bytes at position %d do not fit the buffer, %s"
              .formatted(length, position, Memory.describe(packed)));
    }
    return Memory.segment(packed).asSlice(position, length);
  }
}
