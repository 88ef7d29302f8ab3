package io.fastmessages.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.bench.result.Report;
import java.io.IOException;
import java.io.InputStream;

/** Saved runs for the tests of reports. */
public final class SavedRuns {
  private SavedRuns() {}

  /** Returns the JSON of a simulated run, as a user saved it in format 1. */
  public static String stored() throws IOException {
    return stored("simulated.json");
  }

  /** Returns a file that a release wrote in format 1. These files never change. */
  public static String stored(String name) throws IOException {
    try (InputStream in = SavedRuns.class.getResourceAsStream("/format-1/" + name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  /** Returns a wall-clock run with one latency, whose samples lie {@code noiseNs} either side. */
  public static Report wall(int ns, int noiseNs, int cacheLineNs) {
    return Report.fromJson(
        """
        {"format": 1, "date": "2027-01-01T00:00:00Z", "nic": "threads", "clock": "wall", "set": [],
         "environment": {"jvm": "j", "os": "o", "cpu": "c", "cores": 2}, "rounds": 1, "effort": {},
         "results": [{"contender": "fm", "case": "latency", "bytes": 16, "ns": %s,
           "samples_ns": [%s, %s], "cache_line_ns": %s, "like_placement": true}],
         "fits": [], "published": []}
        """
            .formatted(ns, ns - noiseNs, ns + noiseNs, cacheLineNs));
  }
}
