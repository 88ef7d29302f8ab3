package io.fastmessages.cli;

import io.fastmessages.bench.Platform;
import io.fastmessages.bench.report.StudyReport;
import io.fastmessages.bench.study.Studies;
import io.fastmessages.bench.study.Study;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fm study}. */
@Command(
    name = "study",
    description = "Repeats a published experiment, and sets the model beside the paper.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  fm study                           all of them",
      "  fm study design                    the steps by which FM was designed",
      "  fm study logp --machine pci-1998   L, o, g and G of another machine",
      "  fm study logp --nic threads        and of this computer"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the spec.
final class StudyCommand implements Callable<Integer> {
  private static final Set<String> FOR_EVERY_STUDY =
      Set.of("--json", "--seed", "--page", "--no-page");

  /** The steps of the progress bar that each study gets. */
  private static final int SHARE = 100;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES} (default: all).")
  private @Nullable String name;

  @Option(names = "--json", description = "Prints JSON in place of the tables and figures.")
  private boolean json;

  @Mixin private PlatformOptions platformOptions = new PlatformOptions();

  @Mixin private PageOptions pageOptions = new PageOptions();

  @Override
  public Integer call() {
    List<Study> studies = name == null ? Studies.all() : List.of(Studies.named(name));
    if (!studies.stream().allMatch(Study::takesPlatform)) {
      refusePlatformOptions();
    }
    pageOptions.check();
    Platform platform = platformOptions.platform();
    List<StudyReport> reports = run(studies, platform, spec.commandLine().getOut());
    return pageOptions.write(spec, () -> StudyReport.toPage(reports, platform.seed()));
  }

  private List<StudyReport> run(List<Study> studies, Platform platform, PrintWriter out) {
    List<StudyReport> reports = new ArrayList<>();
    try (var progress = Progress.start("fm study")) {
      for (Study study : studies) {
        long before = (long) SHARE * reports.size();
        var report =
            new StudyReport(
                study,
                study.run(
                    platform,
                    (done, total, step) ->
                        progress.update(
                            before + (long) SHARE * done / Math.max(1, total),
                            (long) SHARE * studies.size(),
                            study.name() + ": " + step)));
        if (!json) {
          progress.clear();
          out.print((reports.isEmpty() ? "" : "\n\n") + report.toText());
          out.flush();
        }
        reports.add(report);
      }
    }
    if (json) {
      out.print(StudyReport.toJson(reports));
      out.flush();
    }
    return reports;
  }

  /** A published figure says nothing about another machine, so such an option is a mistake. */
  private void refusePlatformOptions() {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (!FOR_EVERY_STUDY.contains(option.longestName())) {
        List<String> open =
            Studies.all().stream().filter(Study::takesPlatform).map(Study::name).toList();
        throw new IllegalArgumentException(
            "%s is only for 'fm study %s'; the other studies run on the machines of their papers"
                .formatted(option.longestName(), String.join("|", open)));
      }
    }
  }

  /** The studies' names, for the help. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Studies.all().stream().map(Study::name).iterator();
    }
  }
}
