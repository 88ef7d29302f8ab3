package io.fastmessages.cli;

import io.fastmessages.bench.BenchmarkException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code fm} command. A subcommand reports bad input by throwing {@link
 * IllegalArgumentException}, which becomes one line on standard error and exit status 2.
 */
@Command(
    name = "fm",
    description = "Fast Messages for Java: user-level messaging, simulated or on real hardware.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Fm.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Fm {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          BenchCommand.class,
          CompareCommand.class,
          RunCommand.class,
          ExplainCommand.class,
          StudyCommand.class,
          LabCommand.class,
          StatusCommand.class,
          MachinesCommand.class,
          ClasspathCommand.class,
          CommandLine.HelpCommand.class);

  private Fm() {}

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    System.exit(execute(args));
  }

  /** Runs the command on {@link System#out} and {@link System#err}, and returns its status. */
  static int execute(String... args) {
    String[] line = args.length == 0 ? new String[] {"--help"} : args;
    // Reading the annotations of the subcommands that are not named would delay every start.
    for (Class<?> subcommand : SUBCOMMANDS) {
      Command about = Objects.requireNonNull(subcommand.getAnnotation(Command.class));
      if (about.name().equals(line[0]) && !about.helpCommand()) {
        return commandLine(List.of(subcommand)).execute(line);
      }
    }
    return commandLine().execute(line);
  }

  static CommandLine commandLine() {
    return commandLine(SUBCOMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> subcommands) {
    var fm = new CommandLine(new Fm());
    subcommands.forEach(fm::addSubcommand);
    CommandLine run = fm.getSubcommands().get("run");
    if (run != null) {
      // All that follows the program's name is the program's own.
      run.setStopAtPositional(true);
    }
    return fm.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((problem, _) -> refuseUsage(problem))
        .setExecutionExceptionHandler(Fm::report);
  }

  private static int refuseUsage(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    String advice = "see '" + command.getCommandSpec().qualifiedName() + " --help'";
    if (problem instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      advice = "did you mean '" + unmatched.getSuggestions().getFirst() + "'?";
    }
    command.getErr().println("fm: " + problem.getMessage() + "; " + advice);
    return ExitCode.USAGE;
  }

  private static int report(Exception problem, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(problem instanceof IllegalArgumentException
        || problem instanceof UncheckedIOException
        || problem instanceof BenchmarkException)) {
      throw problem;
    }
    command.getErr().println("fm: " + problem.getMessage());
    return problem instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Fm.class.getPackage().getImplementationVersion();
      return new String[] {
        "fm " + Objects.requireNonNullElse(version, "(unpackaged)") + ", Java " + Runtime.version()
      };
    }
  }
}
