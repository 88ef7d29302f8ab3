package io.fastmessages.bench.report;

import static io.fastmessages.bench.report.Units.fixed;
import static io.fastmessages.bench.report.Units.number;
import static io.fastmessages.bench.report.Units.size;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.result.Measurement;
import java.util.List;
import java.util.Optional;

/** The wall-clock results of one case, with ratios wherever two rows can be compared. */
final class CaseTable {
  /** Below this size a stream is bound by its calls, and a share of the bandwidth says little. */
  private static final int SHARE_FROM_BYTES = 4 << 10;

  private final List<Measurement> results;

  private CaseTable(List<Measurement> results) {
    this.results = results;
  }

  static Table<Measurement> of(Case kind, List<Measurement> results) {
    var rows = new CaseTable(results);
    Table<Measurement> table =
        new Table<>(results)
            .right("size", result -> size(result.bytes()))
            .left("", CaseTable::name)
            .right("mean ns", result -> kind.streams() ? "" : number(result.ns()))
            .right("M messages/s", result -> kind.streams() ? number(1e3 / result.ns()) : "")
            .right("MB/s", result -> number(result.mbps()))
            .right("±", result -> Units.spread(result.spread()))
            .right("p50", result -> number(result.p50Ns()))
            .right("p99", result -> number(result.p99Ns()))
            .right("p99.9", result -> number(result.p999Ns()))
            .right(
                kind.collective() ? "B/call" : "B/message",
                result -> result.allocatedBytes() == null ? "" : fixed(result.allocatedBytes(), 2))
            .right("line ns", result -> number(result.cacheLineNs()));
    if (results.stream().anyMatch(result -> result.contender().ourMpi())) {
      for (Contender rival : List.of(Contender.MPI, Contender.MPJ_EXPRESS)) {
        table.right("vs " + rival, result -> rows.lead(result, rival));
      }
      table.right("of fm", rows::share);
    } else {
      table.right(kind == Case.LATENCY ? "fm's time" : "fm's rate", rows::ratio);
    }
    return table;
  }

  private static String name(Measurement result) {
    return result.contender()
        + (result.contender() == Contender.BARE ? " (yardstick)" : "")
        + (result.likePlacement() ? "" : " !");
  }

  /** Returns how many times as fast as another contender a row is, if the two can be compared. */
  private Optional<Double> speed(Measurement row, Contender other) {
    return results.stream()
        .filter(each -> each.contender() == other && other != row.contender())
        .filter(each -> each.bytes() == row.bytes())
        .filter(each -> each.likePlacement() && row.likePlacement())
        .findFirst()
        .map(each -> each.ns() / row.ns());
  }

  /** Returns the latency or rate of Fast Messages as a multiple of a rival's. */
  private String ratio(Measurement rival) {
    return speed(rival, Contender.FM)
        .map(speed -> fixed(rival.kind() == Case.LATENCY ? speed : 1 / speed, 2) + "x")
        .orElse("");
  }

  private String lead(Measurement row, Contender rival) {
    return row.contender().ourMpi()
        ? speed(row, rival).map(speed -> fixed(speed, 2) + "x").orElse("")
        : "";
  }

  private String share(Measurement row) {
    return row.contender().ourMpi() && row.kind().streams() && row.bytes() >= SHARE_FROM_BYTES
        ? speed(row, Contender.FM).map(speed -> fixed(100 * speed, 0) + "%").orElse("")
        : "";
  }
}
