package io.fastmessages.bench.report;

import io.fastmessages.bench.page.Plot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Curves drawn in characters, over a logarithmic axis, as a rule of message sizes. */
final class Chart {
  /** A mark for each curve in turn. */
  private static final String MARKS = "*o+x#%@&=~";

  private static final int COLUMNS = 67;
  private static final int ROWS = 12;
  private static final int MARGIN = 9;

  record Point(double at, double value) {}

  private record Series(String name, char mark, boolean joined, List<Point> points) {}

  private final List<Series> series = new ArrayList<>();
  private final IntFunction<String> tickLabel;

  /** Starts a chart whose axis names each power of two in this way. */
  Chart(IntFunction<String> tickLabel) {
    this.tickLabel = tickLabel;
  }

  /** Returns a plot in characters, or nothing if it has fewer than three sizes to show. */
  static String of(Plot plot) {
    var chart = new Chart(plot.axis() == Plot.Axis.BYTES ? Units::size : String::valueOf);
    List<Point> halves = new ArrayList<>();
    int marks = 0;
    for (Plot.Curve curve : plot.curves()) {
      chart.add(
          curve.name(),
          curve.published() ? 'P' : MARKS.charAt(marks++),
          !curve.published(),
          curve.points().stream().map(each -> new Point(each.at(), each.value())).toList());
      if (curve.half() != null && !curve.published()) {
        halves.add(new Point(curve.half().at(), curve.half().value()));
      }
    }
    chart.add("n½", 'H', false, halves);
    return chart.draw(plot.title());
  }

  /** Adds points by rising size. Later ones cover earlier ones, and size 0 has no place. */
  void add(String name, char mark, boolean joined, List<Point> points) {
    List<Point> shown = points.stream().filter(point -> point.at() >= 1).toList();
    if (!shown.isEmpty()) {
      series.add(new Series(name, mark, joined, shown));
    }
  }

  /** Returns the chart, or nothing if it has fewer than three sizes to show. */
  String draw(String title) {
    List<Point> all = series.stream().flatMap(each -> each.points().stream()).toList();
    if (series.stream().noneMatch(each -> each.joined() && each.points().size() >= 3)) {
      return "";
    }
    var sizes = all.stream().mapToDouble(Point::at).summaryStatistics();
    var scale =
        new Scale(
            sizes.getMin(),
            sizes.getMax(),
            all.stream().mapToDouble(Point::value).max().orElseThrow());
    char[][] grid = new char[ROWS + 1][COLUMNS];
    Arrays.stream(grid).forEach(row -> Arrays.fill(row, ' '));
    series.stream().filter(Series::joined).forEach(each -> join(grid, scale, each.points()));
    var text = new StringBuilder("\n").append(title);
    for (Series each : series) {
      for (Point point : each.points()) {
        grid[scale.row(point.value())][scale.column(point.at())] = each.mark();
      }
      text.append("   ").append(each.mark()).append(' ').append(each.name());
    }
    text.append('\n');
    for (int row = ROWS; row >= 0; row--) {
      String label = row % 3 == 0 ? Units.number(scale.top() * row / ROWS) + " ┤" : "│";
      String line = " ".repeat(Math.max(0, MARGIN + 1 - label.length())) + label;
      text.append((line + new String(grid[row])).stripTrailing()).append('\n');
    }
    return text.append(sizeAxis(scale)).toString();
  }

  private static void join(char[][] grid, Scale scale, List<Point> points) {
    for (int i = 1; i < points.size(); i++) {
      Point from = points.get(i - 1);
      Point to = points.get(i);
      int first = scale.column(from.at());
      int last = scale.column(to.at());
      for (int column = first + 1; column < last; column++) {
        double share = (double) (column - first) / (last - first);
        grid[scale.row(from.value() + share * (to.value() - from.value()))][column] = '·';
      }
    }
  }

  private String sizeAxis(Scale scale) {
    var axis = new StringBuilder(" ".repeat(MARGIN) + "└" + "─".repeat(COLUMNS));
    var labels = new StringBuilder();
    for (int bytes = 1; bytes <= scale.largest(); bytes *= 2) {
      if (bytes >= scale.smallest()) {
        String label = tickLabel.apply(bytes);
        int tick = MARGIN + 1 + scale.column(bytes);
        int gap = tick - label.length() / 2 - labels.length();
        if (gap >= 4) {
          axis.setCharAt(tick, '┬');
          labels.repeat(' ', gap).append(label);
        }
      }
    }
    return axis + "\n" + labels + "\n";
  }

  private record Scale(double smallest, double largest, double top) {
    int column(double bytes) {
      double share = Math.log(bytes / smallest) / Math.log(largest / smallest);
      return (int) Math.round(share * (COLUMNS - 1));
    }

    int row(double value) {
      return Math.clamp(Math.round(value / top * ROWS), 0, ROWS);
    }
  }
}
