package io.fastmessages.cli;

import io.fastmessages.bench.report.CompareReport;
import io.fastmessages.bench.result.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fm compare}. */
@Command(
    name = "compare",
    description = "Sets two saved runs of fm bench side by side, with their noise.",
    footerHeading = "%nExample:%n",
    footer = {
      "  fm bench --json > before.json",
      "  fm bench --set lanai.mhz=50 --json > after.json",
      "  fm compare before.json after.json"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the spec and the files.
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A.json", description = "The run to compare with.")
  private Path a;

  @Parameters(index = "1", paramLabel = "B.json", description = "The run that is judged.")
  private Path b;

  @Mixin private PageOptions pageOptions = new PageOptions();

  @Override
  public Integer call() {
    pageOptions.check();
    var report = new CompareReport(a.toString(), Report.read(a), b.toString(), Report.read(b));
    PrintWriter out = spec.commandLine().getOut();
    out.print(report.toText());
    out.flush();
    return pageOptions.write(spec, report::toPage);
  }
}
