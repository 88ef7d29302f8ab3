package mpi;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Memory;
import io.fastmessages.mpi.type.Operation;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A reduction: one of those in {@link MPI}, or a program's own. */
public final class Op implements Freeable {
  private final @Nullable Operation predefined;
  private final boolean own;
  private final boolean commutes;
  private final boolean takesArrays;
  private @Nullable UserFunction function;

  Op(@Nullable Operation predefined) {
    this.predefined = predefined;
    this.own = false;
    this.commutes = true;
    this.takesArrays = false;
  }

  /**
   * Makes a reduction from an associative function. One that does not commute runs in rank order.
   */
  public Op(UserFunction function, boolean commute) {
    this.predefined = null;
    this.own = true;
    this.commutes = commute;
    this.function = function;
    this.takesArrays = function != null && function.takesOnlyArrays();
  }

  /** Returns whether the order of operands is free. */
  public boolean isCommutative() {
    return commutes;
  }

  /** Returns whether it has been freed. */
  public boolean isNull() {
    return own && function == null;
  }

  @Override
  public void free() throws MPIException {
    if (function == null) {
      throw Errors.raise(
          "Op.free",
          null,
          new MpiError(ErrorClass.OP, "the operation is predefined or has been freed"));
    }
    function = null;
  }

  static Operation of(@Nullable Op op, Datatype type) {
    return op != null && op.predefined != null
        ? op.predefined
        : Errors.given(op, ErrorClass.OP, "the operation").bind(type);
  }

  private Operation bind(Datatype type) {
    if (!own) {
      throw new MpiError(ErrorClass.OP, "REPLACE and NO_OP are not reductions");
    }
    UserFunction bound = Errors.given(function, ErrorClass.OP, "the operation");
    return Operation.user(
        (in, inOffset, inOut, inOutOffset, count, _) -> {
          try {
            if (inOut instanceof boolean[]
                || (takesArrays && inOffset == 0 && type.element.isArray(inOut))) {
              bound.call(in, inOut, count, type);
            } else if (inOffset == 0
                && in instanceof ByteBuffer left
                && inOut instanceof ByteBuffer right) {
              bound.call(left, right, count, type);
            } else {
              apply(
                  bound,
                  items(in, inOffset, count, type),
                  items(inOut, inOutOffset, count, type),
                  count,
                  type);
            }
          } catch (MPIException e) {
            throw new MpiError(ErrorClass.OTHER, "the user function failed: " + e.getMessage(), e);
          }
        },
        commutes);
  }

  /** Calls the function on copies, as arrays and the middle of a buffer have no byte buffer. */
  private static void apply(
      UserFunction function, MemorySegment in, MemorySegment inOut, int count, Datatype type)
      throws MPIException {
    byte[] result = inOut.toArray(ValueLayout.JAVA_BYTE);
    function.call(
        MPI.slice(in.toArray(ValueLayout.JAVA_BYTE), 0), MPI.slice(result, 0), count, type);
    inOut.copyFrom(MemorySegment.ofArray(result));
  }

  private static MemorySegment items(Object buffer, int offset, int count, Datatype type) {
    MemorySegment rest =
        Memory.segment(buffer).asSlice((long) offset * Memory.elementBytes(buffer));
    long span =
        (count - 1) * type.engine.extent()
            + Math.max(type.engine.extent(), type.engine.trueLb() + type.engine.trueExtent());
    return rest.asSlice(0, Math.clamp(span, 0, rest.byteSize()));
  }
}
