package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Region;
import io.fastmessages.mpi.type.Views;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call's buffer into what the matcher takes. A session has one, so that binding allocates
 * nothing, and its fields hold only until the next wait or binding.
 */
final class Binding {
  private static final byte[] NOTHING = {};

  private final Views views = new Views();

  long offset;
  long length;

  static Binding of(Session session) {
    return session.part(Binding.class, _ -> new Binding());
  }

  /** Checks the arguments, sets the fields, and returns an array, a segment or a {@link Region}. */
  Object bind(@Nullable Object buffer, int start, int count, Datatype type, boolean writing) {
    long position = type.locate(buffer, start, count, writing);
    if (position < 0 && (count > 0 || type.isObject())) {
      Region region =
          writing
              ? Region.toReceive(buffer, start, count, type)
              : Region.toSend(buffer, start, count, type);
      offset = 0;
      length = region.length();
      return region;
    }
    length = type.length(count);
    if (buffer == null || length == 0) {
      offset = 0;
      return NOTHING;
    }
    offset = position;
    return buffer.getClass().isArray() ? buffer : views.of(buffer);
  }

  static @Nullable Region regionOf(Object bound) {
    return bound instanceof Region region ? region : null;
  }
}
