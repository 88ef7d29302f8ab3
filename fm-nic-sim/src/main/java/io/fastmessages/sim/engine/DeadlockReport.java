package io.fastmessages.sim.engine;

import io.fastmessages.nic.Wait;
import io.fastmessages.sim.DeadlockException;
import io.fastmessages.sim.trace.Deadlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says who waits for what, and at which line of the program. */
final class DeadlockReport {
  private static final int MOST_RANKS_LISTED = 64;
  private static final int MOST_DEPARTURES_NAMED = 16;
  private static final Pattern LIBRARY_CLASS =
      Pattern.compile(
          "(java|jdk|sun)\\..*|io\\.fastmessages\\.(endpoint|nic|job|sim\\.(engine|host))\\..*"
              + "|io\\.fastmessages\\.sim\\.RawPort|(mpi|io\\.fastmessages\\.(layers|mpi|architectures))\\.(?!.*Test).*");
  private static final Pattern MPI_CALL = Pattern.compile("mpi\\.[A-Z]\\w*");

  private DeadlockReport() {}

  static DeadlockException of(Scheduler scheduler, String finding, long time) {
    var report = new StringBuilder("deadlock: ").append(finding);
    report.append(finding.endsWith("since") ? " " : " at ");
    report.append(String.format(Locale.ROOT, "%.3f us of virtual time", time / 1e6));
    List<Processor> present = scheduler.processors.stream().filter(p -> !p.retired).toList();
    List<Processor> cycle = cycle(scheduler.processors);
    for (Processor processor : present.subList(0, Math.min(present.size(), MOST_RANKS_LISTED))) {
      report.append("\n  rank ").append(processor.rank).append(' ');
      report.append(activity(scheduler, processor)).append(processor.state.get());
    }
    if (present.size() > MOST_RANKS_LISTED) {
      report.append("\n  and ").append(present.size() - MOST_RANKS_LISTED).append(" more ranks");
    }
    report.append(departures(scheduler, false)).append(departures(scheduler, true));
    if (!cycle.isEmpty()) {
      report.append(
          cycle.stream()
              .map(processor -> "rank " + processor.rank)
              .collect(Collectors.joining(" -> ", "\n  cycle: ", "")));
    }
    if (scheduler.recorder != null) {
      List<Integer> ranks = cycle.stream().map(Processor::rank).distinct().toList();
      scheduler.recorder.deadlocked(new Deadlock(report.toString(), ranks, List.of()));
    }
    return new DeadlockException(report.toString());
  }

  /** Returns a line that names the ranks that have closed, or those that are lost, if any. */
  private static String departures(Scheduler scheduler, boolean lost) {
    List<String> ranks =
        scheduler.processors.stream()
            .filter(p -> p.retired && p.lost == lost)
            .map(p -> String.valueOf(p.rank))
            .toList();
    if (ranks.size() <= 1) {
      return ranks.isEmpty() ? "" : "\n  rank " + ranks.getFirst() + " " + fate(lost);
    }
    int named = Math.min(ranks.size(), MOST_DEPARTURES_NAMED);
    return "\n  ranks "
        + String.join(", ", ranks.subList(0, named))
        + (named < ranks.size() ? " and " + (ranks.size() - named) + " more" : "")
        + (lost ? " are lost" : " have closed");
  }

  private static String fate(boolean lost) {
    return lost ? "is lost" : "has closed";
  }

  private static String describe(Wait wait, List<Processor> processors) {
    Processor peer = peerOf(wait, processors);
    return peer == null || !peer.retired
        ? wait.describe()
        : "%s (rank %s %s)".formatted(wait.describe(), peer.rank, fate(peer.lost));
  }

  private static String activity(Scheduler scheduler, Processor processor) {
    Thread thread = processor.thread;
    Errands errands = processor.errands;
    Wait awaited = errands != null && errands.blocked ? errands : processor.awaited;
    if (thread == null || !thread.isAlive()) {
      return "has no thread driving it";
    }
    boolean calling = thread.equals(Thread.currentThread());
    boolean inLibrary = processor.suspended || calling;
    if (inLibrary && processor.vainLooks >= Processor.EXACT_POLLS) {
      return "polls" + place(thread);
    }
    if (processor.suspended) {
      return (awaited == null
              ? "waits for its turn"
              : "waits for " + describe(awaited, scheduler.processors))
          + place(thread);
    }
    if (calling
        || scheduler.processors.stream().anyMatch(p -> p.suspended && thread.equals(p.thread))) {
      return "cannot run, because its thread is in a call on another rank";
    }
    return "is blocked outside the library" + place(thread);
  }

  private static String place(Thread thread) {
    String call = "";
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (!LIBRARY_CLASS.matcher(frame.getClassName()).matches()) {
        return "%s at %s.%s(%s:%s)"
            .formatted(
                call,
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber());
      }
      if (MPI_CALL.matcher(frame.getClassName()).matches()) {
        call = " in " + frame.getClassName() + "." + frame.getMethodName();
      }
    }
    return " after its program returned";
  }

  /** Returns ranks of which each waits for the next, ending with the first again, or none. */
  private static List<Processor> cycle(List<Processor> processors) {
    boolean[] seen = new boolean[processors.size()];
    for (Processor start : processors) {
      List<Processor> path = new ArrayList<>();
      Processor at = start;
      for (; at != null && !seen[at.rank]; at = peerOf(at.awaited, processors)) {
        seen[at.rank] = true;
        path.add(at);
      }
      if (at != null && path.contains(at)) {
        path.add(at);
        return path.subList(path.indexOf(at), path.size());
      }
    }
    return List.of();
  }

  private static @Nullable Processor peerOf(@Nullable Wait wait, List<Processor> processors) {
    int peer = wait == null ? Wait.ANY_PEER : wait.peer();
    return peer >= 0 && peer < processors.size() ? processors.get(peer) : null;
  }
}
