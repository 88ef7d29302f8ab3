package io.fastmessages.cli;

import io.fastmessages.JobStatus;
import io.fastmessages.SharedMemory;
import io.fastmessages.cli.launch.process.RunDirectory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code fm status}. */
@Command(
    name = "status",
    description = "Shows which ranks of a job of processes are alive, and how full its rings are.",
    footer = {"", "Examples:", "  fm status", "  fm status /dev/shm/my-job"})
final class StatusCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIRECTORY",
      description = "The job's directory (default: each of your jobs that fm run started).")
  private @Nullable Path directory;

  @Override
  public void run() {
    if (directory != null) {
      show(directory);
      return;
    }
    List<Path> jobs = RunDirectory.list();
    if (jobs.isEmpty()) {
      System.out.println("no job of fm run is running; for any other, give its directory");
    }
    for (Path job : jobs) {
      try {
        show(job);
      } catch (IllegalArgumentException e) {
        // A job that is just starting or ending must not hide the others.
        System.out.println(e.getMessage());
      }
      if (!job.equals(jobs.getLast())) {
        System.out.println();
      }
    }
  }

  private static void show(Path job) {
    if (new RunDirectory(job).usesNet()) {
      System.out.println(job + ": a job of --nic net, which has no rings to show");
      return;
    }
    JobStatus status = SharedMemory.status(job);
    System.out.printf(
        Locale.ROOT,
        "%s: %d %s, rings of %,d bytes, layout version %d%n%nrank  state%n",
        job,
        status.size(),
        status.size() == 1 ? "rank" : "ranks",
        status.ringBytes(),
        status.layoutVersion());
    for (int rank = 0; rank < status.size(); rank++) {
      String state = status.state(rank).name().toLowerCase(Locale.ROOT).replace('_', ' ');
      System.out.printf(Locale.ROOT, "%4d  %s%n", rank, state);
    }
    String rings = ringsInUse(status);
    System.out.println();
    System.out.print(
        rings.isEmpty() ? "all rings are empty\n" : "from    to          bytes  fill\n" + rings);
  }

  private static String ringsInUse(JobStatus status) {
    var rows = new StringBuilder();
    for (int from = 0; from < status.size(); from++) {
      for (int to = 0; to < status.size(); to++) {
        long fill = status.fill(from, to);
        if (fill > 0) {
          long percent = 100 * fill / status.ringBytes();
          rows.append(
              String.format(Locale.ROOT, "%4d  %4d  %,13d  %3d%%\n", from, to, fill, percent));
        }
      }
    }
    return rows.toString();
  }
}
