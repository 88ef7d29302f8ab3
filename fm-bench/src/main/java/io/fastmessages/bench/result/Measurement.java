package io.fastmessages.bench.result;

import com.google.gson.annotations.SerializedName;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.Trial;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One contender in one case at one size: medians over its samples, on the NIC's own clock.
 *
 * @param handler the handler of Fast Messages; rivals have none
 * @param ns the time per message: the one-way latency, or the gap between messages of a stream
 * @param mbps the bandwidth of a stream in 10^6 bytes a second, both directions together
 * @param allocatedBytes the heap allocation of all ranks, per message
 * @param cacheLineNs the one-way time of a bare cache line around these samples
 * @param simulationCostNs the wall-clock time that simulating a message took
 * @param likePlacement whether the samples are from the same placement as the others of this case
 *     and size
 * @param samplesNs the time per message in each sample that counts
 * @param samplesDropped how many samples came from other placements
 */
public record Measurement(
    Contender contender,
    @SerializedName("case") Case kind,
    int bytes,
    @Nullable Reception handler,
    double ns,
    @Nullable Double messagesPerSecond,
    @Nullable Double mbps,
    @Nullable Double p50Ns,
    @Nullable Double p99Ns,
    @Nullable Double p999Ns,
    @Nullable Double allocatedBytes,
    @Nullable Double cacheLineNs,
    @Nullable Double simulationCostNs,
    boolean likePlacement,
    List<Double> samplesNs,
    int samplesDropped) {

  /** Sums up the samples from a placement, or all of them if none is from there. */
  public static Measurement of(Trial trial, List<Sample> all, Placement placement) {
    List<Sample> placed = placement.select(all);
    List<Sample> samples = placed.isEmpty() ? all : placed;
    double ns = Objects.requireNonNull(median(samples, Sample::ns));
    boolean stream = trial.kind().streams();
    return new Measurement(
        trial.contender(),
        trial.kind(),
        trial.bytes(),
        trial.contender().raw() ? trial.reception() : null,
        ns,
        stream ? 1e9 / ns : null,
        stream ? 1e3 * trial.bytes() / ns : null,
        median(samples, Sample::p50Ns),
        median(samples, Sample::p99Ns),
        median(samples, Sample::p999Ns),
        median(samples, Sample::allocatedBytes),
        median(samples, Sample::cacheLineAfterNs),
        median(samples, Sample::simulationCostNs),
        !placed.isEmpty(),
        samples.stream().map(Sample::ns).toList(),
        all.size() - samples.size());
  }

  private static @Nullable Double median(
      List<Sample> samples, Function<Sample, @Nullable Double> figure) {
    double[] sorted =
        samples.stream()
            .filter(sample -> figure.apply(sample) != null)
            .mapToDouble(sample -> Objects.requireNonNull(figure.apply(sample)))
            .sorted()
            .toArray();
    int count = sorted.length;
    return count == 0 ? null : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }

  boolean isFrom(Placement placement) {
    return cacheLineNs == null || placement.includes(cacheLineNs);
  }

  /** Returns half the distance from the fastest sample to the slowest, as a share of the median. */
  public double spread() {
    var range = samplesNs.stream().mapToDouble(Double::doubleValue).summaryStatistics();
    return (range.getMax() - range.getMin()) / 2 / ns;
  }
}
