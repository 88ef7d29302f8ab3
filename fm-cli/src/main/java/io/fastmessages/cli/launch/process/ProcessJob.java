package io.fastmessages.cli.launch.process;

import io.fastmessages.cli.launch.RankFailure;
import io.fastmessages.cli.launch.StatusLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** Runs a program with one JVM for each rank. Closing leaves none of its processes or files. */
public final class ProcessJob implements AutoCloseable {
  /** How long a rank's shutdown hooks get before it is killed. */
  static final Duration GRACE = Duration.ofSeconds(1);

  /** How long after a failure the ranks get to show who caused it. */
  private static final Duration INQUEST = Duration.ofMillis(300);

  private static final Duration TICK = Duration.ofMillis(50);

  /** {@link Process#exitValue} is this plus the number of the signal that killed the process. */
  static final int SIGNALLED = 128;

  private final RunDirectory directory = RunDirectory.create();
  private final List<Process> ranks = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Integer> exited = new LinkedBlockingQueue<>();
  private final List<Integer> ended = new ArrayList<>();
  private final Thread onSignal = new Thread(this::stopOnSignal, "fm-stop");
  private volatile boolean signalled;
  private final CountDownLatch reported = new CountDownLatch(1);
  private boolean stopped;

  private ProcessJob() {}

  /** Makes the job's directory. From now on, a signal that ends this JVM also ends the job. */
  public static ProcessJob create() {
    var job = new ProcessJob();
    Runtime.getRuntime().addShutdownHook(job.onSignal);
    return job;
  }

  /** Returns the directory that {@code fm status} takes. */
  public Path directory() {
    return directory.path();
  }

  /**
   * Runs the job to its end.
   *
   * @throws RankFailure for the first rank that failed
   */
  public void run(RankCommand command, int size, StatusLine status) throws InterruptedException {
    var pipes = new RankPipes(status.clear());
    Optional<RankFailure> failure;
    try {
      start(command, size, pipes);
      failure = supervise(pipes, status);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot run the ranks: " + e.getMessage(), e);
    } finally {
      stop();
      pipes.drain(INQUEST);
    }
    if (signalled) {
      status.clear().run();
      System.err.println("fm: the job was stopped by a signal");
      reported.countDown();
      // The JVM is about to end with the signal's status, which no other may replace.
      Thread.sleep(Long.MAX_VALUE);
    }
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  private synchronized void start(RankCommand command, int size, RankPipes pipes)
      throws IOException {
    if (stopped) {
      return;
    }
    IntFunction<List<String>> lines = command.install(directory, size);
    for (int next = 0; next < size && !signalled; next++) {
      int rank = next;
      Redirect input = rank == 0 ? Redirect.INHERIT : Redirect.PIPE;
      Process process = new ProcessBuilder(lines.apply(rank)).redirectInput(input).start();
      ranks.add(process);
      process.getOutputStream().close();
      pipes.connect(rank, process);
      var _ = process.onExit().thenRun(() -> exited.add(rank));
    }
  }

  private Optional<RankFailure> supervise(RankPipes pipes, StatusLine status)
      throws IOException, InterruptedException {
    while (ended.size() < ranks.size() && !signalled) {
      awaitExit(TICK.toNanos());
      if (ended.stream().anyMatch(this::hasFailed) || directory.failure().isPresent()) {
        return firstFailure();
      }
      pipes.refresh(directory.isReading(), () -> status.draw().accept(ended.size()));
    }
    return Optional.empty();
  }

  private void awaitExit(long timeoutNs) throws InterruptedException {
    Integer rank = exited.poll(timeoutNs, TimeUnit.NANOSECONDS);
    if (rank != null) {
      ended.add(rank);
    }
  }

  private boolean hasFailed(int rank) {
    return ranks.get(rank).exitValue() != 0;
  }

  /**
   * Peers can notice a rank's end, and fail of it, before its exit status is known, so this waits a
   * little. That also lets rank 0 say why when every rank exits on bad arguments. A rank that threw
   * stays in the job and so is nobody's cause: it comes after those that exited, and those come
   * after any that died without notice.
   */
  private Optional<RankFailure> firstFailure() throws IOException, InterruptedException {
    Optional<RankFailure> thrown = directory.failure();
    List<Integer> leaving = directory.exits();
    long startNs = System.nanoTime();
    while (ended.size() < ranks.size()) {
      Duration patience = ended.containsAll(leaving) ? INQUEST : GRACE;
      long leftNs = patience.toNanos() - (System.nanoTime() - startNs);
      if (leftNs <= 0) {
        break;
      }
      awaitExit(leftNs);
    }
    List<Integer> exits = directory.exits();
    return ended.stream()
        .filter(this::hasFailed)
        .min(Comparator.comparingInt(exits::indexOf))
        .map(rank -> failureOf(rank, exits.contains(rank)))
        .or(() -> thrown);
  }

  private RankFailure failureOf(int rank, boolean orderly) {
    int status = ranks.get(rank).exitValue();
    boolean hasSignals = ranks.get(rank).supportsNormalTermination();
    return hasSignals && !orderly && status > SIGNALLED
        ? RankFailure.killed(rank, status - SIGNALLED)
        : RankFailure.exited(rank, status);
  }

  private void stopOnSignal() {
    signalled = true;
    stop();
    try {
      var _ = reported.await(GRACE.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      // Only the last lines of output are at stake.
    }
  }

  /**
   * Asks the ranks and what they started to end, kills those that do not, and removes the files.
   */
  private synchronized void stop() {
    if (stopped) {
      return;
    }
    stopped = true;
    directory.markStopping();
    // Through handles, since Process.destroy would close the pipes with output still in them.
    List<ProcessHandle> running = new ArrayList<>();
    for (Process rank : ranks) {
      if (rank.isAlive()) {
        running.add(rank.toHandle());
        rank.descendants().forEach(running::add);
      }
    }
    running.forEach(ProcessHandle::destroy);
    awaitRanks(GRACE);
    running.forEach(ProcessHandle::destroyForcibly);
    awaitRanks(GRACE.multipliedBy(10));
    directory.delete();
  }

  private void awaitRanks(Duration time) {
    long startNs = System.nanoTime();
    try {
      for (Process rank : ranks) {
        var _ = rank.waitFor(time.minusNanos(System.nanoTime() - startNs));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      // A signal came just now, and its hook finds nothing left to do.
    }
  }
}
