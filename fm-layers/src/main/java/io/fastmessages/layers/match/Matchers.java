package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds an endpoint's matcher, which the endpoint's handlers keep alive. */
final class Matchers {
  private static final Map<Endpoint, WeakReference<Matcher>> BY_ENDPOINT =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final AtomicInteger MADE = new AtomicInteger();

  private Matchers() {}

  static void add(Matcher matcher) {
    BY_ENDPOINT.put(matcher.endpoint(), new WeakReference<>(matcher));
    MADE.incrementAndGet();
  }

  static @Nullable Matcher find(Endpoint endpoint) {
    WeakReference<Matcher> known = BY_ENDPOINT.get(endpoint);
    return known == null ? null : known.get();
  }

  /** Counts the matchers made, so that a {@link Bystander} knows when to look for one again. */
  static int made() {
    return MADE.get();
  }
}
