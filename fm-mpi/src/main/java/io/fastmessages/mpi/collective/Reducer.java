package io.fastmessages.mpi.collective;

import static java.util.Objects.requireNonNull;

import io.fastmessages.layers.collective.Blocks;
import io.fastmessages.layers.collective.Group;
import io.fastmessages.layers.collective.Reduction;
import io.fastmessages.layers.collective.Schedule;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Operation;
import io.fastmessages.mpi.type.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that combine. Objects, and vectors of another group, are gathered and then folded
 * by the rank that wants the result. All else is combined on its way.
 */
final class Reducer {
  /** Who gets what. */
  enum Form {
    REDUCE,
    ALL_REDUCE,
    SCAN,
    EXCLUSIVE_SCAN,
    REDUCE_SCATTER
  }

  private record Known(Operation op, Datatype type, Reduction reduction) {}

  private final Mover mover;
  private @Nullable Known last;

  Reducer(Mover mover) {
    this.mover = mover;
  }

  /** Plans any form but reduce-scatter. Only a reduce reads {@code root}. */
  @SuppressWarnings("ReferenceEquality")
  Call reduce(
      Form form,
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype datatype,
      @Nullable Operation operation,
      int root) {
    boolean gets =
        form == Form.REDUCE ? mover.isRoot(root) : form != Form.EXCLUSIVE_SCAN || mover.rank > 0;
    if (mover.inter && (form == Form.SCAN || form == Form.EXCLUSIVE_SCAN)) {
      throw new MpiError(ErrorClass.COMM, "an inter-communicator has no scans");
    }
    if (root < 0 && !gets) {
      return mover.move(Pattern.GATHER, root, true, (Side) null, null);
    }
    Datatype type = Shape.given(datatype);
    Operation op = given(operation);
    boolean inPlace = root >= 0 && mover.inPlace(send);
    Object from = inPlace ? receive : send;
    int fromOffset = inPlace ? receiveOffset : sendOffset;
    boolean aliased = gets && from == receive;
    if (!mover.inter && !(aliased && fromOffset != receiveOffset)) {
      MemorySegment in = mover.direct(from, fromOffset, count, type, aliased);
      MemorySegment out =
          aliased
              ? in
              : gets ? mover.direct(receive, receiveOffset, count, type, true) : Side.NOTHING;
      if (in != null && out != null) {
        Reduction reduction = reduction(op, type, from);
        return combine(form, aliased ? null : in, out, type.length(count), reduction, root);
      }
    }
    Side source = root < 0 ? null : Side.source(Shape.one(from, fromOffset, count, type), aliased);
    Shape result = gets ? Shape.one(receive, receiveOffset, count, type) : null;
    Vector vector = new Vector(count, type, op, gets ? receive : from);
    if (mover.inter || type.isObject()) {
      return gatherAndFold(form, root, vector, source, result, 0);
    }
    Side target = result == null ? null : Side.target(result);
    MemorySegment out = target == null ? Side.NOTHING : target.memory;
    Call call =
        combine(form, Side.memoryOf(source), out, type.length(count), vector.reduction(), root);
    return call.unpacking(target);
  }

  @SuppressWarnings("ReferenceEquality")
  private Reduction reduction(Operation op, Datatype type, @Nullable Object like) {
    Known known = last;
    if (known != null && known.op == op && known.type == type) {
      return known.reduction;
    }
    Reduction reduction = op.reduction(type, like);
    if (op.isPredefined()) {
      last = new Known(op, type, reduction);
    }
    return reduction;
  }

  private static Operation given(@Nullable Operation operation) {
    if (operation == null) {
      throw new MpiError(ErrorClass.OP, "the operation is null");
    }
    return operation;
  }

