package io.fastmessages.cli;

import io.fastmessages.bench.Reception;
import io.fastmessages.bench.report.ExplanationReport;
import io.fastmessages.bench.run.Explanation;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code fm explain}. */
@Command(
    name = "explain",
    description = {
      "Follows one simulated message from send to its handler, stage by stage.",
      "The message is part of fm bench's ping-pong, on a cluster that is otherwise idle."
    },
    footer = {
      "",
      "Examples:",
      "  fm explain --size 128",
      "  fm explain --size 4K --machine myrinet-2000 --set lanai.mhz=66",
      "  fm explain --interface kernel",
      "  fm explain -n 64 --topology mesh:4x4 --to 63"
    })
final class ExplainCommand implements Callable<Integer> {
  @Option(
      names = "--size",
      paramLabel = "SIZE",
      description = "The message's size in bytes, K (KiB) or M (MiB); at most 4M (default: 128).")
  private String size = "128";

  @Option(names = "--from", paramLabel = "RANK", description = "The sender (default: 0).")
  private int from;

  @Option(
      names = "--to",
      paramLabel = "RANK",
      description = "The receiver (default: 1, or 0 if that is the sender).")
  private @Nullable Integer to;

  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "N",
      description = "The size of the cluster (default: just enough for both).")
  private @Nullable Integer ranks;

  @Option(
      names = "--handler",
      paramLabel = "KIND",
      description = "One of ${COMPLETION-CANDIDATES}, as for fm bench and with its default.")
  private @Nullable Reception reception;

  @Mixin private PlatformOptions platformOptions = new PlatformOptions();

  @Option(names = "--json", description = "Prints JSON, with times in picoseconds.")
  private boolean json;

  @Override
  public Integer call() {
    int receiver = to != null ? to : from == 1 ? 0 : 1;
    Explanation explained =
        Explanation.of(
            platformOptions.platform(),
            ranks != null ? ranks : Math.max(2, Math.max(from, receiver) + 1),
            from,
            receiver,
            reception,
            ByteSize.parse("--size", size));
    System.out.print(
        json ? ExplanationReport.json(explained) + "\n" : ExplanationReport.text(explained));
    return ExitCode.OK;
  }
}
