package io.fastmessages.endpoint;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Off-heap buffers that wait to be used again, as fresh memory costs ten times as much as filling
 * it. A few are kept for good. The rest are held weakly: only a garbage collection would free them
 * anyway, and until then they serve.
 */
final class Spares<T> {
  private static final long KEPT_BYTES = 16 << 20;

  private final ToLongFunction<T> bytesOf;
  private final ArrayDeque<T> kept = new ArrayDeque<>(0);
  private long keptBytes;
  private @Nullable WeakReference<ArrayDeque<T>> surplus;

  Spares(ToLongFunction<T> bytesOf) {
    this.bytesOf = bytesOf;
  }

  private @Nullable ArrayDeque<T> surplus() {
    return surplus == null ? null : surplus.get();
  }

  /** Returns a buffer, one held weakly if there is any, or null if none is left. */
  @Nullable T take() {
    ArrayDeque<T> weak = surplus();
    if (weak != null && !weak.isEmpty()) {
      return weak.removeLast();
    }
    T spare = kept.pollLast();
    if (spare != null) {
      keptBytes -= bytesOf.applyAsLong(spare);
    }
    return spare;
  }

  void giveBack(T spare) {
    long bytes = bytesOf.applyAsLong(spare);
    if (keptBytes + bytes <= KEPT_BYTES) {
      keptBytes += bytes;
      kept.addLast(spare);
      return;
    }
    ArrayDeque<T> weak = surplus();
    if (weak == null) {
      weak = new ArrayDeque<>();
      surplus = new WeakReference<>(weak);
    }
    weak.addLast(spare);
  }

  void clear() {
    kept.clear();
    keptBytes = 0;
    surplus = null;
  }
}
