package io.fastmessages.bench.study;

import java.util.List;
import java.util.Locale;

/** The studies that {@code fm study} offers. */
public final class Studies {
  private Studies() {}

  /** Returns every study, in the order in which they are run. */
  public static List<Study> all() {
    return List.of(
        new Fm1Study(),
        new Fm2Study(),
        new GmStudy(),
        new DesignStudy(),
        new LogpStudy(),
        new LayeringStudy(),
        new ViaStudy(),
        new BclStudy(),
        new UNetStudy(),
        new ArchitecturesStudy(),
        new PutGetStudy(),
        new AmStudy(),
        new MulticastStudy(20),
        new HeterogeneousStudy(10),
        new BurstStudy());
  }

  /**
   * Returns the study of this name.
   *
   * @throws IllegalArgumentException listing the names, if there is none
   */
  public static Study named(String name) {
    for (Study study : all()) {
      if (study.name().equals(name.strip().toLowerCase(Locale.ROOT))) {
        return study;
      }
    }
    throw new IllegalArgumentException(
        "there is no study '%s'; choose one of %s"
            .formatted(name, String.join(", ", all().stream().map(Study::name).toList())));
  }
}
