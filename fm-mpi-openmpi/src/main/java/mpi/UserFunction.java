package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A program's own reduction. A subclass overrides either method to set inOut = in op inOut. */
public abstract class UserFunction {
  /** For subclasses. */
  public UserFunction() {}

  /**
   * Combines {@code count} items in arrays of the datatype's elements; bytes for structs and pairs.
   */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " overrides no call method for this datatype");
  }

  /** Combines {@code count} items in native-order buffers. Unless overridden it uses arrays. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    MemorySegment target = MemorySegment.ofBuffer(inOut);
    Object result = datatype.element.toArray(target);
    call(datatype.element.toArray(MemorySegment.ofBuffer(in)), result, count, datatype);
    datatype.element.copyBack(result, target);
  }

  /** Returns whether buffers would only be turned into arrays again. */
  final boolean takesOnlyArrays() {
    try {
      return getClass()
          .getMethod("call", ByteBuffer.class, ByteBuffer.class, int.class, Datatype.class)
          .getDeclaringClass()
          .equals(UserFunction.class);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("call", e);
    }
  }
}
