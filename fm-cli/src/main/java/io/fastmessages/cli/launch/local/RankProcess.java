package io.fastmessages.cli.launch.local;

import io.fastmessages.Endpoint;
import io.fastmessages.UndeliveredException;
import io.fastmessages.cli.launch.MainMethod;
import io.fastmessages.cli.launch.MissingFinalize;
import io.fastmessages.cli.launch.RankFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One rank in the role of a process: its classes, its threads and its exit. */
final class RankProcess {
  private static final InheritableThreadLocal<RankProcess> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected RankProcess childValue(RankProcess parent) {
          if (parent != null) {
            parent.hasThreads = true;
          }
          return parent;
        }
      };

  /** Unwinds the threads of a rank that has ended. */
  private static final class Exit extends Error {
    private Exit() {
      super("the rank has ended", null, false, false);
    }
  }

  private final LocalJob job;
  private final Endpoint endpoint;
  private final Thread mainThread = Thread.currentThread();
  private final Set<Thread> shutdownHooks = new CopyOnWriteArraySet<>();
  private final AtomicBoolean ending = new AtomicBoolean();
  private final CompletableFuture<Optional<RankFailure>> outcome = new CompletableFuture<>();
  private volatile boolean hasThreads;

  /** Makes the calling thread the main thread of a new process. */
  RankProcess(LocalJob job, Endpoint endpoint) {
    this.job = job;
    this.endpoint = endpoint;
  }

  /** Returns the calling thread's process. Shutdown hooks outlive theirs, and so have none. */
  static @Nullable RankProcess current() {
    RankProcess process = CURRENT.get();
    return process == null || process.shutdownHooks.contains(Thread.currentThread())
        ? null
        : process;
  }

  /** Returns the process that the calling thread descends from, even if it has ended. */
  static RankProcess ofThread() {
    RankProcess process = CURRENT.get();
    if (process == null) {
      throw new IllegalStateException("only a rank's program may make this call");
    }
    return process;
  }

  /** Reports what ends a thread as the JVM does, unless it is its rank's exit. */
  static void reportUncaught(Thread thread, Throwable thrown) {
    if (!(thrown instanceof Exit)) {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      thrown.printStackTrace(System.err);
    }
  }

  static boolean onMainThread() {
    RankProcess process = current();
    return process != null && process.mainThread.equals(Thread.currentThread());
  }

  int rank() {
    return endpoint.rank();
  }

  boolean ended() {
    return outcome.isDone();
  }

  /** Runs the program to the process's end, and throws if that end is a failure. */
  void run(ClassLoader loader, String mainClass, List<String> arguments) {
    CURRENT.set(this);
    mainThread.setContextClassLoader(loader);
    try {
      MainMethod.find(List.of(mainClass), loader).invoke(arguments);
      awaitOtherThreads();
      if (!isUnwinding()) {
        MissingFinalize.supply();
      }
      end(null);
    } catch (UndeliveredException e) {
      // After an exit in a handler, the close comes last and can still fail the job.
      RankFailure failure = RankFailure.threw(rank(), e);
      job.fail(failure);
      end(failure);
      throw failure;
    } catch (Throwable thrown) {
      end(RankFailure.threw(rank(), thrown));
    } finally {
      CURRENT.remove();
    }
    // Another of the rank's threads may still be ending it.
    Optional<RankFailure> failure = outcome.join();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  /** Ends the process from any thread, and returns what that thread must throw. */
  Error exit(int status) {
    if (status != 0 && !job.hasStarted(endpoint.size())) {
      letOthersStart();
    }
    end(status == 0 ? null : RankFailure.exited(rank(), status));
    return new Exit();
  }

  /** Ends the job for the calling thread's rank, if it has one, and then does not return. */
  static void abort(String reason, int status) {
    RankProcess process = CURRENT.get();
    if (process != null) {
      if (!process.job.hasStarted(process.endpoint.size())) {
        process.letOthersStart();
      }
      process.end(RankFailure.aborted(process.rank(), reason, status));
      throw new Exit();
    }
  }

  /**
   * Given bad arguments, every rank exits at once and only rank 0 says why. Simulated ranks start
   * one at a time, so the first must give up its turn or that would never be printed.
   */
  private void letOthersStart() {
    try {
      endpoint.extractUntil(() -> false, Duration.ofNanos(1));
    } catch (RuntimeException _) {
      // The endpoint cannot wait here, and the exit status matters more than why.
    }
  }

  boolean isUnwinding() {
    return ending.get() || job.hasFailed();
  }

  void noteShutdownHook(Thread hook) {
    shutdownHooks.add(hook);
  }

  void dropShutdownHooks() {
    shutdownHooks.forEach(Runtime.getRuntime()::removeShutdownHook);
  }

  private void end(@Nullable RankFailure cause) {
    if (ending.getAndSet(true)) {
      return;
    }
    // An interrupt that the program left standing must not cut the last messages off.
    Thread.interrupted();
    RankFailure failure = cause;
    if (cause != null) {
      // Before the close, which may make other ranks fail in turn.
      job.fail(cause);
    }
    if (cause == null || cause.exited()) {
      try {
        endpoint.close();
      } catch (RuntimeException | Error e) {
        failure = RankFailure.threw(rank(), e);
        job.fail(failure);
      }
    }
    job.rankEnded(rank());
    outcome.complete(Optional.ofNullable(failure));
    otherThreads().forEach(Thread::interrupt);
    if (!mainThread.equals(Thread.currentThread())) {
      mainThread.interrupt();
    }
  }

  private void awaitOtherThreads() {
    for (boolean waited = true; waited; ) {
      waited = false;
      for (Thread thread : otherThreads()) {
        if (!thread.isDaemon()) {
          waited = true;
          try {
            thread.join();
          } catch (InterruptedException _) {
            if (isUnwinding()) {
              return;
            }
          }
        }
      }
    }
  }

  /** Returns the live platform threads that inherited this rank's class loader. */
  private List<Thread> otherThreads() {
    List<Thread> threads = new ArrayList<>();
    if (hasThreads) {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (equals(RankLoaders.ownerOf(thread.getContextClassLoader()))
            && !thread.equals(mainThread)
            && !thread.equals(Thread.currentThread())) {
          threads.add(thread);
        }
      }
    }
    return threads;
  }
}
