package io.fastmessages.cli.launch.local;

import java.lang.StackWalker.Option;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a rewritten program calls in place of the JDK methods that act on the whole JVM. It is
 * public for those programs' sake only.
 */
public final class ProcessCalls {
  private ProcessCalls() {}

  /** Stands for {@link System#exit}. */
  @SuppressWarnings("DoNotCallSuggester") // Never returning is its purpose.
  public static void exit(int status) {
    throw caller().exit(status);
  }

  /** Stands for {@link Runtime#exit}. */
  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  /** Stands for {@link Runtime#halt}. */
  public static void halt(Runtime runtime, int status) {
    caller().dropShutdownHooks();
    exit(status);
  }

  /** Stands for {@link Runtime#addShutdownHook}. */
  public static void addShutdownHook(Runtime runtime, Thread hook) {
    runtime.addShutdownHook(hook);
    caller().noteShutdownHook(hook);
  }

  /** Stands for {@link IO#readln()}, whose one buffer would show rank 0's input to all. */
  public static @Nullable String readln() {
    return StandardStreams.mayRead() ? IO.readln() : null;
  }

  /** Stands for {@link IO#readln(String)}. */
  public static @Nullable String readln(String prompt) {
    IO.print(prompt);
    return readln();
  }

  /** Stands for {@link Thread#ofPlatform}. */
  public static Thread.Builder.OfPlatform ofPlatform() {
    return RankProcess.onMainThread() ? Thread.ofPlatform().daemon(false) : Thread.ofPlatform();
  }

  /** Stands for {@code Thread::new}. */
  public static Thread newThread(Runnable task) {
    var thread = new Thread(task);
    created(thread);
    return thread;
  }

  /**
   * Follows each constructor of {@link Thread}. A rank's main thread is a daemon if it is virtual,
   * and must not pass that on, since a process's main thread is none.
   */
  public static void created(Thread thread) {
    if (RankProcess.onMainThread()) {
      thread.setDaemon(false);
    }
  }

  /** Opens each {@code catch} and {@code finally} block, and skips it once the rank is over. */
  public static void caught(Throwable thrown) throws Throwable {
    RankProcess process = RankProcess.current();
    if (process != null && process.isUnwinding()) {
      throw thrown;
    }
  }

  /**
   * Goes by the calling code first: a thread of the common pool serves every rank. Code that ranks
   * share never runs on such a thread.
   */
  private static RankProcess caller() {
    return StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
        .walk(
            frames ->
                frames
                    .map(frame -> RankLoaders.ownerOf(frame.getDeclaringClass().getClassLoader()))
                    .filter(Objects::nonNull)
                    .findFirst())
        .orElseGet(RankProcess::ofThread);
  }
}
