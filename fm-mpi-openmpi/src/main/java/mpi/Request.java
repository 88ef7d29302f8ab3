package mpi;

import io.fastmessages.mpi.comm.Communicator;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Requests;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way. Completing it makes it null, unless it is persistent. Null and inactive
 * requests count as complete, with an empty status; in arrays they are passed over.
 */
public class Request implements Freeable {
  private final io.fastmessages.mpi.p2p.@Nullable Request engine;
  private final @Nullable Communicator comm;

  Request(io.fastmessages.mpi.p2p.@Nullable Request engine, @Nullable Communicator comm) {
    this.engine = engine;
    this.comm = comm;
  }

  /**
   * Unlike {@code new}, it allocates after its arguments, which spares the collector's barriers.
   */
  static Request of(io.fastmessages.mpi.p2p.Request engine, Communicator comm) {
    return new Request(engine, comm);
  }

  final io.fastmessages.mpi.p2p.Request live() {
    return Errors.given(engine, ErrorClass.REQUEST, "the request");
  }

  final MPIException fail(String call, MpiError error) {
    return Errors.raise(call, comm, error);
  }

  private <T extends @Nullable Object> T get(String call, Supplier<T> body) throws MPIException {
    try {
      return body.get();
    } catch (MpiError e) {
      throw fail(call, e);
    }
  }

  /**
   * Makes a call on an array. Its first request that has a communicator chooses the error handler.
   */
  static <T extends @Nullable Object> T on(
      String call, Request[] requests, Function<Requests, T> body) throws MPIException {
    if (requests == null) {
      throw Errors.raise(call, null, new MpiError(ErrorClass.ARG, "the array of requests is null"));
    }
    try {
      return body.apply(
          Requests.of(requests.length, i -> requests[i] == null ? null : requests[i].engine));
    } catch (MpiError e) {
      throw Arrays.stream(requests)
          .filter(r -> r != null && r.comm != null)
          .findFirst()
          .orElse(MPI.REQUEST_NULL)
          .fail(call, e);
    }
  }

  private static Status @Nullable [] statuses(io.fastmessages.mpi.p2p.Status @Nullable [] found) {
    return found == null ? null : wrap(found);
  }

  private static Status[] wrap(io.fastmessages.mpi.p2p.Status[] found) {
    Status[] statuses = new Status[found.length];
    Arrays.setAll(statuses, i -> new Status(found[i]));
    return statuses;
  }

  private static int @Nullable [] indexes(io.fastmessages.mpi.p2p.Status @Nullable [] found) {
    return found == null ? null : Arrays.stream(found).mapToInt(status -> status.index()).toArray();
  }

  /** Returns whether it is REQUEST_NULL, completed or freed. */
  public final boolean isNull() {
    return engine == null || engine.isNull();
  }

  /** Gives the handle back. An operation under way still completes. */
  @Override
  public void free() throws MPIException {
    try {
      if (!isNull()) {
        live().free();
      }
    } catch (MpiError e) {
      throw fail("Request.free", e);
    }
  }

  /** Asks for the operation to be withdrawn. It must still be completed, and its status tells. */
  public final void cancel() throws MPIException {
    try {
      live().cancel();
    } catch (MpiError e) {
      throw fail("cancel", e);
    }
  }

  /** Waits for completion. */
  public final void waitFor() throws MPIException {
    try {
      if (engine != null) {
        engine.await();
      }
    } catch (MpiError e) {
      throw fail("waitFor", e);
    }
  }

  /** Waits for completion, and returns the status. */
  public final Status waitStatus() throws MPIException {
    return get("waitStatus", () -> engine == null ? new Status() : new Status(engine.await()));
  }

  /** Completes it if that needs no wait, and returns whether it did. */
  public final boolean test() throws MPIException {
    return get("test", () -> engine == null || engine.test() != null);
  }

  /** Completes it if that needs no wait, and returns the status or else null. */
  public final @Nullable Status testStatus() throws MPIException {
    return this.<@Nullable Status>get(
        "testStatus", () -> engine == null ? new Status() : Status.of(engine.test()));
  }

  /** Returns what {@link #testStatus} would, but leaves the request as it is. */
  public final @Nullable Status getStatus() throws MPIException {
    return this.<@Nullable Status>get(
        "getStatus", () -> engine == null ? new Status() : Status.of(engine.peek()));
  }

  /** Completes one and returns its index, or UNDEFINED if none is active. */
  public static int waitAny(Request[] requests) throws MPIException {
    return on("waitAny", requests, all -> all.waitAny().index());
  }

  /** Completes one and returns its status, which has the index. */
  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    return on("waitAnyStatus", requests, all -> new Status(all.waitAny()));
  }

  /** Completes one if that needs no wait, and returns its index or else UNDEFINED. */
  public static int testAny(Request[] requests) throws MPIException {
    return on(
        "testAny",
        requests,
        all -> {
          var found = all.testAny();
          return found == null ? MPI.UNDEFINED : found.index();
        });
  }

  /** Completes one if that needs no wait, and returns its status or else null. */
  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    return Request.<@Nullable Status>on("testAnyStatus", requests, all -> Status.of(all.testAny()));
  }

  /** Completes all. */
  public static void waitAll(Request[] requests) throws MPIException {
    on(
        "waitAll",
        requests,
        all -> {
          all.finishAll();
          return all;
        });
  }

  /** Completes all and returns their statuses. */
  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    return on("waitAllStatus", requests, all -> wrap(all.waitAll()));
  }

  /** Completes all if that needs no wait, and otherwise none. */
  public static boolean testAll(Request[] requests) throws MPIException {
    return on("testAll", requests, all -> all.testAll() != null);
  }

  /** Completes all if that needs no wait, and returns their statuses or else null. */
  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return Request.<Status @Nullable []>on(
        "testAllStatus", requests, all -> statuses(all.testAll()));
  }

  /** Completes at least one and returns their indexes, or null if none is active. */
  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return Request.<int @Nullable []>on("waitSome", requests, all -> indexes(all.waitSome()));
  }

  /** Completes at least one and returns their statuses, or null if none is active. */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return Request.<Status @Nullable []>on(
        "waitSomeStatus", requests, all -> statuses(all.waitSome()));
  }

  /** Completes those that need no wait and returns their indexes, or null if none is active. */
  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return Request.<int @Nullable []>on("testSome", requests, all -> indexes(all.testSome()));
  }

  /** Completes those that need no wait and returns their statuses, or null if none is active. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return Request.<Status @Nullable []>on(
        "testSomeStatus", requests, all -> statuses(all.testSome()));
  }
}
