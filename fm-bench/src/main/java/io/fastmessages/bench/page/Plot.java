package io.fastmessages.bench.page;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.result.Fit;
import io.fastmessages.bench.result.Measurement;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A report's figure: curves over a logarithmic axis whose ticks are the powers of two.
 *
 * @param title names the value and its unit, and the axis unless that is bytes
 * @param curves at most ten of the model; a terminal draws them if one has three points or more
 */
public record Plot(String title, Axis axis, List<Curve> curves) {
  /** What runs from left to right. */
  public enum Axis {
    /** A size in bytes. */
    BYTES,
    /** A plain number, such as nodes or MHz. */
    COUNT
  }

  /**
   * A value at a place on the axis. Places below 1 are not drawn.
   *
   * @param low with {@code high}, the range of the samples or a published range
   */
  public record Point(double at, double value, double low, double high) {
    /** A value with no range. */
    public Point(double at, double value) {
      this(at, value, value, value);
    }
  }

  /**
   * Points from left to right.
   *
   * @param published whether these are a paper's points, which are marked but not joined
   * @param half where a bandwidth reaches half of r∞: at n½
   * @param peak a published peak, which belongs to no one size
   */
  public record Curve(
      String name,
      boolean published,
      List<Point> points,
      @Nullable Point half,
      @Nullable Double peak) {
    /** Points alone. */
    public Curve(String name, boolean published, List<Point> points) {
      this(name, published, points, null, null);
    }

    /** A curve of the model. */
    public Curve(String name, List<Point> points) {
      this(name, false, points);
    }

    /** Returns a curve of independent simulations, which run side by side. */
    public static Curve of(String name, List<Integer> places, IntToDoubleFunction value) {
      return new Curve(
          name, places.parallelStream().map(at -> new Point(at, value.applyAsDouble(at))).toList());
    }

    /** Returns the bandwidth in MB/s of measured streams, or the latency in µs of ping-pongs. */
    public static Curve of(String name, List<Measurement> measured) {
      return of(name, measured, 1e3);
    }

    /** As {@link #of(String, List)}, with times in units of so many nanoseconds. */
    public static Curve of(String name, List<Measurement> measured, double unitNs) {
      boolean oneWay = measured.stream().allMatch(each -> each.kind() == Case.ONE_WAY);
      return new Curve(
          name,
          false,
          measured.stream().map(each -> point(each, unitNs)).toList(),
          oneWay ? Fit.of(measured).map(Curve::half).orElse(null) : null,
          null);
    }

    /** Returns the value at the right-hand end. */
    public double lastValue() {
      return points.getLast().value();
    }

    /** Returns the curve's first points, with the n½ of the whole. */
    public Curve first(int count) {
      return new Curve(name, published, points.subList(0, count), half, peak);
    }

    private static @Nullable Point half(Fit fit) {
      return fit.nHalfBytes() == null ? null : new Point(fit.nHalfBytes(), fit.rInfinityMbps() / 2);
    }

    private static Point point(Measurement result, double unitNs) {
      DoubleUnaryOperator value =
          ns -> result.kind().streams() ? 1e3 * result.bytes() / ns : ns / unitNs;
      var range = result.samplesNs().stream().mapToDouble(value::applyAsDouble).summaryStatistics();
      return new Point(
          result.bytes(), value.applyAsDouble(result.ns()), range.getMin(), range.getMax());
    }
  }
}
