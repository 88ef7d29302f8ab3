package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;

/** A published experiment that can be run again. */
public abstract class Study {
  private final String name;
  private final String title;

  Study(String name, String title) {
    this.name = name;
    this.title = title;
  }

  /** Returns the name that {@code fm study} knows it by. */
  public final String name() {
    return name;
  }

  /** Returns what it shows, in one line. */
  public final String title() {
    return title;
  }

  /** Returns whether it runs on any platform, rather than on the machines of its paper. */
  public boolean takesPlatform() {
    return false;
  }

  /**
   * Runs the experiment.
   *
   * @param platform gives the seed, and nothing else unless the study {@link #takesPlatform}
   * @param listener hears of each step as it starts
   */
  public abstract Findings run(Platform platform, Listener listener);
}
