package io.fastmessages.bench.report;

import io.fastmessages.bench.Platform;
import io.fastmessages.bench.result.Environment;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How and on what a run was made, in words. */
final class Setup {
  static final String MARKS =
      "fitted: parameters were chosen to meet the published figure. predicted: it came out with"
          + " nothing adjusted.";

  static final String METHOD =
      "Latency is half a ping-pong's round trip; bandwidth is that of a stream of messages, in"
          + " 10^6 bytes a second. Each figure is the median of its samples, and a whisker spans"
          + " them. The size axis is logarithmic, so 0 B is in the tables only.";

  /** One respect in which two runs may differ. */
  record Item(String name, Function<Report, @Nullable Object> value) {
    String of(Report report) {
      String text = Objects.toString(value.apply(report), "").replaceAll("\\p{Cc}", " ");
      return text.isEmpty() ? "none" : text;
    }

    boolean differs(List<Plots.Run> runs) {
      return runs.stream().map(run -> of(run.report())).distinct().count() > 1;
    }
  }

  static final Item DATE = new Item("date", Report::date);

  static final List<Item> ITEMS =
      List.of(
          new Item("clock", Report::clock),
          new Item("NIC", Report::nic),
          new Item("simulated machine", Report::machine),
          new Item("topology", Report::topology),
          new Item("set", report -> String.join(", ", report.overrides())),
          new Item("seed", Report::seed),
          new Item("handler", Setup::handlers),
          new Item("placement sought", Report::placement),
          new Item("rounds", Report::rounds),
          new Item("each trial", Setup::effort),
          new Item("processor", report -> processor(report.environment())),
          new Item("system", report -> report.environment().os()),
          new Item("JVM", report -> report.environment().jvm()),
          new Item(
              "failed trials",
              report -> report.failures() == null ? null : report.failures().size()),
          DATE);

  private Setup() {}

  /** Returns a column for each run. Items that no run has are left out. */
  static Table<Item> table(List<Plots.Run> runs, List<Item> items) {
    List<Item> given =
        items.stream()
            .filter(item -> item.differs(runs) || !item.of(runs.getFirst().report()).equals("none"))
            .toList();
    Table<Item> table = new Table<>(given).left("", Item::name);
    for (Plots.Run run : runs) {
      table.left(run.label(), item -> item.of(run.report()));
    }
    return table;
  }

  static boolean simulated(Report report) {
    return report.nic() == Platform.Nic.SIM;
  }

  static String subject(Report report) {
    return switch (report.nic()) {
      case SIM -> "the simulated " + report.machine();
      case THREADS, PROCESSES -> "shared memory between " + report.nic();
      case NET -> "the network NIC on loopback";
    };
  }

  static String summary(Report report) {
    String clock =
        simulated(report)
            ? "Modelled time"
            : "Wall-clock time on " + processor(report.environment());
    return clock + " · " + report.date();
  }

  static String computer(Environment host) {
    return processor(host) + "; " + host.jvm();
  }

  private static String processor(Environment host) {
    return host.cpu() + ", " + host.cores() + " cores";
  }

  static String handlers(Report report) {
    return report.results().stream()
        .map(Measurement::handler)
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .distinct()
        .collect(Collectors.joining(", then "));
  }

  private static String effort(Report report) {
    var effort = report.effort();
    return "%s warm-up and %s measured iterations of %s ms"
        .formatted(effort.warmups(), effort.iterations(), effort.iterationMs());
  }
}
