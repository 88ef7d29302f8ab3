package io.fastmessages.bench.study;

import io.fastmessages.bench.page.Plot;
import java.util.List;

/**
 * What a {@link Study} found.
 *
 * @param notes sources, method and the reasons for a miss: a paragraph each, without line breaks
 */
public record Findings(List<Row> rows, List<Plot> plots, List<String> notes) {
  /** Copies the lists. */
  public Findings {
    rows = List.copyOf(rows);
    plots = List.copyOf(plots);
    notes = List.copyOf(notes);
  }
}
