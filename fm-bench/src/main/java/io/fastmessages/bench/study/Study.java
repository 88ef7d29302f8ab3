package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;

/** A published experiment that can be run again. */
public interface Study {
  /** Returns the name that {@code fm study} knows it by. */
  String name();

  /** Returns what it shows, in one line. */
  String title();

  /** Returns whether it runs on any platform, rather than on the machines of its paper. */
  default boolean takesPlatform() {
    return false;
  }

  /**
   * Runs the experiment.
   *
   * @param platform gives the seed, and nothing else unless the study {@link #takesPlatform}
   * @param listener hears of each step as it starts
   */
  Findings run(Platform platform, Listener listener);
}
