package mpi;

import io.fastmessages.mpi.type.Region;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The kind of array that a datatype describes, and in whose elements it is measured. */
enum Element {
  BYTE(io.fastmessages.mpi.type.Datatype.BYTE),
  CHAR(io.fastmessages.mpi.type.Datatype.CHAR),
  SHORT(io.fastmessages.mpi.type.Datatype.SHORT),
  BOOLEAN(io.fastmessages.mpi.type.Datatype.BOOLEAN),
  INT(io.fastmessages.mpi.type.Datatype.INT),
  LONG(io.fastmessages.mpi.type.Datatype.LONG),
  FLOAT(io.fastmessages.mpi.type.Datatype.FLOAT),
  DOUBLE(io.fastmessages.mpi.type.Datatype.DOUBLE);

  final int bytes;

  @SuppressWarnings("ImmutableEnumChecker") // Predefined datatypes never change.
  private final io.fastmessages.mpi.type.Datatype type;

  Element(io.fastmessages.mpi.type.Datatype type) {
    this.type = type;
    this.bytes = type.baseSize();
  }

  /** Copies elements out of memory into a new array. */
  Object toArray(MemorySegment memory) {
    int length = (int) (memory.byteSize() / bytes);
    Object array = type.newArray(length);
    Region.toReceive(array, 0, length, type).fill(memory);
    return array;
  }

  /** Undoes {@link #toArray}. */
  void copyBack(Object array, MemorySegment memory) {
    Region region = Region.toSend(array, 0, (int) (memory.byteSize() / bytes), type);
    memory.copyFrom(region.packed());
  }

  boolean isArray(Object buffer) {
    return Objects.equals(buffer.getClass().componentType(), type.baseClass());
  }
}
