package io.fastmessages.bench.report;

import io.fastmessages.bench.result.Fit;
import io.fastmessages.bench.result.Measurement;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** A report as CSV: a row for each result, which also says what it was measured on. */
public final class CsvReport {
  private CsvReport() {}

  /** Returns the heading and the rows. */
  public static String of(Report report) {
    return format(report.results().stream().map(result -> row(report, result)).toList());
  }

  /** Returns the heading and the rows of every run, each with its key and value. */
  public static String of(Sweep sweep) {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (Sweep.Step step : sweep.runs()) {
      for (Measurement result : step.run().results()) {
        Map<String, @Nullable Object> row = row(step.run(), result);
        row.put("sweep", asText(sweep.key()));
        row.put("value", asText(step.value()));
        rows.add(row);
      }
    }
    return format(rows);
  }

  private static String format(List<Map<String, @Nullable Object>> rows) {
    var text = new StringBuilder();
    for (Map<String, @Nullable Object> row : rows) {
      if (text.isEmpty()) {
        text.append(CSVFormat.RFC4180.format(row.keySet().toArray())).append('\n');
      }
      text.append(CSVFormat.RFC4180.format(row.values().toArray())).append('\n');
    }
    return text.toString();
  }

  private static Map<String, @Nullable Object> row(Report report, Measurement result) {
    Optional<Fit> fit =
        report.fits().stream().filter(each -> each.contender() == result.contender()).findFirst();
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    row.put("contender", result.contender());
    row.put("case", result.kind());
    row.put("bytes", result.bytes());
    row.put("handler", result.handler());
    row.put("clock", report.clock());
    row.put("ns", result.ns());
    row.put("spread", result.spread());
    row.put("messages_per_second", result.messagesPerSecond());
    row.put("mbps", result.mbps());
    row.put("p50_ns", result.p50Ns());
    row.put("p99_ns", result.p99Ns());
    row.put("p999_ns", result.p999Ns());
    row.put("allocated_bytes", result.allocatedBytes());
    row.put("cache_line_ns", result.cacheLineNs());
    row.put("like_placement", result.likePlacement());
    row.put("simulation_cost_ns", result.simulationCostNs());
    row.put("r_infinity_mbps", fit.map(Fit::rInfinityMbps).orElse(null));
    row.put("n_half_bytes", fit.map(Fit::nHalfBytes).orElse(null));
    row.put("rms_error", fit.map(Fit::rmsError).orElse(null));
    row.put("nic", report.nic());
    row.put("machine", asText(report.machine()));
    row.put("set", asText(String.join(";", report.overrides())));
    row.put("seed", report.seed());
    row.put("jvm", report.environment().jvm());
    row.put("os", report.environment().os());
    row.put("cpu", report.environment().cpu());
    row.put("cores", report.environment().cores());
    row.put("memory_bytes", report.environment().memoryBytes());
    row.put("date", report.date());
    row.put("format", report.format());
    row.put("topology", asText(report.topology()));
    return row;
  }

  /** Keeps a spreadsheet from taking a user's text for a formula. */
  public static @Nullable String asText(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    return "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }
}
