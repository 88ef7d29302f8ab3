package io.fastmessages.bench.result;

import com.google.gson.annotations.SerializedName;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one run found, and what it ran on.
 *
 * @param clock {@code modelled} or {@code wall}: what the times in the results were read from
 * @param machine the simulated machine's name; null on a real NIC, like the seed
 * @param topology the simulated topology; null if it is the default
 * @param placement the placement that was sought; null on the simulator
 * @param notes what a reader should know, such as a rival that was skipped; null if nothing
 * @param failures the trials that failed, each with its cause; null if none did
 */
public record Report(
    int format,
    String date,
    Platform.Nic nic,
    String clock,
    @Nullable String machine,
    @Nullable String topology,
    @SerializedName("set") List<String> overrides,
    @Nullable Long seed,
    Environment environment,
    int rounds,
    Effort effort,
    @Nullable Distance placement,
    @Nullable List<String> notes,
    @Nullable List<String> failures,
    List<Measurement> results,
    List<Fit> fits,
    List<Comparison> published) {
  /** The version of the JSON and CSV forms. Adding a field does not change it. */
  public static final int FORMAT = 1;

  /** Returns the report of a run that has just ended on this computer. */
  public static Report of(
      Plan plan, List<Measurement> results, List<String> notes, List<String> failures) {
    Platform platform = plan.platform();
    List<Measurement> placed = placed(results);
    List<Fit> fits =
        plan.contenders().stream()
            .flatMap(contender -> Fit.of(curve(placed, contender, Case.ONE_WAY)).stream())
            .toList();
    return new Report(
        FORMAT,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        platform.nic(),
        platform.simulated() ? "modelled" : "wall",
        platform.simulated() ? platform.loadMachine().name() : null,
        platform.chosenTopology(),
        platform.overrides(),
        platform.simulated() ? platform.seed() : null,
        Environment.current(),
        plan.rounds(),
        plan.effort(),
        platform.simulated() ? null : plan.placement(),
        notes.isEmpty() ? null : List.copyOf(notes),
        failures.isEmpty() ? null : List.copyOf(failures),
        results,
        fits,
        Publication.compare(platform, plan.reception(), results, fits));
  }

  private static List<Measurement> placed(List<Measurement> results) {
    List<Measurement> sound = results.stream().filter(Measurement::likePlacement).toList();
    record Tally(Placement placement, long results) {}
    Placement commonest =
        Placement.candidates(
                sound.stream().map(result -> Objects.requireNonNullElse(result.cacheLineNs(), 0.0)))
            .map(
                each ->
                    new Tally(each, sound.stream().filter(result -> result.isFrom(each)).count()))
            .max(Comparator.comparingLong(Tally::results))
            .map(Tally::placement)
            .orElse(Placement.ANY);
    return sound.stream().filter(result -> result.isFrom(commonest)).toList();
  }

  /** Returns the results from the placement that most are from: those that one curve may join. */
  public List<Measurement> placed() {
    return placed(results);
  }

  static List<Measurement> curve(List<Measurement> results, Contender contender, Case kind) {
    return results.stream()
        .filter(result -> result.contender() == contender && result.kind() == kind)
        .toList();
  }

  /** Returns one contender's results in one case, by rising size. */
  public List<Measurement> curve(Contender contender, Case kind) {
    return curve(results, contender, kind);
  }

  /** Returns the contenders that were measured. */
  public List<Contender> contenders() {
    return results.stream().map(Measurement::contender).distinct().sorted().toList();
  }

  /** Returns the report as indented JSON. */
  public String toJson() {
    return Json.indented(this);
  }

  /**
   * Reads what {@link #toJson} wrote.
   *
   * @throws IllegalArgumentException if the text is not a report in a format that this release has
   */
  public static Report fromJson(String text) {
    return StoredReport.parse(text);
  }

  /**
   * Reads a file of what {@link #toJson} wrote.
   *
   * @throws IllegalArgumentException naming the file and what is wrong with it
   */
  public static Report read(Path file) {
    return StoredReport.read(file);
  }
}
