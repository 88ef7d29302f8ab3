package io.fastmessages.launcher;

import io.fastmessages.Endpoint;
import io.fastmessages.SharedMemory;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The endpoint of a JVM that is one rank as a whole, and so the same for all of its threads. */
public final class ThisProcess {
  private static volatile @Nullable Endpoint endpoint;
  private static volatile @Nullable Endpoint launched;

  private ThisProcess() {}

  /** Makes this JVM the rank that {@code joined} belongs to. A launcher calls it before main. */
  public static synchronized void become(Endpoint joined) {
    if (endpoint != null) {
      throw new IllegalStateException("this process already is a rank of a job");
    }
    endpoint = joined;
  }

  /** Returns this JVM's endpoint, in a job of one rank if no launcher started it. */
  public static Endpoint endpoint() {
    Endpoint known = endpoint;
    return known != null ? known : join();
  }

  /** Returns whether {@code fm} is this JVM's endpoint in a job of srun, mpirun or mpiexec. */
  public static boolean isLaunched(Endpoint fm) {
    return fm.equals(launched);
  }

  private static synchronized Endpoint join() {
    Endpoint known = endpoint;
    if (known == null) {
      Map<String, String> variables = System.getenv();
      launched = Launch.of(variables).map(it -> LaunchedRank.join(it, variables)).orElse(null);
      known = Objects.requireNonNullElseGet(launched, () -> SharedMemory.create(1).endpoint(0));
      endpoint = known;
    }
    return known;
  }
}