  private Call combine(
      Form form,
      @Nullable MemorySegment in,
      MemorySegment out,
      long bytes,
      Reduction reduction,
      int root) {
    Group group = mover.group;
    long count = bytes == reduction.elementBytes() ? 1 : bytes / reduction.elementBytes();
    mover.session.enter();
    try {
      Schedule schedule =
          form == Form.ALL_REDUCE
              ? group.allReduce(in, out, count, reduction)
              : form == Form.REDUCE
                  ? group.reduce(in, out, count, reduction, root)
                  : form == Form.SCAN
                      ? group.scan(in, out, count, reduction)
                      : group.exclusiveScan(in, out, count, reduction);
      return mover.lane.call(schedule);
    } finally {
      mover.session.leave();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  Call reduceScatter(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] blockCounts,
      @Nullable Datatype datatype,
      @Nullable Operation operation) {
    Datatype type = Shape.given(datatype);
    int[] counts = Shape.perRank(blockCounts, ErrorClass.COUNT, "counts", mover.size);
    long[] lengths = new long[mover.size];
    long total = 0;
    for (int rank = 0; rank < lengths.length; rank++) {
      lengths[rank] = type.length(counts[rank]);
      total += counts[rank];
    }
    if (total > Integer.MAX_VALUE) {
      throw new MpiError(ErrorClass.COUNT, "the counts add up to " + total + ", more than an int");
    }
    Shape whole =
        mover.inPlace(send)
            ? Shape.one(receive, receiveOffset, (int) total, type)
            : Shape.one(send, sendOffset, (int) total, type);
    Vector vector = new Vector((int) total, type, given(operation), whole.buffer());
    Side source = Side.source(whole, whole.buffer() == receive);
    Shape result = Shape.one(receive, receiveOffset, counts[mover.rank], type);
    if (mover.inter || type.isObject()) {
      int first = Arrays.stream(counts, 0, mover.rank).sum();
      return gatherAndFold(Form.REDUCE_SCATTER, 0, vector, source, result, first);
    }
    Side target = Side.target(result);
    Reduction reduction = vector.reduction();
    mover.session.enter();
    try {
      Schedule schedule =
          mover.group.reduceScatter(
              source.memory, target.memory, Blocks.packed(lengths), reduction);
      return mover.lane.call(schedule).unpacking(target);
    } finally {
      mover.session.leave();
    }
  }

  private Call gatherAndFold(
      Form form,
      int root,
      Vector vector,
      @Nullable Side source,
      @Nullable Shape result,
      int firstItem) {
    Datatype type = vector.type;
    Reduction reduction = type.isObject() ? null : vector.reduction();
    if (type.isObject() && vector.op.isPredefined()) {
      throw new MpiError(ErrorClass.OP, vector.op.name() + " is not defined on objects");
    }
    Region region = result == null ? null : result.regions(true)[0];
    Pattern pattern = form == Form.REDUCE ? Pattern.GATHER : Pattern.ALL_GATHER;
    if (region == null && pattern == Pattern.GATHER) {
      return mover.move(pattern, root, true, source, null);
    }
    Side all = Side.packed(mover.peers, type.length(vector.count), type.isObject());
    Call call = mover.move(pattern, root, true, source, all);
    if (region == null) {
      return call;
    }
    int last =
        form == Form.SCAN ? mover.rank : (form == Form.EXCLUSIVE_SCAN ? mover.rank : all.size) - 1;
    int items = requireNonNull(result).count(0);
    return call.endingWith(
        () ->
            region.fill(
                reduction == null
                    ? vector.foldObjects(all, last, firstItem, items)
                    : vector.fold(reduction, all, last, firstItem, items)));
  }

  /** What each rank contributes. The folds return some items of the result, packed. */
  private record Vector(int count, Datatype type, Operation op, @Nullable Object like) {
    Reduction reduction() {
      return op.reduction(type, like);
    }

    MemorySegment fold(Reduction reduction, Side all, int last, int firstItem, int items) {
      long at = type.size() * firstItem;
      MemorySegment sum = all.block(last).asSlice(at, type.size() * items);
      long elements = sum.byteSize() / reduction.elementBytes();
      for (int rank = last - 1; rank >= 0 && elements > 0; rank--) {
        reduction.combiner().combine(all.block(rank), at, sum, 0, sum, 0, elements);
      }
      return sum;
    }

    MemorySegment foldObjects(Side all, int last, int firstItem, int items) {
      int offset = type.newArrayOffset(count);
      Object sum = objects(all.block(last));
      for (int rank = last - 1; rank >= 0 && count > 0; rank--) {
        op.reduceLocal(objects(all.block(rank)), offset, sum, offset, count, type);
      }
      return MemorySegment.ofArray(
          Region.toSendAt(sum, offset, firstItem * type.extent(), items, type).toBytes());
    }

    /** Unpacks into an array of the caller's own class, which the user's function casts to. */
    private Object objects(MemorySegment packed) {
      Object[] array = (Object[]) type.newArray(count);
      if (like instanceof Object[] own) {
        array = Arrays.copyOf(array, array.length, own.getClass());
      }
      Region.toReceive(array, type.newArrayOffset(count), count, type).fill(packed);
      return array;
    }
  }
}
