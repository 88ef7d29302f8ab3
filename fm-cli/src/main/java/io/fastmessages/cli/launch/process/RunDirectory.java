package io.fastmessages.cli.launch.process;

import static java.nio.file.StandardOpenOption.APPEND;

import io.fastmessages.cli.launch.RankFailure;
import io.fastmessages.cli.program.ClassPath;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The private directory of a job of processes. The NIC keeps its files at the top, and the launcher
 * and its ranks leave each other notes below:
 *
 * <pre>
 * launcher/classes/   the compiled source file                     written by the launcher
 * launcher/path       the class path, as an argument file of java  written by the launcher
 * launcher/args.R     rank R's arguments, each ended by a NUL      written by the launcher
 * launcher/net        exists if the ranks talk over TCP            written by the launcher
 * launcher/stopping   exists once the job is being cut short       written by the launcher
 * launcher/exits      a line for each rank as it starts to exit    appended to by the ranks
 * launcher/failure    what the first rank to throw threw           written by that rank
 * launcher/reading    exists while rank 0 waits for input          written by rank 0
 * </pre>
 *
 * Files rather than a socket, because a thread blocked in a read delays a JVM's exit.
 */
public record RunDirectory(Path path) {
  private static final String PREFIX = "fm-run-";

  private static Path parent() {
    Path memory = Path.of("/dev/shm");
    return Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** Makes a directory that only its owner can enter, named after this process. */
  static RunDirectory create() {
    try {
      String prefix = PREFIX + ProcessHandle.current().pid() + "-";
      var made = new RunDirectory(Files.createTempDirectory(parent().toAbsolutePath(), prefix));
      Files.createDirectories(made.classes());
      Files.createFile(made.note("exits"));
      return made;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot make a job directory in " + parent() + ": " + e, e);
    }
  }

  /** Returns the directories of the jobs that {@code fm run} started and this user can read. */
  public static List<Path> list() {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(parent(), PREFIX + "*")) {
      all.forEach(found::add);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot list " + parent() + ": " + e, e);
    }
    return found.stream().filter(Files::isReadable).sorted().toList();
  }

  private Path note(String name) {
    return path.resolve("launcher").resolve(name);
  }

  Path classes() {
    return note("classes");
  }

  /**
   * A command line has room for 32,767 characters on Windows, and one argument for 128 KiB on
   * Linux.
   */
  Path writeClassPath(ClassPath classPath) throws IOException {
    String quoted =
        classPath.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    var fileNames = Charset.forName(System.getProperty("sun.jnu.encoding"));
    return Files.writeString(note("path"), "-cp \"" + quoted + "\"", fileNames);
  }

  /** On a command line, Windows would drop quotes from them and expand wildcards. */
  void writeArguments(int rank, List<String> arguments) throws IOException {
    var text = new StringBuilder();
    arguments.forEach(argument -> text.append(argument).append('\0'));
    Files.write(note("args." + rank), text.toString().getBytes(StandardCharsets.UTF_8));
  }

  List<String> arguments(int rank) throws IOException {
    List<String> parts = List.of(Files.readString(note("args." + rank)).split("\0", -1));
    return parts.subList(0, parts.size() - 1);
  }

  void markNet() throws IOException {
    Files.createFile(note("net"));
  }

  /** Returns whether the job is one of {@code --nic net}. */
  public boolean usesNet() {
    return Files.exists(note("net"));
  }

  void markStopping() {
    mark("stopping", true);
  }

  boolean isStopping() {
    return Files.exists(note("stopping"));
  }

  void markReading(boolean reading) {
    mark("reading", reading);
  }

  boolean isReading() {
    return Files.exists(note("reading"));
  }

  private void mark(String name, boolean set) {
    try {
      if (set) {
        Files.createFile(note(name));
      } else {
        Files.delete(note(name));
      }
    } catch (IOException _) {
      // Already so, or the job is over. A missing mark costs only tidy output.
    }
  }

  void noteExit(int rank) {
    try {
      Files.writeString(note("exits"), rank + "\n", APPEND);
    } catch (IOException _) {
      // The launcher then goes by the order in which the processes end.
    }
  }

  /** Returns the ranks that have started an orderly exit, earliest first. */
  List<Integer> exits() {
    try {
      return Files.readAllLines(note("exits")).stream().map(Integer::valueOf).toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  /** Leaves a failure for the launcher, unless another rank was first. */
  void reportFailure(int rank, RankFailure failure) throws IOException {
    Path draft =
        Files.writeString(note("failure." + rank), failure.status() + " " + failure.describe());
    try {
      Files.createLink(note("failure"), draft);
    } catch (FileAlreadyExistsException _) {
      // Only the first is shown.
    }
    Files.delete(draft);
  }

  Optional<RankFailure> failure() throws IOException {
    Path report = note("failure");
    if (!Files.exists(report)) {
      return Optional.empty();
    }
    String[] parts = Files.readString(report).split(" ", 2);
    return Optional.of(RankFailure.described(parts[1], Integer.parseInt(parts[0])));
  }

  /** Removes the directory. Several processes may do so at once. */
  void delete() {
    delete(path.toFile());
  }

  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    var _ = file.delete();
  }
}
