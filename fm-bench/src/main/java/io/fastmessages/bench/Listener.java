package io.fastmessages.bench;

/** Hears of each step of a long run as it starts. */
@FunctionalInterface
public interface Listener {
  /** Says that {@code done} of {@code total} steps are over, and names the next. */
  void starting(int done, int total, String step);
}
