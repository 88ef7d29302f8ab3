package io.fastmessages.cli;

import io.fastmessages.bench.Plan;
import io.fastmessages.bench.page.ReportPage;
import io.fastmessages.bench.report.CsvReport;
import io.fastmessages.bench.report.RunReport;
import io.fastmessages.bench.report.SweepReport;
import io.fastmessages.bench.result.Report;
import io.fastmessages.bench.result.Sweep;
import io.fastmessages.bench.run.Harness;
import io.fastmessages.bench.run.SweepRequest;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code fm bench}. */
@Command(
    name = "bench",
    description = "Measures latency, bandwidth, r∞ and n½ between two ranks, through JMH.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  fm bench                                    the 1995 Myrinet, beside the paper",
      "  fm bench --set lanai.mhz=50 --csv           the same with a faster LANai",
      "  fm bench --sweep lanai.mhz=25,50,100        a curve for each value",
      "  fm bench --peers                            threads, beside Aeron, Agrona and Open MPI",
      "  fm bench --nic processes --peers            the same between processes",
      "  fm bench --nic net --peers                  TCP on loopback, beside Aeron and Open MPI",
      "  fm bench --mpi                              our MPI, beside Open MPI and MPJ Express",
      "  fm bench --nic threads --peers --quick --cases latency --sizes 16"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the spec.
final class BenchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private PlanOptions planOptions = new PlanOptions();

  @Option(
      names = "--sweep",
      paramLabel = "KEY=A,B,C",
      description =
          "Runs once for each value of a key of --set, or of machine or topology, and overlays the"
              + " curves.")
  private @Nullable String sweep;

  @Option(names = "--json", description = "Prints JSON in place of the tables.")
  private boolean json;

  @Option(names = "--csv", description = "Prints CSV in place of the tables.")
  private boolean csv;

  @Mixin private PageOptions pageOptions = new PageOptions();

  @Override
  public Integer call() {
    if (json && csv) {
      throw new IllegalArgumentException("choose one of --json and --csv");
    }
    pageOptions.check();
    return sweep == null ? once() : sweep(SweepRequest.parse(sweep));
  }

  private int once() {
    Plan plan = planOptions.plan(planOptions.platform());
    Report report;
    try (var progress = Progress.start("fm bench")) {
      report = Harness.run(plan, progress::update);
    }
    return finish(
        json ? report.toJson() : csv ? CsvReport.of(report) : RunReport.of(report),
        () -> RunReport.page(report),
        report.failures());
  }

  private int sweep(SweepRequest request) {
    Sweep found;
    try (var progress = Progress.start("fm bench")) {
      found = request.run(planOptions.platform(), planOptions::plan, progress::update);
    }
    return finish(
        json ? found.toJson() : csv ? CsvReport.of(found) : SweepReport.of(found),
        () -> SweepReport.page(found),
        found.failures());
  }

  /** Gives out all that was measured, and fails afterwards if a trial did. */
  private int finish(String results, Supplier<ReportPage> page, @Nullable List<String> failures) {
    PrintWriter out = spec.commandLine().getOut();
    out.print(results);
    out.flush();
    int status = pageOptions.write(spec, page);
    if (failures == null) {
      return status;
    }
    failures.forEach(failure -> spec.commandLine().getErr().println("fm: " + failure));
    return ExitCode.SOFTWARE;
  }
}
