package io.fastmessages.cli.launch.sharing;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One rank's static fields of one class, when ranks share their code. {@link StaticsMover} writes
 * the subclasses, which call {@link #of}. Initialisation follows section 5.5 of the JVM
 * specification.
 */
public abstract class RankStatics {
  private static final InheritableThreadLocal<AtomicReferenceArray<@Nullable RankStatics>> OF_RANK =
      new InheritableThreadLocal<>();

  private final ReentrantLock initialising = new ReentrantLock();
  private volatile boolean ready;
  private @Nullable Throwable failure;

  /** Makes fields that have their default values. */
  protected RankStatics() {}

  /** Initialises the superclass, and then runs what was the static initialiser. */
  protected abstract void initialise();

  /** Gives the calling thread, and those that descend from it, static fields of their own. */
  public static void startRank(int holders) {
    OF_RANK.set(new AtomicReferenceArray<>(holders));
  }

  /** Returns the calling rank's instance of the subclass with this number, initialised. */
  public static RankStatics of(int number, Class<? extends RankStatics> type) {
    AtomicReferenceArray<@Nullable RankStatics> all = OF_RANK.get();
    if (all == null) {
      throw new IllegalStateException("only a rank's program may use its static fields");
    }
    RankStatics statics = all.get(number);
    if (statics == null) {
      RankStatics fresh = create(type);
      RankStatics earlier = all.compareAndExchange(number, null, fresh);
      statics = earlier == null ? fresh : earlier;
    }
    if (!statics.ready && !statics.initialising.isHeldByCurrentThread()) {
      statics.initialiseOnce();
    }
    return statics;
  }

  private static RankStatics create(Class<? extends RankStatics> type) {
    try {
      return type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make " + type, e);
    }
  }

  private void initialiseOnce() {
    initialising.lock();
    try {
      if (failure != null) {
        String name = getClass().getName().replace(StaticsMover.HOLDER_SUFFIX, "");
        var error = new NoClassDefFoundError("Could not initialize class " + name);
        error.initCause(failure);
        throw error;
      }
      if (!ready) {
        runInitialiser();
      }
    } finally {
      initialising.unlock();
    }
  }

  private void runInitialiser() {
    try {
      initialise();
      ready = true;
    } catch (Throwable thrown) {
      Error error = thrown instanceof Error own ? own : new ExceptionInInitializerError(thrown);
      failure = error;
      throw error;
    }
  }
}
