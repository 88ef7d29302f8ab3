package io.fastmessages.bench.run;

import io.fastmessages.bench.result.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trial's samples, or why there are none. */
public record Outcome(List<Sample> samples, @Nullable String failure) {
  /** Starts an outcome's line, to tell it from anything else that a JVM prints. */
  public static final String PREFIX = "outcome ";
}
