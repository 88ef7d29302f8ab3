package io.fastmessages.bench.page;

import io.fastmessages.bench.result.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A page of charts, tables and notes. Every string in it is shown as plain text. */
public record ReportPage(String title, String subtitle, List<Chapter> chapters) {
  /** Charts, and cards below them. The heading may be empty. */
  public record Chapter(String heading, List<Plot> plots, List<Card> cards) {}

  /** A table, which may have no columns, and paragraphs below it. */
  public record Card(String heading, List<Column> columns, List<String> notes) {}

  /** A table's column, aligned to the right if it holds numbers. */
  public record Column(String heading, boolean number, List<String> cells) {}

  /** Writes the page as one file that needs no network. */
  public void write(Path file) throws IOException {
    String json = Json.COMPACT.toJson(this);
    Page.write(file, title, List.of("report.css", "plot.js", "report.js"), out -> out.write(json));
  }
}
