package io.fastmessages.mpi.type;

import io.fastmessages.layers.collective.Reduction;
import io.fastmessages.nic.Buffers;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Lays packed operands out as their datatype says, so that a user's function can combine them. */
final class UserCombiner implements Reduction.Combiner {
  private final Operation.Function function;
  private final Datatype given;
  private final Datatype type;
  private final boolean byteBuffers;
  private final boolean bytes;

  UserCombiner(Operation.Function function, Datatype type, @Nullable Object like) {
    this.function = function;
    given = type;
    this.type = type.pinned();
    byteBuffers = like instanceof ByteBuffer || (like instanceof Buffer nio && nio.isDirect());
    bytes = byteBuffers || like instanceof byte[];
  }

  @Override
  public void combine(
      MemorySegment left,
      long leftAt,
      MemorySegment right,
      long rightAt,
      MemorySegment into,
      long intoAt,
      long items) {
    int count = Math.toIntExact(items);
    long length = type.length(count);
    int offset = type.committed().lead(count, bytes ? 1 : type.baseSize());
    Object in = laidOut(left, leftAt, offset, count);
    Object inOut = laidOut(right, rightAt, offset, count);
    function.apply(in, offset, inOut, offset, count, given.isFreed() ? type : given);
    if (inOut instanceof ByteBuffer buffer) {
      buffer.order(ByteOrder.nativeOrder());
    }
    if (type.plainBytes(inOut) >= 0) {
      Buffers.copyIn(inOut, 0, into, intoAt, length);
    } else {
      into.asSlice(intoAt, length).copyFrom(Region.toSend(inOut, offset, count, type).packed());
    }
  }

  private Object laidOut(MemorySegment packed, long at, int offset, int count) {
    Object operand = bytes ? new byte[type.committed().room(count, 1)] : type.newArray(count);
    if (byteBuffers) {
      operand = ByteBuffer.wrap((byte[]) operand).order(ByteOrder.nativeOrder());
    }
    long length = type.length(count);
    if (type.plainBytes(operand) >= 0) {
      Buffers.copyOut(packed, at, operand, 0, length);
    } else {
      Region.toReceive(operand, offset, count, type).fill(packed.asSlice(at, length));
    }
    return operand;
  }
}
