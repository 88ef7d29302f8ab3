package io.fastmessages.cli.launch.local;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.cli.launch.Aborts;
import io.fastmessages.cli.launch.MainMethod;
import io.fastmessages.cli.launch.RankFailure;
import io.fastmessages.cli.launch.StatusLine;
import io.fastmessages.cli.launch.sharing.RankStatics;
import io.fastmessages.cli.launch.sharing.SharedCode;
import io.fastmessages.cli.program.Program;
import io.fastmessages.sim.Myrinet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a program once on every rank of a network in this JVM, each as if it were a process. */
public final class LocalJob {
  private static final Duration TICK = Duration.ofMillis(100);

  /** How long ranks get to stop once the job is over. One that only computes never notices. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** With fewer ranks, a copy of the code for each costs less than slower static fields do. */
  private static final int MIN_RANKS_TO_MOVE_STATICS = 32;

  private final Program program;
  private final RankLoaders separateCopies;
  private final ClassLoader ranklessLoader;
  private final String mainClass;
  private final List<String> arguments;
  private final AtomicInteger ranksStarted = new AtomicInteger();
  private final AtomicInteger ranksEnded = new AtomicInteger();
  private final AtomicReference<@Nullable RankFailure> firstFailure = new AtomicReference<>();
  private volatile @Nullable StandardStreams streams;

  /**
   * Prepares a job.
   *
   * @throws IllegalArgumentException if the program has no main method
   */
  public LocalJob(Program program, List<String> arguments) {
    this.program = program;
    separateCopies = new RankLoaders(program);
    ranklessLoader = separateCopies.create(null);
    mainClass = MainMethod.find(program.mainCandidates(), ranklessLoader).type().getName();
    this.arguments = List.copyOf(arguments);
  }

  /** Makes something that may name the program's classes, through the context class loader. */
  public <T> T withProgramClasses(Supplier<T> factory) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(ranklessLoader);
    try {
      return factory.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /**
   * Runs the job to its end, and takes over the JVM's standard streams for that.
   *
   * @throws RankFailure for the first rank that failed
   * @throws ExecutionException with what the network itself threw, such as a deadlock report
   */
  public void run(Network network, StatusLine status)
      throws ExecutionException, InterruptedException {
    var shared = new StandardStreams(status.clear());
    streams = shared;
    Thread.setDefaultUncaughtExceptionHandler(RankProcess::reportUncaught);
    if (program.dialect() != null) {
      Aborts.handleWith(RankProcess::abort);
    }
    RankLoaders loaders = loadersFor(network);
    var ranks = new FutureTask<Void>(() -> network.run(fm -> runRank(fm, loaders)), null);
    withProgramClasses(() -> Thread.ofPlatform().name("fm-job").daemon().start(ranks));
    try {
      long ticksLeft = GRACE.dividedBy(TICK);
      while (ticksLeft > 0 && !await(ranks)) {
        shared.ifScreenIsFree(() -> status.draw().accept(ranksEnded.get()));
        if (hasFailed() || ranksEnded.get() == network.size()) {
          ticksLeft--;
        }
      }
    } finally {
      for (int rank = 0; rank < network.size(); rank++) {
        shared.flush(rank);
      }
    }
    RankFailure failure = firstFailure.get();
    if (failure != null) {
      throw failure;
    }
  }

  private static boolean await(FutureTask<Void> ranks)
      throws ExecutionException, InterruptedException {
    try {
      ranks.get(TICK.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException _) {
      return false;
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof RankFailure)) {
        throw e;
      }
    }
    return true;
  }

  private RankLoaders loadersFor(Network network) {
    boolean moveStatics = network instanceof Myrinet && network.size() >= MIN_RANKS_TO_MOVE_STATICS;
    return SharedCode.of(program, mainClass, moveStatics)
        .map(code -> new RankLoaders(program, code))
        .orElse(separateCopies);
  }

  private void runRank(Endpoint endpoint, RankLoaders loaders) {
    ranksStarted.incrementAndGet();
    RankStatics.startRank(loaders.holders());
    var process = new RankProcess(this, endpoint);
    process.run(
        loaders.create(process),
        mainClass,
        program.arguments(endpoint.rank(), endpoint.size(), arguments));
  }

  void rankEnded(int rank) {
    StandardStreams shared = streams;
    if (shared != null) {
      shared.flush(rank);
    }
    ranksEnded.incrementAndGet();
  }

  void fail(RankFailure failure) {
    firstFailure.compareAndSet(null, failure);
  }

  boolean hasStarted(int ranks) {
    return ranksStarted.get() == ranks;
  }

  boolean hasFailed() {
    return firstFailure.get() != null;
  }
}
