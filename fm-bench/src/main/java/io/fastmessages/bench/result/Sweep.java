package io.fastmessages.bench.result;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run for each of several values of a key. All are on one NIC, and so on one clock.
 *
 * @param runs those of the values at which anything could be measured
 * @param failures the trials that failed at any value, each with its cause; null if none did
 */
public record Sweep(
    int format,
    @SerializedName("sweep") String key,
    List<Step> runs,
    @Nullable List<String> failures) {
  /** The run at one value. */
  public record Step(String value, Report run) {}

  /** Returns the runs as indented JSON. */
  public String toJson() {
    return Json.indented(this);
  }
}
