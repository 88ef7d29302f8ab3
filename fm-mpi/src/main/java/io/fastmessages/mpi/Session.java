package io.fastmessages.mpi;

import io.fastmessages.Endpoint;
import io.fastmessages.FastMessages;
import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.WaitInterruptedException;
import io.fastmessages.launcher.ThisProcess;
import io.fastmessages.layers.collective.CollectiveException;
import io.fastmessages.layers.match.MatchOptions;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.JobAbort;
import io.fastmessages.mpi.error.MpiError;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One rank's MPI, from init to finalize. Any thread of the rank may call, whatever level it asked
 * for. Once two threads do, other uses of the endpoint belong between {@link #enter} and {@link
 * #leave}.
 */
public final class Session {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Endpoint endpoint;
  private final Matcher matcher;
  private final MpiOptions options;
  private final ThreadLevel threadLevel;
  private final Thread mainThread = Thread.currentThread();
  private final SessionLock lock;
  private final Clock clock;
  private final Farewell farewell;
  private final ProgressThread progressThread;
  private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
  private final Deque<Runnable> finishers = new ArrayDeque<>();
  private final int vainPollsPerYield;
  private int vainPolls;

  private Session(Endpoint endpoint, ThreadLevel required, MpiOptions options) {
    this.endpoint = endpoint;
    this.options = options;
    MatchOptions match = options.match();
    matcher = match == null ? Matcher.of(endpoint) : Matcher.of(endpoint, match);
    boolean simulated = endpoint.isSimulated();
    threadLevel = simulated && required == ThreadLevel.MULTIPLE ? ThreadLevel.SERIALIZED : required;
    vainPollsPerYield = endpoint.size() > CORES ? 2 : 128;
    lock = new SessionLock(matcher);
    progressThread = new ProgressThread(matcher, lock);
    clock = new Clock(endpoint, lock);
    farewell = new Farewell(this, matcher);
  }

  /** Starts MPI on the calling rank, with the options of the system properties. */
  public static Session init(ThreadLevel required) {
    return init(required, MpiOptions.fromSystemProperties());
  }

  /** Starts MPI on the calling rank. It waits for no other rank. */
  public static Session init(ThreadLevel required, MpiOptions options) {
    if (isInitialized()) {
      throw new MpiError(ErrorClass.OTHER, "MPI can be initialised only once");
    }
    Session session = new Session(FastMessages.join(), required, options);
    Sessions.add(session);
    if (ThisProcess.isLaunched(session.endpoint)) {
      Ending.superviseLaunched(session.endpoint.rank());
    }
    if (options.progressThread() && !session.endpoint.isSimulated()) {
      session.progressThread.start();
    } else if (session.threadLevel == ThreadLevel.MULTIPLE && session.size() == 1) {
      session.lock.share(); // Or a wait for another thread's message would count as hopeless.
    }
    return session;
  }

  /** Returns the calling rank's session, and throws before init and after finalize. */
  public static Session current() {
    return Sessions.current();
  }

  /** Returns whether the calling rank has called init, even if it has since finalized. */
  public static boolean isInitialized() {
    return Sessions.find() != null;
  }

  /** Returns whether the calling rank has finalized. */
  public static boolean isFinalized() {
    Session session = Sessions.find();
    return session != null && session.isFinished();
  }

  /** Returns seconds from an arbitrary origin: virtual ones on the simulator. */
  public static double wtime() {
    Session session = Sessions.find();
    if (session == null || session.isFinished()) {
      return FastMessages.join().nanoTime() / 1e9;
    }
    return session.clock.readNs() / 1e9;
  }

  /** Returns the resolution of {@link #wtime} in seconds. */
  public static double wtick() {
    return 1e-9;
  }

  /** Returns the name of the machine. */
  public static String processorName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return InetAddress.getLoopbackAddress().getHostName();
    }
  }

  /** Ends the job with that exit status. It never returns. */
  @SuppressWarnings("DoNotCallSuggester")
  public static void abort(int code) {
    throw JobAbort.raise(code, "called MPI abort with code " + code);
  }

  /** Returns the error that a failure beneath MPI stands for, or else the failure itself. */
  public static RuntimeException translate(RuntimeException failure) {
    boolean ofNetwork =
        failure instanceof PeerLostException
            || failure instanceof PeerClosedException
            || failure instanceof CollectiveException
            || failure instanceof WaitInterruptedException;
    return ofNetwork
        ? new MpiError(ErrorClass.OTHER, String.valueOf(failure.getMessage()), failure)
        : failure;
  }

  /**
   * Finalizes: runs the actions given to {@link #onFinish}, and waits for every rank. Buffered and
   * freed sends go on meanwhile, so whatever is ever received has left by then.
   */
  public void finish() {
    enter();
    try {
      while (!finishers.isEmpty()) {
        finishers.pop().run();
      }
      lock.close();
      RuntimeException failure = progressThread.stop();
      if (failure != null) {
        throw failure;
      }
      farewell.meet();
    } catch (RuntimeException e) {
      throw translate(e);
    } finally {
      leave();
    }
  }

  /** Has {@code action} run at the start of finalize, before the actions given earlier. */
  public void onFinish(Runnable action) {
    enter();
    finishers.push(action);
    leave();
  }

  /** Returns the rank's one object of that class, which {@code maker} makes on the first call. */
  public <T> T part(Class<T> type, Function<Session, T> maker) {
    Object part = parts.get(type);
    if (part == null) {
      enter();
      try {
        part = parts.get(type);
        if (part == null) {
          part = maker.apply(this); // Not in computeIfAbsent: a part may ask for other parts.
          parts.put(type, part);
        }
      } finally {
        leave();
      }
    }
    return type.cast(part);
  }

  /** Takes the rank's lock, which is reentrant. A wait lets go of it while other threads call. */
  public void enter() {
    lock.enter();
  }

  /** Undoes one {@link #enter}. */
  public void leave() {
    lock.leave();
  }

  /** Returns the lock behind {@link #enter}, for the calls that programs make in loops. */
  public SessionLock lock() {
    return lock;
  }

  boolean isFinished() {
    return lock.isClosed();
  }

  /** Advances transfers without waiting. */
  public void progress() {
    run(matcher::progress);
  }

  /** Runs a call under the lock, and turns a failure of the network into an {@link MpiError}. */
  public <T> T locked(Supplier<T> call) {
    enter();
    try {
      return call.get();
    } catch (RuntimeException e) {
      throw translate(e);
    } finally {
      leave();
    }
  }

  /** As {@link #locked}, for a call with no result. */
  public void run(Runnable call) {
    locked(
        () -> {
          call.run();
          return call;
        });
  }

  /**
   * As {@link #locked}, for a test or probe. After many that found null, other ranks get to run.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is how ranks share too few cores.
  public <T> @Nullable T poll(Look<T> look) {
    T found;
    enter();
    try {
      found = look.find();
    } catch (RuntimeException e) {
      throw translate(e);
    } finally {
      leave();
    }
    if (found != null) {
      vainPolls = 0;
    } else if (++vainPolls >= vainPollsPerYield && !endpoint.isSimulated()) {
      vainPolls = 0;
      Thread.yield();
    }
    return found;
  }

  /** A test or a probe. */
  @FunctionalInterface
  public interface Look<T> {
    /** Returns what it found, or null. */
    @Nullable T find();
  }

  /** Advances transfers until {@code done} holds; {@code what} completes "waiting for". */
  public void await(BooleanSupplier done, Supplier<String> what) {
    run(() -> matcher.await(done, what));
  }

  /** Returns the rank in the job. */
  public int rank() {
    return endpoint.rank();
  }

  /** Returns the number of ranks in the job. */
  public int size() {
    return endpoint.size();
  }

  /** Returns the endpoint, which MPI shares with other layers. */
  public Endpoint endpoint() {
    return endpoint;
  }

  /** Returns the matcher, for use between {@link #enter} and {@link #leave}. */
  public Matcher matcher() {
    return matcher;
  }

  /** Returns the options. */
  public MpiOptions options() {
    return options;
  }

  /** Returns the level asked for, but on the simulator at most {@link ThreadLevel#SERIALIZED}. */
  public ThreadLevel threadLevel() {
    return threadLevel;
  }

  /** Returns whether the calling thread is the one that called init. */
  public boolean isMainThread() {
    return mainThread.equals(Thread.currentThread());
  }
}
