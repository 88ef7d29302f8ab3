package io.fastmessages.mpi.type;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Places items of one datatype in a buffer, and checks that they belong and fit there. */
final class Placement {
  final TypeMap map;
  final long extent;

  /** The one kind of element, or bytes for a mixture. */
  final Basic base;

  private final String name;
  private final long size;
  private final long low;
  private final long high;
  private final long maxCount;

  /** The class of the arrays in which any number of items lie side by side from 0, if any. */
  private final @Nullable Class<?> plainArray;

  /** The same for direct buffers. A mixture has none, as a byte buffer's class hides its order. */
  private final @Nullable Class<?> plainBuffer;

  private final int baseBytes;

  Placement(String name, TypeMap map) {
    this.name = name;
    this.map = map;
    extent = map.extent();
    base = Objects.requireNonNullElse(map.contents().basic(), Basic.BYTE);
    size = map.layout().size;
    low = map.bounds().trueLb();
    high = map.bounds().trueUb();
    maxCount = Bounds.LIMIT / Math.max(1, Math.max(size, Math.abs(extent)));
    boolean plain = size > 0 && low == 0 && isContiguous(2) && hasBytes(base);
    plainArray = plain ? base.element.arrayType() : null;
    plainBuffer = plain && map.contents().widest() == base.bytes ? Memory.directClass(base) : null;
    baseBytes = base.bytes;
  }

  static boolean hasBytes(Basic held) {
    return held != Basic.BOOLEAN && held != Basic.OBJECT;
  }

  long length(int count) {
    if (count < 0 || count > maxCount) {
      throw new MpiError(ErrorClass.COUNT, "a count of " + name + " cannot be " + count);
    }
    return count * size;
  }

  private boolean isContiguous(int count) {
    return map.layout().dense && (count <= 1 || extent == size);
  }

  boolean swaps(Object buffer) {
    return map.contents().widest() > 1 && Memory.isSwapped(buffer);
  }

  /** Returns the size of a writable buffer in which items lie as in a message, or else -1. */
  long plainBytes(@Nullable Object buffer) {
    if (buffer == null) {
      return -1;
    } else if (buffer.getClass() == plainArray) {
      return (long) Array.getLength(buffer) * baseBytes;
    }
    return buffer.getClass() == plainBuffer ? (long) ((Buffer) buffer).capacity() * baseBytes : -1;
  }

  int itemsThatFit(@Nullable Object buffer, int offset, int count) {
    if (size != baseBytes || extent != size || buffer == null || !buffer.getClass().isArray()) {
      return count;
    }
    int left = Array.getLength(buffer) - offset;
    return left > 0 && left < count ? left : count;
  }

  long locate(@Nullable Object buffer, int offset, int count, boolean writing) {
    long at = (long) offset * baseBytes;
    boolean plain = at >= 0 && at + length(count) <= plainBytes(buffer);
    return plain ? at : locateAnywhere(buffer, offset, count, writing);
  }

  private long locateAnywhere(@Nullable Object buffer, int offset, int count, boolean writing) {
    long origin = origin(buffer, offset, 0, count, writing);
    if (buffer == null || count == 0 || size == 0) {
      return -1;
    }
    return isContiguous(count) && hasBytes(Basic.of(buffer)) && !swaps(buffer) ? origin + low : -1;
  }

  /** Returns the byte in the buffer from which the first item's displacements count. */
  long origin(@Nullable Object buffer, long offset, long displacement, int count, boolean writing) {
    if (length(count) == 0) {
      return 0;
    }
    if (buffer == null) {
      throw new MpiError(
          ErrorClass.BUFFER, "the buffer for a count of " + count + " of " + name + " is null");
    }
    Basic held = Basic.of(buffer);
    if (!map.contents().fits(buffer, held)) {
      throw new MpiError(
          ErrorClass.TYPE,
          "the datatype " + name + " does not match the buffer, " + Memory.describe(buffer));
    }
    if (writing && buffer instanceof Buffer nio && nio.isReadOnly()) {
      throw new MpiError(
          ErrorClass.BUFFER, "cannot receive into the read-only " + Memory.describe(buffer));
    }
    long origin = offset * held.bytes + displacement;
    long from = origin + low + Math.min(0, (count - 1) * extent);
    long to = origin + high + Math.max(0, (count - 1) * extent);
    if (from < 0 || to > (long) Memory.capacity(buffer) * held.bytes) {
      throw outside(
          buffer, offset, count, Math.floorDiv(from, held.bytes), Math.ceilDiv(to, held.bytes));
    }
    return origin;
  }

  private MpiError outside(Object buffer, long offset, int count, long from, long to) {
    return new MpiError(
        ErrorClass.BUFFER,
        "a count of %d of %s at offset %d needs elements %d to %d, but the buffer is %s"
            .formatted(count, name, offset, from, to - 1, Memory.describe(buffer)));
  }

  /** Returns how many elements of this size the items reach before their origin. */
  int lead(int count, int elementBytes) {
    long from = low + Math.min(0, Math.max(0, count - 1) * extent);
    return arrayLength(Math.ceilDiv(Math.max(0, -from), elementBytes), count);
  }

  /** Returns the length of an array that holds the items, with their padding, after the lead. */
  int room(int count, int elementBytes) {
    long end = Math.max(high, map.bounds().ub()) + Math.max(0, (count - 1) * extent);
    long after = length(count) == 0 ? 0 : Math.ceilDiv(Math.max(0, end), elementBytes);
    return arrayLength(lead(count, elementBytes) + after, count);
  }

  int arrayLength(long length, int count) {
    if (length > Region.MAX_ARRAY) {
      throw new MpiError(
          ErrorClass.COUNT,
          "a count of %d of %s needs an array of %d elements, and the limit is %d"
              .formatted(count, name, length, Region.MAX_ARRAY));
    }
    return (int) length;
  }
}
