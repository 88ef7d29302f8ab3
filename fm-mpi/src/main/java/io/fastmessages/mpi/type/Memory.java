package io.fastmessages.mpi.type;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.nic.Buffers;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Treats arrays and NIO buffers alike. A buffer's position and limit count for nothing. */
public final class Memory {
  private Memory() {}

  /** Returns a new view of a whole NIO buffer, or of an array of numbers or characters. */
  public static MemorySegment segment(Object buffer) {
    if (buffer instanceof Buffer nio) {
      return whole(nio);
    }
    if (!Placement.hasBytes(Basic.of(buffer))) {
      throw new MpiError(ErrorClass.BUFFER, describe(buffer) + " cannot be used as bytes");
    }
    return Buffers.segmentOf(buffer);
  }

  private static MemorySegment whole(Buffer buffer) {
    try {
      MemorySegment remaining = MemorySegment.ofBuffer(buffer);
      return remaining.byteSize() == (long) buffer.capacity() * elementBytes(buffer)
          ? remaining
          : MemorySegment.ofBuffer(buffer.duplicate().clear());
    } catch (UnsupportedOperationException | IllegalArgumentException e) {
      throw new MpiError(
          ErrorClass.BUFFER, describe(buffer) + " wraps text: pass the text's char[]", e);
    }
  }

  /** Returns the class of the direct buffers that are writable and in the platform's order. */
  static Class<?> directClass(Basic held) {
    ByteBuffer bytes = MemorySegment.NULL.asByteBuffer().order(ByteOrder.nativeOrder());
    Buffer view =
        switch (held) {
          case CHAR -> bytes.asCharBuffer();
          case SHORT -> bytes.asShortBuffer();
          case INT -> bytes.asIntBuffer();
          case LONG -> bytes.asLongBuffer();
          case FLOAT -> bytes.asFloatBuffer();
          case DOUBLE -> bytes.asDoubleBuffer();
          case BYTE, BOOLEAN, OBJECT -> bytes;
        };
    return view.getClass();
  }

  /** Returns the size of one element of an array or NIO buffer. */
  public static int elementBytes(Object buffer) {
    return Basic.of(buffer).bytes;
  }

  static int capacity(Object buffer) {
    return buffer instanceof Buffer nio ? nio.capacity() : Array.getLength(buffer);
  }

  /** Whether the buffer's byte order is the opposite of the platform's, which messages have. */
  static boolean isSwapped(Object buffer) {
    return buffer instanceof Buffer nio && !order(nio).equals(ByteOrder.nativeOrder());
  }

  private static ByteOrder order(Buffer buffer) {
    return switch (Basic.of(buffer)) {
      case CHAR -> ((CharBuffer) buffer).order();
      case SHORT -> ((ShortBuffer) buffer).order();
      case INT -> ((IntBuffer) buffer).order();
      case LONG -> ((LongBuffer) buffer).order();
      case FLOAT -> ((FloatBuffer) buffer).order();
      case DOUBLE -> ((DoubleBuffer) buffer).order();
      case BYTE, BOOLEAN, OBJECT -> ((ByteBuffer) buffer).order();
    };
  }

  /** Names a buffer in an error, as in "int[4]" or "IntBuffer of 4". */
  static String describe(Object buffer) {
    if (buffer instanceof Buffer nio) {
      String kind = Basic.of(nio).element.getName();
      return "%S%sBuffer of %d".formatted(kind.charAt(0), kind.substring(1), nio.capacity());
    }
    return buffer.getClass().getSimpleName().replaceFirst("]", capacity(buffer) + "]");
  }
}
