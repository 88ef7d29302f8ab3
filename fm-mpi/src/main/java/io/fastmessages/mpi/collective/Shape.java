package io.fastmessages.mpi.collective;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Region;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The blocks that a call's arguments name in a user's buffer. */
sealed interface Shape {
  @Nullable Object buffer();

  int offset();

  /** Returns the number of blocks. */
  int size();

  int count(int block);

  long displacementBytes(int block);

  Datatype type(int block);

  /** Blocks in a row from {@code firstBytes}, which every rank knows to have one length. */
  record Even(
      @Nullable Object buffer, int offset, int size, long firstBytes, int count, Datatype type)
      implements Shape {
    @Override
    public int count(int block) {
      return count;
    }

    @Override
    public long displacementBytes(int block) {
      return firstBytes + (long) block * count * type.extent();
    }

    @Override
    public Datatype type(int block) {
      return type;
    }
  }

  /** Blocks with a count and a place each. The arrays are the user's, so read them in the call. */
  @SuppressWarnings("ArrayRecordComponent")
  record Listed(
      @Nullable Object buffer,
      int offset,
      int size,
      int[] counts,
      int[] places,
      long unitBytes,
      IntFunction<Datatype> types)
      implements Shape {
    @Override
    public int count(int block) {
      return counts[block];
    }

    @Override
    public long displacementBytes(int block) {
      return places[block] * unitBytes;
    }

    @Override
    public Datatype type(int block) {
      return types.apply(block);
    }
  }

  static Shape one(@Nullable Object buffer, int offset, int count, @Nullable Datatype type) {
    return even(buffer, offset, count, type, 1);
  }

  static Shape even(
      @Nullable Object buffer, int offset, int count, @Nullable Datatype type, int size) {
    return new Even(buffer, offset, size, 0, count, given(type));
  }

  /** As in the v forms, whose displacements count extents. */
  static Shape varying(
      @Nullable Object buffer,
      int offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype type,
      int size) {
    Datatype known = given(type);
    return listed(buffer, offset, counts, displacements, known.extent(), _ -> known, size);
  }

  /** As in the w form, whose displacements count bytes. */
  static Shape mixed(
      @Nullable Object buffer,
      int offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype @Nullable [] types,
      int size) {
    if (types == null || types.length < size) {
      throw tooFew(ErrorClass.TYPE, "datatypes", types == null ? 0 : types.length, size);
    }
    return listed(buffer, offset, counts, displacements, 1, rank -> given(types[rank]), size);
  }

  private static Shape listed(
      @Nullable Object buffer,
      int offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      long unitBytes,
      IntFunction<Datatype> types,
      int size) {
    int[] lengths = perRank(counts, ErrorClass.COUNT, "counts", size);
    int[] places = perRank(displacements, ErrorClass.ARG, "displacements", size);
    return new Listed(buffer, offset, size, lengths, places, unitBytes, types);
  }

  static Datatype given(@Nullable Datatype type) {
    if (type == null) {
      throw new MpiError(ErrorClass.TYPE, "the datatype is null");
    }
    return type;
  }

  static int[] perRank(int @Nullable [] values, ErrorClass error, String what, int size) {
    if (values == null || values.length < size) {
      throw tooFew(error, what, values == null ? 0 : values.length, size);
    }
    return values;
  }

  private static MpiError tooFew(ErrorClass error, String what, int found, int size) {
    return new MpiError(error, "%d %s were given for %d ranks".formatted(found, what, size));
  }

  default boolean isEven() {
    return this instanceof Even;
  }

  /** Returns the shape of one rank's block alone. */
  default Shape only(int rank) {
    return new Even(buffer(), offset(), 1, displacementBytes(rank), count(rank), type(rank));
  }

  /** Returns the block that is exchanged with a rank: its own, or the only one. */
  default int blockFor(int rank) {
    return size() == 1 ? 0 : rank;
  }

  default Region[] regions(boolean written) {
    Region[] regions = new Region[size()];
    for (int i = 0; i < regions.length; i++) {
      regions[i] =
          written
              ? Region.toReceiveAt(buffer(), offset(), displacementBytes(i), count(i), type(i))
              : Region.toSendAt(buffer(), offset(), displacementBytes(i), count(i), type(i));
    }
    return regions;
  }

  default boolean holdsObjects() {
    for (int i = 0; i < size(); i++) {
      if (type(i).isObject()) {
        return true;
      }
    }
    return false;
  }
}
