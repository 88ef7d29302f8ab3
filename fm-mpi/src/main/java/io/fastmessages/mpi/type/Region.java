package io.fastmessages.mpi.type;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fastmessages.layers.match.Packer;
import io.fastmessages.layers.match.Unpacker;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * So many items of a datatype in a checked buffer, as the source or destination of a message.
 * Objects are serialised when a region to send is made.
 */
public final class Region implements Packer, Unpacker {
  static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private static final byte[] NOTHING = {};
  private static final int PIECE = 8192;

  private final Placement placement;
  private final Object buffer;
  private final long origin;
  private final int count;
  private final Layout layout;
  private final boolean swaps;
  private final boolean objects;
  private final boolean writing;

  /** Empty if the buffer has no bytes to view. */
  private final MemorySegment memory;

  private final @Nullable ClassLoader loader;
  private byte[] serialised = NOTHING;

  private Region(
      @Nullable Object given, long offset, long shift, int count, Datatype type, boolean writing) {
    placement = type.committed();
    origin = placement.origin(given, offset, shift, count, writing);
    layout = Layout.loop(count, placement.extent, placement.map.layout());
    buffer = given == null || layout.size == 0 ? NOTHING : given;
    memory = Memory.segment(Placement.hasBytes(Basic.of(buffer)) ? buffer : NOTHING);
    swaps = placement.swaps(buffer);
    objects = type.isObject() && layout.size > 0;
    loader = objects ? Thread.currentThread().getContextClassLoader() : null;
    this.count = count;
    this.writing = writing;
    if (objects && !writing) {
      serialised = ObjectMessage.write(gatherObjects());
    }
  }

  /** Returns data to send. The offset counts the buffer's own elements. */
  public static Region toSend(@Nullable Object buffer, long offset, int count, Datatype type) {
    return toSendAt(buffer, offset, 0, count, type);
  }

  /** As {@link #toSend}, {@code displacement} bytes further on. */
  public static Region toSendAt(
      @Nullable Object buffer, long offset, long displacement, int count, Datatype type) {
    return new Region(buffer, offset, displacement, count, type, false);
  }

  /** Returns room to receive in. This thread's context class loader will resolve objects. */
  public static Region toReceive(@Nullable Object buffer, long offset, int count, Datatype type) {
    return toReceiveAt(buffer, offset, 0, count, type);
  }

  /** As {@link #toReceive}, {@code displacement} bytes further on. */
  public static Region toReceiveAt(
      @Nullable Object buffer, long offset, long displacement, int count, Datatype type) {
    return new Region(buffer, offset, displacement, count, type, true);
  }

  /** Returns the length of the message to send, or of the longest that can be received. */
  public long length() {
    if (objects) {
      return writing ? MAX_ARRAY : serialised.length;
    }
    return layout.size;
  }

  /** Returns the message's bytes where they lie, or null if they have to be packed or unpacked. */
  public @Nullable MemorySegment contiguous() {
    if (objects) {
      return writing ? null : MemorySegment.ofArray(serialised);
    }
    boolean plain = layout.dense && !swaps && !(buffer instanceof boolean[]);
    return plain ? memory.asSlice(origin + layout.first, layout.size) : null;
  }

  @Override
  public void pack(long position, byte[] into, int offset, int length) {
    if (objects) {
      System.arraycopy(serialised, (int) position, into, offset, length);
    } else {
      move(true, position, into, offset, length);
    }
  }

  @Override
  public void unpack(long position, byte[] from, int offset, int length) {
    if (objects) {
      int end = (int) position + length;
      if (end > serialised.length) {
        serialised = Arrays.copyOf(serialised, Math.clamp(2L * serialised.length, end, MAX_ARRAY));
      }
      System.arraycopy(from, offset, serialised, (int) position, length);
    } else {
      move(false, position, from, offset, length);
    }
  }

  private void move(boolean packing, long position, Object packed, int offset, int length) {
    Objects.checkFromIndexSize(position, length, layout.size);
    if (length > 0) {
      layout.move(
          new Mover(buffer, memory, swaps, packing, packed), origin, position, length, offset);
    }
  }

  /** Returns the whole message. Only for objects is the result the same array each time. */
  public byte[] toBytes() {
    if (objects) {
      return writing ? ObjectMessage.write(gatherObjects()) : serialised;
    }
    byte[] bytes = new byte[placement.arrayLength(layout.size, count)];
    pack(0, bytes, 0, bytes.length);
    return bytes;
  }

  /** Returns the whole message, in place if it lies so. */
  public MemorySegment packed() {
    MemorySegment bytes = contiguous();
    return bytes == null ? MemorySegment.ofArray(toBytes()) : bytes;
  }

  /** Puts away a whole message, and finishes. */
  public void fill(MemorySegment message) {
    long length = message.byteSize();
    if (length > length()) {
      throw truncated(length + " bytes", length());
    }
    MemorySegment place = objects ? null : contiguous();
    if (place != null) {
      place.copyFrom(message);
      return;
    }
    byte[] piece = new byte[(int) Math.min(length, PIECE)];
    for (long done = 0; done < length; done += PIECE) {
      int bytes = (int) Math.min(length - done, PIECE);
      MemorySegment.copy(message, JAVA_BYTE, done, piece, 0, bytes);
      unpack(done, piece, 0, bytes);
    }
    finish(length);
  }

  /** Ends a receive. It deserialises objects, which runs users' code, so no handler may call it. */
  public void finish(long messageBytes) {
    if (!objects || messageBytes == 0) {
      return;
    }
    byte[] message = serialised;
    serialised = NOTHING;
    List<@Nullable Object> found = ObjectMessage.read(message, (int) messageBytes, loader);
    if (found.size() > layout.size) {
      throw truncated(found.size() + " objects", layout.size);
    }
    for (Object object : found) {
      if (object != null && !buffer.getClass().componentType().isInstance(object)) {
        throw new MpiError(
            ErrorClass.TYPE,
            "received a %s, which does not fit the buffer, %s"
                .formatted(object.getClass().getTypeName(), Memory.describe(buffer)));
      }
    }
    move(false, 0, found.toArray(), 0, found.size());
  }

  private Object[] gatherObjects() {
    Object[] all = new Object[placement.arrayLength(layout.size, count)];
    move(true, 0, all, 0, all.length);
    return all;
  }

  private static MpiError truncated(String message, long room) {
    return new MpiError(
        ErrorClass.TRUNCATE, "a message of " + message + " does not fit a buffer for " + room);
  }
}
