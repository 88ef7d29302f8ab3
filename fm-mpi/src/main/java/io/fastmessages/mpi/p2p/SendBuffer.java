package io.fastmessages.mpi.p2p;

import io.fastmessages.layers.match.Transfer;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import org.jspecify.annotations.Nullable;

/**
 * The account of buffered sends. The attached buffer only sets their limit: the copies live on the
 * heap, so it never fragments.
 */
public final class SendBuffer {
  /** What a message takes of the attached buffer besides its data. */
  public static final int OVERHEAD = 0;

  private final Session session;
  private @Nullable Object attached;
  private long capacity;
  private long used;
  private int messages;

  private SendBuffer(Session session) {
    this.session = session;
  }

  /** Returns a session's account. */
  public static SendBuffer of(Session session) {
    return session.part(SendBuffer.class, SendBuffer::new);
  }

  /** Allows buffered sends of that many bytes to be under way. */
  public void attach(Object buffer, long bytes) {
    session.enter();
    try {
      if (attached != null) {
        throw error("a buffer of " + capacity + " bytes is attached already; detach it first");
      }
      if (bytes < 0) {
        throw error("a buffer cannot have " + bytes + " bytes");
      }
      attached = buffer;
      capacity = bytes;
    } finally {
      session.leave();
    }
  }

  /** Waits until the buffered sends have left, and returns the buffer, or null if there is none. */
  public @Nullable Object detach() {
    session.enter();
    try {
      session.await(() -> messages == 0, () -> messages + " buffered sends to be received");
      Object buffer = attached;
      attached = null;
      capacity = 0;
      return buffer;
    } finally {
      session.leave();
    }
  }

  /** Throws unless a message of that length fits. */
  void checkRoom(long bytes) {
    if (bytes > capacity - used) {
      session.matcher().progress();
    }
    if (bytes > capacity - used) {
      throw error(
          attached == null
              ? "a buffered send of " + bytes + " bytes needs an attached buffer, and there is none"
              : "a buffered send of %d bytes does not fit: %d of the attached %d bytes are free"
                  .formatted(bytes, capacity - used, capacity));
    }
  }

  /** Counts a send's bytes until it is done. */
  void hold(Transfer send, long bytes) {
    used += bytes;
    messages++;
    send.onDone(
        _ -> {
          used -= bytes;
          messages--;
        });
  }

  private static MpiError error(String text) {
    return new MpiError(ErrorClass.BUFFER, text);
  }
}
