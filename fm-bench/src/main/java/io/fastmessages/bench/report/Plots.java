package io.fastmessages.bench.report;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.bench.page.Plot.Point;
import io.fastmessages.bench.result.Comparison;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The charts of one or more runs that share a clock. */
final class Plots {
  /** A run, and what tells it from the others; the label is empty if there are none. */
  record Run(String label, Report report, List<Measurement> placed) {
    Run(String label, Report report) {
      this(label, report, report.placed());
    }

    String name(Contender contender) {
      if (label.isEmpty()) {
        return contender.toString();
      }
      return report.contenders().size() == 1 ? label : label + " " + contender;
    }
  }

  private Plots() {}

  /** Returns a chart for each case that has something to draw. */
  static List<Plot> all(List<Run> runs) {
    return Stream.of(Case.values())
        .map(kind -> of(runs, kind))
        .filter(
            plot ->
                plot.curves().stream()
                    .flatMap(curve -> curve.points().stream())
                    .anyMatch(point -> point.at() >= 1))
        .toList();
  }

  static Plot of(List<Run> runs, Case kind) {
    Report first = runs.getFirst().report();
    List<Plot.Curve> curves = new ArrayList<>();
    List<Plot.Curve> published = new ArrayList<>();
    for (Run run : runs) {
      if (!run.report().clock().equals(first.clock())) {
        throw new IllegalStateException("a chart cannot mix modelled and wall-clock time");
      }

      for (Contender contender : run.report().contenders()) {
        List<Measurement> curve =
            run.placed().stream()
                .filter(result -> result.contender() == contender && result.kind() == kind)
                .sorted(Comparator.comparingInt(Measurement::bytes))
                .toList();
        if (!curve.isEmpty()) {
          curves.add(Plot.Curve.of(run.name(contender), curve, unitNs(first)));
        }
      }
      Plot.Curve paper = published(run, kind);
      if (!paper.points().isEmpty() || paper.half() != null || paper.peak() != null) {
        published.add(paper);
      }
    }
    curves.addAll(published);
    String name = kind == Case.ONE_WAY ? "One-way bandwidth" : name(kind);
    String clock = Setup.simulated(first) ? " (modelled)" : " (wall clock)";
    return new Plot(name + ", " + unit(first, kind) + clock, Plot.Axis.BYTES, curves);
  }

  private static Plot.Curve published(Run run, Case kind) {
    List<Point> points = new ArrayList<>();
    Point half = null;
    Double peak = null;
    String use = "";
    for (Comparison paper : run.report().published()) {
      if (caseOf(paper) != kind) {
        continue;
      }
      use = " (" + paper.use() + ")";
      double low = paper.published();
      double high = Objects.requireNonNullElse(paper.publishedUpTo(), low);
      if (paper.bytes() != null) {
        points.add(new Point(paper.bytes(), (low + high) / 2, low, high));
      } else if (paper.unit().equals("MB/s")) {
        peak = low;
      } else if (!run.report().fits().isEmpty()) {
        half = new Point(low, run.report().fits().getFirst().rInfinityMbps() / 2);
      }
    }
    String name = run.label().isEmpty() ? "published" : "published for " + run.label();
    return new Plot.Curve(name + use, true, points, half, peak);
  }

  private static Case caseOf(Comparison paper) {
    return switch (paper.figure()) {
      case "latency" -> Case.LATENCY;
      case "two-way bandwidth" -> Case.TWO_WAY;
      default -> Case.ONE_WAY;
    };
  }

  private static double unitNs(Report report) {
    return Setup.simulated(report) ? 1e3 : 1;
  }

  static String unit(Report report, Case kind) {
    return kind.streams() ? "MB/s" : Setup.simulated(report) ? "µs" : "ns";
  }

  /** Returns a result in its case's {@link #unit}. */
  static double value(Report report, Measurement result) {
    return Plot.Curve.of("", List.of(result), unitNs(report)).points().getFirst().value();
  }

  static String name(Case kind) {
    return switch (kind) {
      case LATENCY -> "Latency, one way";
      case ONE_WAY -> "One-way streaming";
      case TWO_WAY -> "Two-way streaming, both directions together";
      case TOKEN_RING -> "Token ring of " + kind.ranks() + " ranks, one hop";
      case ALL_REDUCE, ALL_REDUCE_8 -> "All-reduce of doubles on " + kind.ranks() + " ranks";
      case BROADCAST, BROADCAST_8 -> "Broadcast on " + kind.ranks() + " ranks, each root in turn";
      case STRIDED -> "Latency of every other double, as a vector type";
      case WILDCARDS -> "Latency with any source and any tag";
      case UNEXPECTED -> "Latency behind " + Case.UNEXPECTED_MESSAGES + " unexpected messages";
      case OBJECTS -> "Latency of serialised objects, one for every " + kind.unit() + " B";
      case THREAD_MULTIPLE -> "Latency at THREAD_MULTIPLE";
    };
  }
}
