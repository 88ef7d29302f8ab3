package io.fastmessages;

import io.fastmessages.concurrent.LockedEndpoint;

/** Lets many threads use one endpoint. Programs that do not ask for it pay nothing. */
public final class ThreadSafeEndpoint {
  private ThreadSafeEndpoint() {}

  /**
   * Returns a view that any thread may call, and gives up the calling thread's ownership. From then
   * on use only the view, and only one view of an endpoint.
   *
   * <p>Calls take turns. Handlers, and the conditions of {@code extractUntil}, run one at a time on
   * whichever thread is extracting. A thread in {@code extractUntil} lets the others in. A send
   * that waits for credit does not, nor does an open message, which the thread that began it must
   * end.
   */
  public static Endpoint of(Endpoint endpoint) {
    return isView(endpoint) ? endpoint : new LockedEndpoint(endpoint);
  }

  /** Returns whether an endpoint is such a view. */
  public static boolean isView(Endpoint endpoint) {
    return endpoint instanceof LockedEndpoint;
  }
}
