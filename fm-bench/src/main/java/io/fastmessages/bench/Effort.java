package io.fastmessages.bench;

/** How long each trial runs: JMH's iterations of warm-up and of measurement, and their length. */
public record Effort(int warmups, int iterations, int iterationMs) {
  /** Returns what suits the platform. Modelled time is exact, so one experiment is enough. */
  public static Effort on(Platform platform, boolean quick) {
    if (platform.simulated()) {
      return new Effort(0, 1, 1);
    }
    if (platform.networked()) {
      return quick ? new Effort(8, 5, 50) : new Effort(24, 10, 50);
    }
    return quick ? new Effort(12, 5, 50) : new Effort(18, 10, 50);
  }
}
