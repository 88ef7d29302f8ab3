package mpi;

import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Requests;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive under way. The wait or test that finds it complete makes it null, unless it is
 * persistent. In an array, null requests and Java's {@code null} are passed over.
 */
public class Request {
  final io.fastmessages.mpi.p2p.@Nullable Request request;
  final @Nullable Comm comm;
  private final @Nullable Datatype type;

  Request(
      io.fastmessages.mpi.p2p.@Nullable Request request,
      @Nullable Comm comm,
      @Nullable Datatype type) {
    this.request = request;
    this.comm = comm;
    this.type = type;
  }

  /**
   * Unlike {@code new}, it allocates after its arguments, which spares the collector's barriers.
   */
  static Request of(io.fastmessages.mpi.p2p.Request request, Comm comm, Datatype type) {
    return new Request(request, comm, type);
  }

  /** Waits until the operation is complete. A null request gives an empty status. */
  public Status Wait() {
    try {
      return request == null ? new Status() : new Status(request.await(), type);
    } catch (MpiError e) {
      throw failure("Wait", e);
    }
  }

  /** Returns what {@link #Wait} would, or null if it would have to wait. */
  public @Nullable Status Test() {
    if (request == null) {
      return new Status();
    }
    try {
      var status = request.test();
      return status == null ? null : new Status(status, type);
    } catch (MpiError e) {
      throw failure("Test", e);
    }
  }

  /** Returns whether this request has been completed or freed. */
  public boolean Is_null() {
    return request == null || request.isNull();
  }

  /** Tries to cancel. The request must still be completed: see {@link Status#Test_cancelled}. */
  public void Cancel() {
    try {
      if (request != null && request.isActive()) {
        request.cancel();
      }
    } catch (MpiError e) {
      throw failure("Cancel", e);
    }
  }

  /** Makes this request null. An operation under way goes on. */
  public void Free() {
    try {
      if (request != null && !request.isNull()) {
        request.free();
      }
    } catch (MpiError e) {
      throw failure("Free", e);
    }
  }

  /** Does nothing. It is empty, so the JVM registers no finalizer. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() {}

  /** Waits for one request, named by {@link Status#index}: undefined if none was active. */
  public static Status Waitany(@Nullable Request[] requests) {
    return indexed(requests, onAll("Waitany", requests, Requests::waitAny));
  }

  /** Returns what {@link #Waitany} would, or null if it would have to wait. */
  public static @Nullable Status Testany(@Nullable Request[] requests) {
    var status =
        Request.<io.fastmessages.mpi.p2p.@Nullable Status>onAll(
            "Testany", requests, Requests::testAny);
    return status == null ? null : indexed(requests, status);
  }

  /** Waits for all requests, and returns their statuses in the same order. */
  public static Status[] Waitall(@Nullable Request[] requests) {
    return inOrder(requests, onAll("Waitall", requests, Requests::waitAll));
  }

  /** Returns what {@link #Waitall} would, or null, completing none, if it would have to wait. */
  public static Status @Nullable [] Testall(@Nullable Request[] requests) {
    var statuses =
        Request.<io.fastmessages.mpi.p2p.Status @Nullable []>onAll(
            "Testall", requests, Requests::testAll);
    return statuses == null ? null : inOrder(requests, statuses);
  }

  /** Waits for at least one request, and completes all it can. Null if none was active. */
  public static Status @Nullable [] Waitsome(@Nullable Request[] requests) {
    return some("Waitsome", requests, Requests::waitSome);
  }

  /** Completes all the requests it can, perhaps none. Null if none was active. */
  public static Status @Nullable [] Testsome(@Nullable Request[] requests) {
    return some("Testsome", requests, Requests::testSome);
  }

  RuntimeException failure(String call, MpiError error) {
    return comm == null ? new MPIException(call, error) : comm.failure(call, error);
  }

  static <T extends @Nullable Object> T onAll(
      String call, @Nullable Request[] requests, Function<Requests, T> body) {
    try {
      int length = Arguments.given(requests, "the array of requests").length;
      return body.apply(Requests.of(length, i -> unwrap(requests[i])));
    } catch (MpiError e) {
      throw MPI.COMM_WORLD.failure(call, e);
    }
  }

  private static io.fastmessages.mpi.p2p.@Nullable Request unwrap(@Nullable Request request) {
    return request == null ? null : request.request;
  }

  private static Status @Nullable [] some(
      String call,
      @Nullable Request[] requests,
      Function<Requests, io.fastmessages.mpi.p2p.Status @Nullable []> body) {
    var done = Request.<io.fastmessages.mpi.p2p.Status @Nullable []>onAll(call, requests, body);
    return done == null
        ? null
        : Arrays.stream(done).map(status -> indexed(requests, status)).toArray(Status[]::new);
  }

  private static Status[] inOrder(
      @Nullable Request[] requests, io.fastmessages.mpi.p2p.Status[] done) {
    Status[] statuses = new Status[done.length];
    Arrays.setAll(statuses, i -> at(requests, i, done[i]));
    return statuses;
  }

  private static Status indexed(@Nullable Request[] requests, io.fastmessages.mpi.p2p.Status done) {
    return done.index() < 0 ? new Status() : at(requests, done.index(), done);
  }

  private static Status at(
      @Nullable Request[] requests, int index, io.fastmessages.mpi.p2p.Status done) {
    Request request = requests[index];
    Status status = new Status(done, request == null ? null : request.type);
    status.index = index;
    return status;
  }
}
