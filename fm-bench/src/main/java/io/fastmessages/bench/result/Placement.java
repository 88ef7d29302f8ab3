package io.fastmessages.bench.result;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How far apart the two threads' cores are, told by the time that a bare cache line takes between
 * them. The system moves threads, and a hypervisor moves cores, at any moment and to several times
 * the distance, so only samples from one placement may be compared.
 */
public record Placement(double cacheLineNs) {
  /** How far a sample's cache-line times may lie from this one, as a factor either way. */
  private static final double TOLERANCE = 1.6;

  /** A placement counts if this share of a survey lies in it. Less may be a disturbance. */
  private static final double LEAST_SHARE = 0.04;

  private static final Duration PATIENCE = Duration.ofMillis(400);

  /** Stands for no wish: it is never sought. */
  public static final Placement ANY = new Placement(0);

  /** Returns the placements that a survey's cache-line times show, nearest first: at least one. */
  public static List<Placement> among(List<Double> timesNs) {
    List<Placement> found = new ArrayList<>();
    List<Double> left = new ArrayList<>(timesNs);
    Collections.sort(left);
    while (!left.isEmpty()) {
      List<Double> crowd =
          left.stream()
              .map(ns -> left.stream().filter(new Placement(ns)::includes).toList())
              .max(Comparator.comparingInt(List::size))
              .orElseThrow();
      if (!found.isEmpty() && crowd.size() < LEAST_SHARE * timesNs.size()) {
        break;
      }
      var placement = new Placement(crowd.get(crowd.size() / 2));
      found.add(placement);
      // The tails of a placement are not placements of their own.
      double reach = 2;
      left.removeIf(
          ns -> ns <= placement.cacheLineNs * reach && ns >= placement.cacheLineNs / reach);
    }
    found.sort(Comparator.comparingDouble(Placement::cacheLineNs));
    return found;
  }

  /** Returns how long one trial may spend in search of this placement, over all its samples. */
  public Duration patience() {
    return equals(ANY) ? Duration.ZERO : PATIENCE;
  }

  /** Returns the placement that most trials have samples from; of those, the one with most. */
  public static Placement commonest(Collection<List<Sample>> trials) {
    record Tally(Placement placement, long trials, long samples) {}
    return candidates(
            trials.stream()
                .flatMap(List::stream)
                .map(Sample::cacheLineAfterNs)
                .filter(Objects::nonNull)
                .sorted())
        .map(
            each ->
                new Tally(
                    each,
                    each.metBy(trials),
                    trials.stream().flatMap(List::stream).filter(each::holds).count()))
        .max(Comparator.comparingLong(Tally::trials).thenComparingLong(Tally::samples))
        .map(Tally::placement)
        .orElse(ANY);
  }

  /** Returns the placements worth trying: one for each whole nanosecond, however many the times. */
  static Stream<Placement> candidates(Stream<Double> timesNs) {
    Map<Long, Placement> byNs = new LinkedHashMap<>();
    timesNs.forEachOrdered(ns -> byNs.putIfAbsent(Math.round(ns), new Placement(ns)));
    return byNs.values().stream();
  }

  /**
   * Returns the samples that began and ended here. Those without a cache-line time belong to every
   * placement.
   */
  public List<Sample> select(List<Sample> samples) {
    return samples.stream().filter(this::holds).toList();
  }

  /** Returns how many of the trials have a sample from here. */
  public long metBy(Collection<List<Sample>> trials) {
    return trials.stream().filter(each -> each.stream().anyMatch(this::holds)).count();
  }

  private boolean holds(Sample sample) {
    Double before = sample.cacheLineBeforeNs();
    Double after = sample.cacheLineAfterNs();
    return before == null || after == null || (includes(before) && includes(after));
  }

  /** Returns whether a cache line that takes this long is placed so. */
  public boolean includes(double ns) {
    return ns >= leastNs() && ns <= mostNs();
  }

  /** Returns the shortest cache-line time that counts as this placement. */
  public double leastNs() {
    return cacheLineNs / TOLERANCE;
  }

  /** Returns the longest. */
  public double mostNs() {
    return cacheLineNs * TOLERANCE;
  }
}
