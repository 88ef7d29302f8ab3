package io.fastmessages.bench.study;

import io.fastmessages.bench.result.Comparison;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A figure of the model, beside the published one if there is one.
 *
 * @param figure what is measured, unique within its study
 * @param published the published figure, or the low end of a published range
 * @param publishedUpTo the high end of a published range, or an upper bound if it stands alone
 */
public record Row(
    String figure,
    @Nullable Double published,
    @Nullable Double publishedUpTo,
    double model,
    String unit,
    Use use) {

  /** How the model came by a figure. */
  public enum Use {
    /** Parameters were chosen to meet it. */
    FITTED,
    /** It came out with nothing adjusted. */
    PREDICTED,
    /** It is no figure of the model, but was read from the wall clock on a real NIC. */
    MEASURED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Returns a prediction with no published figure beside it. */
  public static Row predicted(String figure, double model, String unit) {
    return new Row(figure, null, null, model, unit, Use.PREDICTED);
  }

  /** Returns a figure that parameters were chosen to meet. */
  public static Row fitted(String figure, double published, double model, String unit) {
    return new Row(figure, published, null, model, unit, Use.FITTED);
  }

  /** Returns a figure beside one that {@code fm bench} knows its machine to be fitted to. */
  static Row of(String figure, Comparison paper, double model) {
    return new Row(
        figure, paper.published(), paper.publishedUpTo(), model, paper.unit(), Use.FITTED);
  }

  /** Returns this row beside a published figure. */
  public Row beside(double value) {
    return new Row(figure, value, null, model, unit, use);
  }

  /** Returns this row beside a published upper bound. */
  public Row besideAtMost(double bound) {
    return new Row(figure, null, bound, model, unit, use);
  }
}
