package io.fastmessages.bench.report;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Placement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** One case of several runs, with a column for each run. */
final class SideBySide {
  /** What the runs found for one contender and size, by the runs' labels. */
  record Row(int bytes, Contender contender, Map<String, Measurement> results) {
    String cell(Plots.Run run, Function<Measurement, String> text) {
      return Optional.ofNullable(results.get(run.label())).map(text).orElse("");
    }

    /** Returns whether the cores lay equally far apart for all of these results. */
    boolean likePlacement() {
      var lines =
          results.values().stream()
              .<Double>mapMulti(
                  (result, each) -> Optional.ofNullable(result.cacheLineNs()).ifPresent(each))
              .mapToDouble(Double::doubleValue)
              .summaryStatistics();
      return lines.getCount() < 2 || new Placement(lines.getMin()).includes(lines.getMax());
    }
  }

  private record Key(int bytes, Contender contender) {}

  private SideBySide() {}

  static List<Row> rows(List<Plots.Run> runs, Case kind) {
    Map<Key, Row> rows =
        new TreeMap<>(Comparator.comparingInt(Key::bytes).thenComparing(Key::contender));
    for (Plots.Run run : runs) {
      for (Measurement result : run.report().results()) {
        if (result.kind() == kind) {
          rows.computeIfAbsent(
                  new Key(result.bytes(), result.contender()),
                  key -> new Row(key.bytes(), key.contender(), new HashMap<>()))
              .results()
              .put(run.label(), result);
        }
      }
    }
    return List.copyOf(rows.values());
  }

  /** Returns the table, whose columns are headed by {@code heading}; wall-clock ones have noise. */
  static Table<Row> table(
      List<Plots.Run> runs, List<Row> rows, Function<Plots.Run, String> heading) {
    boolean named = rows.stream().anyMatch(row -> row.contender() != Contender.FM);
    Table<Row> table =
        new Table<>(rows)
            .right("size", row -> Units.size(row.bytes()))
            .left("", row -> named ? row.contender().toString() : "");
    for (Plots.Run run : runs) {
      table.right(
          heading.apply(run),
          row -> row.cell(run, result -> Units.number(Plots.value(run.report(), result))));
      if (!Setup.simulated(run.report())) {
        table.right(
            "±",
            row ->
                row.cell(
                    run,
                    result ->
                        result.samplesNs().size() < 2 ? "?" : Units.percent(result.spread())));
      }
    }
    return table;
  }
}
