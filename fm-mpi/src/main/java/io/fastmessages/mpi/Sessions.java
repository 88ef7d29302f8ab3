package io.fastmessages.mpi;

import io.fastmessages.Endpoint;
import io.fastmessages.FastMessages;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the session of the calling thread's rank, among those of all ranks in this JVM. */
final class Sessions {
  private static final Map<Endpoint, WeakReference<Session>> BY_ENDPOINT =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final ThreadLocal<@Nullable Session> LAST_USED = new ThreadLocal<>();

  private Sessions() {}

  static void add(Session session) {
    BY_ENDPOINT.put(session.endpoint(), new WeakReference<>(session));
    LAST_USED.set(session);
  }

  /** Returns the rank's session, finished or not, or null before init. */
  static @Nullable Session find() {
    Session last = LAST_USED.get();
    if (last != null && !last.isFinished()) {
      return last;
    }
    WeakReference<Session> known = BY_ENDPOINT.get(FastMessages.join());
    return known == null ? null : known.get();
  }

  static Session current() {
    Session last = LAST_USED.get();
    return last != null && !last.isFinished() ? last : lookUp();
  }

  private static Session lookUp() {
    Session session = find();
    if (session == null) {
      throw new MpiError(ErrorClass.OTHER, "MPI has not been initialised: call Init first");
    }
    session.lock().checkOpen();
    LAST_USED.set(session);
    return session;
  }
}
