package io.fastmessages.mpi.collective;

import io.fastmessages.layers.collective.Blocks;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Memory;
import io.fastmessages.mpi.type.Region;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a rank sends or receives in one call, as blocks of bytes. They lie in the user's buffer if
 * they can, and otherwise in a packed copy. A single block, and even blocks, begin at byte 0.
 */
final class Side {
  static final MemorySegment NOTHING = MemorySegment.ofArray(new byte[0]);
  private static final Blocks NO_BLOCKS = Blocks.uniform(0);
  private static final Region[] NO_REGIONS = {};

  final int size;

  /** Whether the lengths are those of serialised objects, which only their sender knows. */
  final boolean objects;

  MemorySegment memory = NOTHING;
  Blocks blocks = NO_BLOCKS;
  private Region[] toUnpack = NO_REGIONS;

  private Side(int size, boolean objects) {
    this.size = size;
    this.objects = objects;
  }

  /** The blocks to send, copied now if the call may overwrite them. */
  static Side source(Shape shape, boolean overwritten) {
    Side plain = overwritten ? null : plain(shape);
    return plain != null ? plain : anySource(shape, overwritten);
  }

  private static Side anySource(Shape shape, boolean overwritten) {
    Region[] regions = shape.regions(false);
    Side side = new Side(regions.length, shape.holdsObjects());
    long[] lengths = lengthsOf(regions);
    if (!overwritten && !side.objects && side.liesIn(shape, regions, lengths)) {
      return side;
    }
    if (regions.length == 1) {
      side.memory = MemorySegment.ofArray(regions[0].toBytes());
      side.blocks = Blocks.uniform(lengths[0]);
    } else {
      side.allocate(lengths);
      for (int i = 0; i < regions.length; i++) {
        side.block(i).copyFrom(MemorySegment.ofArray(regions[i].toBytes()));
      }
    }
    return side;
  }

  /** Room for the blocks to receive. Objects get theirs from {@link #allocate}. */
  static Side target(Shape shape) {
    Side plain = plain(shape);
    return plain != null ? plain : anyTarget(shape);
  }

  private static Side anyTarget(Shape shape) {
    Region[] regions = shape.regions(true);
    Side side = new Side(regions.length, shape.holdsObjects());
    long[] lengths = lengthsOf(regions);
    if (side.objects) {
      side.toUnpack = regions;
    } else if (!side.liesIn(shape, regions, lengths)) {
      side.allocate(lengths);
      side.toUnpack = regions;
    }
    return side;
  }

  /** The short cut for the usual buffers. It leaves all else, and every error, to the regions. */
  private static @Nullable Side plain(Shape shape) {
    Object buffer = shape.buffer();
    Datatype type = shape.type(0);
    long room = type.plainBytes(buffer);
    if (buffer == null || room < 0) {
      return null;
    }
    long origin = (long) shape.offset() * type.baseSize();
    Side side = new Side(shape.size(), false);
    side.memory = Memory.segment(buffer);
    if (shape.isEven() || side.size == 1) {
      long from = origin + shape.displacementBytes(0);
      long length = type.length(shape.count(0));
      if (from < 0 || length > room || from + side.size * length > room) {
        return null;
      }
      side.memory = from == 0 ? side.memory : side.memory.asSlice(from);
      side.blocks = Blocks.uniform(length);
      return side;
    }
    long[] lengths = new long[side.size];
    long[] offsets = new long[side.size];
    for (int i = 0; i < side.size; i++) {
      offsets[i] = origin + shape.displacementBytes(i);
      lengths[i] = type.length(shape.count(i));
      if (!shape.type(i).equals(type) || offsets[i] < 0 || offsets[i] + lengths[i] > room) {
        return null;
      }
    }
    side.blocks = Blocks.of(lengths, offsets);
    return side;
  }

  /** Room for blocks that stay packed. */
  static Side packed(int size, long bytes, boolean objects) {
    Side side = new Side(size, objects);
    if (!objects) {
      side.memory = fresh(size * bytes);
      side.blocks = Blocks.uniform(bytes);
    }
    return side;
  }

  /** One number for each block. */
  static Side numbers(long[] values) {
    Side side = new Side(values.length, false);
    side.memory = MemorySegment.ofArray(values);
    side.blocks = Blocks.uniform(Long.BYTES);
    return side;
  }

  private static long[] lengthsOf(Region[] regions) {
    long[] lengths = new long[regions.length];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = regions[i].length();
    }
    return lengths;
  }

  /** Takes the user's buffer as the memory, and returns whether its blocks allow that. */
  private boolean liesIn(Shape shape, Region[] regions, long[] lengths) {
    MemorySegment whole = NOTHING;
    long[] offsets = new long[size];
    for (int i = 0; i < size; i++) {
      if (lengths[i] > 0) {
        MemorySegment block = regions[i].contiguous();
        if (block == null) {
          return false;
        }
        if (whole.byteSize() == 0) {
          whole = Memory.segment(Objects.requireNonNull(shape.buffer()));
        }
        offsets[i] = block.address() - whole.address();
        if (shape.isEven() && offsets[i] != offsets[0] + i * lengths[0]) {
          return false;
        }
      }
    }
    boolean even = shape.isEven() || size == 1;
    memory = even ? whole.asSlice(offsets[0]) : whole;
    blocks = even ? Blocks.uniform(lengths[0]) : Blocks.of(lengths, offsets);
    return true;
  }

  void allocate(long[] lengths) {
    blocks = Blocks.packed(lengths);
    memory = fresh(blocks.total(size));
  }

  static MemorySegment fresh(long bytes) {
    long words = Math.ceilDiv(bytes, Long.BYTES);
    if (words > Integer.MAX_VALUE - Long.BYTES) {
      throw new MpiError(ErrorClass.COUNT, "cannot pack " + bytes + " bytes: the limit is 16 GiB");
    }
    return MemorySegment.ofArray(new long[(int) words]).asSlice(0, bytes);
  }

  static @Nullable MemorySegment memoryOf(@Nullable Side side) {
    return side == null ? null : side.memory;
  }

  MemorySegment block(int index) {
    return memory.asSlice(blocks.offset(index), blocks.bytes(index));
  }

  long[] lengths() {
    long[] lengths = new long[size];
    for (int i = 0; i < size; i++) {
      lengths[i] = blocks.bytes(i);
    }
    return lengths;
  }

  boolean needsUnpacking() {
    return toUnpack.length > 0;
  }

  /** Moves what was received to the user's buffer, unless it is there already. */
  void unpack() {
    for (int i = 0; i < toUnpack.length; i++) {
      toUnpack[i].fill(block(i));
    }
  }
}
