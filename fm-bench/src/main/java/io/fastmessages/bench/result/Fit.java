package io.fastmessages.bench.result;

import io.fastmessages.bench.Contender;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hockney's two figures for one-way streaming, read off the measured curve, and how well his model
 * fits it: a message of n bytes takes {@code (n + n½) / r∞}.
 *
 * @param rInfinityMbps r∞, the highest bandwidth measured, in 10^6 bytes a second
 * @param nHalfBytes n½, where the curve reaches half of r∞; null if it starts above that
 * @param levelled whether the sizes go far enough beyond n½ for the curve to have stopped rising
 * @param rmsError the root mean square of the model's relative errors in time, given n½
 * @param worstError the largest of those errors
 */
public record Fit(
    Contender contender,
    double rInfinityMbps,
    @Nullable Double nHalfBytes,
    boolean levelled,
    @Nullable Double rmsError,
    @Nullable Double worstError) {
  /** At this multiple of n½ the model is within 3% of r∞. */
  private static final int LEVEL = 32;

  /** Fits a curve of at least three sizes, given by rising size. */
  public static Optional<Fit> of(List<Measurement> curve) {
    if (curve.size() < 3) {
      return Optional.empty();
    }
    Measurement peak =
        curve.stream()
            .max(Comparator.comparingDouble(point -> point.bytes() / point.ns()))
            .orElseThrow();
    double nsPerByte = peak.ns() / peak.bytes();
    Double nHalf = sizeReaching(curve, 2 * nsPerByte);
    // Where n½ is unknown, it lies below the first size.
    boolean levelled =
        curve.getLast().bytes() >= LEVEL * (nHalf == null ? curve.getFirst().bytes() : nHalf);
    if (nHalf == null) {
      return Optional.of(new Fit(peak.contender(), 1e3 / nsPerByte, null, levelled, null, null));
    }
    var squaredErrors =
        curve.stream()
            .mapToDouble(point -> (point.bytes() + nHalf) * nsPerByte / point.ns() - 1)
            .map(error -> error * error)
            .summaryStatistics();
    return Optional.of(
        new Fit(
            peak.contender(),
            1e3 / nsPerByte,
            nHalf,
            levelled,
            Math.sqrt(squaredErrors.getAverage()),
            Math.sqrt(squaredErrors.getMax())));
  }

  /** Finds where the curve first gets down to a time per byte, taking time as linear in between. */
  private static @Nullable Double sizeReaching(List<Measurement> curve, double nsPerByte) {
    for (int i = 1; i < curve.size(); i++) {
      Measurement below = curve.get(i - 1);
      Measurement above = curve.get(i);
      double excessBelow = below.ns() - nsPerByte * below.bytes();
      double excessAbove = above.ns() - nsPerByte * above.bytes();
      if (excessBelow > 0 && excessAbove <= 0) {
        double share = excessBelow / (excessBelow - excessAbove);
        return below.bytes() + share * (above.bytes() - below.bytes());
      }
    }
    return null;
  }
}
