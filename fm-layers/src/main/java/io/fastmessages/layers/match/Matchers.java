package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.layers.sharing.Instances;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds an endpoint's matcher, which the endpoint's handlers keep alive. */
final class Matchers {
  private static final Instances<Endpoint, Matcher> BY_ENDPOINT = new Instances<>();
  private static final AtomicInteger MADE = new AtomicInteger();

  private Matchers() {}

  static Matcher of(Endpoint endpoint, Function<Endpoint, Matcher> maker) {
    Matcher matcher = find(endpoint);
    if (matcher == null) {
      matcher = BY_ENDPOINT.of(endpoint, maker);
      MADE.incrementAndGet();
    }
    return matcher;
  }

  static @Nullable Matcher find(Endpoint endpoint) {
    return BY_ENDPOINT.find(endpoint);
  }

  /** Counts the matchers made, so that a {@link Bystander} knows when to look for one again. */
  static int made() {
    return MADE.get();
  }
}
