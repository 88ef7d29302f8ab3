package io.fastmessages.cli;

import io.fastmessages.bench.result.Json;
import io.fastmessages.cli.lab.Checker;
import io.fastmessages.cli.lab.MarkSheet;
import io.fastmessages.cli.lab.Marks;
import io.fastmessages.cli.lab.Workspace;
import io.fastmessages.labs.Lab;
import io.fastmessages.labs.Labs;
import io.fastmessages.labs.StudentSeed;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fm lab}. */
@Command(
    name = "lab",
    description = "Hands out, checks and marks the labs of a course.",
    subcommands = {
      LabCommand.ListLabs.class,
      LabCommand.Start.class,
      LabCommand.Check.class,
      LabCommand.Mark.class
    })
final class LabCommand {
  private LabCommand() {}

  /** For what other programs read, which must not depend on the terminal's encoding. */
  private static PrintStream utf8Output() {
    return new PrintStream(System.out, true, StandardCharsets.UTF_8);
  }

  @Command(name = "list", description = "Lists the labs in the order of the course.")
  static final class ListLabs implements Runnable {
    private record Entry(String name, String title) {}

    @Option(names = "--json", description = "Prints an array of {name, title}.")
    private boolean json;

    @Override
    public void run() {
      List<Entry> labs =
          Labs.all().stream().map(lab -> new Entry(lab.name(), lab.title())).toList();
      if (json) {
        System.out.println(Json.COMPACT.toJson(labs));
        return;
      }
      for (int i = 0; i < labs.size(); i++) {
        System.out.printf("%s  %-10s %s%n", i + 1, labs.get(i).name(), labs.get(i).title());
      }
    }
  }

  @Command(
      name = "start",
      description = "Writes a lab's handout, skeleton and seed. It overwrites nothing.")
  static final class Start implements Runnable {
    @Parameters(index = "0", paramLabel = "NAME", description = "The lab.")
    private String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "Default: ./NAME.")
    private @Nullable Path directory;

    @Option(names = "--seed", paramLabel = "N", description = "The seed. Default: a random one.")
    private @Nullable Long seed;

    @Option(
        names = "--student",
        paramLabel = "ID",
        description = "Takes the seed from your name or number, as your lecturer writes it.")
    private @Nullable String student;

    @Override
    public void run() {
      Lab lab = Labs.named(name);
      if (student != null) {
        if (seed != null) {
          throw new IllegalArgumentException("give --seed or --student, not both");
        }
        seed = StudentSeed.ofName(student);
      }
      Workspace.start(lab, directory == null ? Path.of(name) : directory, seed, System.out);
    }
  }

  /** What {@code check} and {@code mark} share. */
  static final class Checking {
    @Parameters(index = "0", paramLabel = "NAME", description = "The lab.")
    private String name = "";

    @Option(names = "--seed", paramLabel = "N", description = "The seed, in place of seed.txt.")
    private @Nullable Long seed;

    @Option(
        names = "--timeout",
        paramLabel = "SECONDS",
        description = "The most real time for one check. Default: ${DEFAULT-VALUE}.")
    private int timeoutSeconds = 120;

    Checker checker() {
      if (timeoutSeconds < 1) {
        throw new IllegalArgumentException("--timeout must be at least 1 second");
      }
      return new Checker(Labs.named(name), ClasspathCommand.library(), timeoutSeconds);
    }
  }

  @Command(
      name = "check",
      description = "Checks your work on the simulator, and exits with 1 until every check passes.")
  static final class Check implements Callable<Integer> {
    @Mixin private Checking options = new Checking();

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "DIR",
        description = "Your directory or file. Default: ./NAME, or else the current directory.")
    private @Nullable Path place;

    @Option(names = "--json", description = "Prints the results as JSON.")
    private boolean json;

    @Override
    public Integer call() {
      Checker checker = options.checker();
      Path file = Workspace.submission(checker.lab(), place);
      long seed = options.seed == null ? Marks.seedBeside(file) : options.seed;
      Marks marks = Marks.of(options.name, seed, checker.check(file, seed));
      if (json) {
        utf8Output().println(Json.COMPACT.toJson(marks));
      } else {
        System.out.print(marks.text());
      }
      return marks.passed() ? 0 : 1;
    }
  }

  @Command(
      name = "mark",
      description = "Checks a folder of submissions and prints CSV. It runs the students' code.")
  static final class Mark implements Runnable {
    @Mixin private Checking options = new Checking();

    @Parameters(
        index = "1",
        paramLabel = "FOLDER",
        description = "Holds a directory or a .java file named after each student.")
    private Path folder = Path.of("");

    @Option(
        names = "--seeds-from-names",
        description = "Takes each seed from the student's name, as 'start --student' does.")
    private boolean seedsFromNames;

    @Override
    public void run() {
      if (seedsFromNames && options.seed != null) {
        throw new IllegalArgumentException("give --seed or --seeds-from-names, not both");
      }
      new MarkSheet(options.checker(), options.seed, seedsFromNames).print(folder, utf8Output());
    }
  }
}
