package io.fastmessages.bench.study;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.result.Comparison;
import io.fastmessages.bench.result.Measurement;
import java.util.List;
import java.util.Objects;

/**
 * A machine's latency and bandwidth curves, and its published figures beside them.
 *
 * @param published the same comparisons that {@code fm bench} prints
 */
record Headlines(List<Measurement> latency, List<Measurement> oneWay, List<Comparison> published) {
  /** Where the latency curve is drawn: beyond it, a short message's time would not show. */
  private static final List<Integer> SHORT = List.of(16, 32, 64, 128, 256, 512, 1024);

  static Headlines of(Gauge gauge) {
    List<Measurement> latency = gauge.curve(Case.LATENCY, SHORT);
    List<Measurement> oneWay = gauge.curve(Case.ONE_WAY);
    return new Headlines(latency, oneWay, gauge.published(latency, oneWay));
  }

  /** Returns a row for each published figure, its name after {@code prefix}. */
  List<Row> rows(String prefix) {
    return published.stream().map(each -> Row.of(prefix + name(each), each, each.model())).toList();
  }

  private static String name(Comparison paper) {
    return paper.figure() + (paper.bytes() == null ? "" : ", " + paper.bytes() + " B");
  }

  double nHalfBytes() {
    return Objects.requireNonNull(Gauge.fit(oneWay).nHalfBytes());
  }

  /** Returns the published points that have a size and this unit. */
  Plot.Curve points(String unit) {
    return new Plot.Curve(
        "published",
        true,
        published.stream()
            .filter(each -> each.unit().equals(unit) && each.publishedUpTo() == null)
            .filter(each -> each.bytes() != null)
            .map(each -> new Plot.Point(Objects.requireNonNull(each.bytes()), each.published()))
            .toList());
  }
}
