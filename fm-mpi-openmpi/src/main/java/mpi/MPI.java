package mpi;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.ThreadLevel;
import io.fastmessages.mpi.comm.Communicators;
import io.fastmessages.mpi.comm.ErrorHandler;
import io.fastmessages.mpi.comm.RankGroup;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.SendBuffer;
import io.fastmessages.mpi.type.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entry to MPI, with the predefined handles. A handle here stands for the calling rank's own
 * object, so ranks may share a JVM.
 */
public final class MPI extends Constants {
  public static final Intracomm COMM_WORLD = new Intracomm(Handle.Predefined.WORLD);
  public static final Intracomm COMM_SELF = new Intracomm(Handle.Predefined.SELF);

  public static final Datatype DATATYPE_NULL =
      new Datatype(io.fastmessages.mpi.type.Datatype.NULL, Element.BYTE);
  public static final Datatype BYTE =
      new Datatype(io.fastmessages.mpi.type.Datatype.BYTE, Element.BYTE);
  public static final Datatype CHAR =
      new Datatype(io.fastmessages.mpi.type.Datatype.CHAR, Element.CHAR);
  public static final Datatype SHORT =
      new Datatype(io.fastmessages.mpi.type.Datatype.SHORT, Element.SHORT);
  public static final Datatype BOOLEAN =
      new Datatype(io.fastmessages.mpi.type.Datatype.BOOLEAN, Element.BOOLEAN);
  public static final Datatype INT =
      new Datatype(io.fastmessages.mpi.type.Datatype.INT, Element.INT);
  public static final Datatype LONG =
      new Datatype(io.fastmessages.mpi.type.Datatype.LONG, Element.LONG);
  public static final Datatype FLOAT =
      new Datatype(io.fastmessages.mpi.type.Datatype.FLOAT, Element.FLOAT);
  public static final Datatype DOUBLE =
      new Datatype(io.fastmessages.mpi.type.Datatype.DOUBLE, Element.DOUBLE);
  public static final Datatype PACKED =
      new Datatype(io.fastmessages.mpi.type.Datatype.PACKED, Element.BYTE);
  public static final Datatype FLOAT_COMPLEX =
      new Datatype(io.fastmessages.mpi.type.Datatype.FLOAT_COMPLEX, Element.FLOAT);
  public static final Datatype DOUBLE_COMPLEX =
      new Datatype(io.fastmessages.mpi.type.Datatype.DOUBLE_COMPLEX, Element.DOUBLE);
  public static final Datatype INT2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.INT2, Element.BYTE);
  public static final Datatype SHORT_INT =
      new Datatype(io.fastmessages.mpi.type.Datatype.SHORT_INT, Element.BYTE);
  public static final Datatype LONG_INT =
      new Datatype(io.fastmessages.mpi.type.Datatype.LONG_INT, Element.BYTE);
  public static final Datatype FLOAT_INT =
      new Datatype(io.fastmessages.mpi.type.Datatype.FLOAT_INT, Element.BYTE);
  public static final Datatype DOUBLE_INT =
      new Datatype(io.fastmessages.mpi.type.Datatype.DOUBLE_INT, Element.BYTE);

  public static final Int2 int2 = new Int2(INT2);
  public static final ShortInt shortInt = new ShortInt(SHORT_INT);
  public static final LongInt longInt = new LongInt(LONG_INT);
  public static final FloatInt floatInt = new FloatInt(FLOAT_INT);
  public static final DoubleInt doubleInt = new DoubleInt(DOUBLE_INT);

  public static final Op MAX = new Op(Operation.MAX);
  public static final Op MIN = new Op(Operation.MIN);
  public static final Op SUM = new Op(Operation.SUM);
  public static final Op PROD = new Op(Operation.PROD);
  public static final Op LAND = new Op(Operation.LAND);
  public static final Op BAND = new Op(Operation.BAND);
  public static final Op LOR = new Op(Operation.LOR);
  public static final Op BOR = new Op(Operation.BOR);
  public static final Op LXOR = new Op(Operation.LXOR);
  public static final Op BXOR = new Op(Operation.BXOR);
  public static final Op MINLOC = new Op(Operation.MINLOC);
  public static final Op MAXLOC = new Op(Operation.MAXLOC);

  // These two are for one-sided calls, and no reduction takes them.
  public static final Op REPLACE = new Op(null);
  public static final Op NO_OP = new Op(null);

  public static final Request REQUEST_NULL = new Request(null, null);
  public static final Group GROUP_EMPTY = new Group(RankGroup.EMPTY);
  public static final Info INFO_ENV = new Info(null);
  public static final Info INFO_NULL = new Info(null);

  /** Ends the job with the error's message. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(ErrorHandler.FATAL);

  /** Ends the communicator's ranks, and with them the job. */
  public static final Errhandler ERRORS_ABORT = new Errhandler(ErrorHandler.ABORT);

  /** Lets the call throw {@link MPIException}. This is the default. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(ErrorHandler.RETURN);

  private static final List<ThreadLevel> LEVELS =
      List.of(
          ThreadLevel.SINGLE, ThreadLevel.FUNNELED, ThreadLevel.SERIALIZED, ThreadLevel.MULTIPLE);

  private MPI() {}

  static Communicators communicators() {
    return Communicators.current();
  }

  /** Starts MPI for this rank, and returns the program's arguments. */
  public static String[] Init(String[] args) throws MPIException {
    Errors.run("Init", () -> start(THREAD_SINGLE));
    return args;
  }

  private static int start(int required) {
    if (required < THREAD_SINGLE || required > THREAD_MULTIPLE) {
      throw new MpiError(ErrorClass.ARG, required + " is not a thread level");
    }
    Session session = Session.init(LEVELS.get(required));
    Communicators.of(session);
    return LEVELS.indexOf(session.threadLevel());
  }

  /** Starts MPI for this rank, and returns the thread level that it provides. */
  public static int InitThread(String[] args, int required) throws MPIException {
    return Errors.get("InitThread", () -> start(required));
  }

  /** Ends MPI for this rank. Every rank calls it. */
  public static void Finalize() throws MPIException {
    Errors.run("Finalize", () -> Session.current().finish());
  }

  /** Returns the thread level in force. */
  public static int queryThread() throws MPIException {
    return Errors.get("queryThread", () -> LEVELS.indexOf(Session.current().threadLevel()));
  }

  /** Returns whether this thread started MPI. */
  public static boolean isThreadMain() throws MPIException {
    return Errors.get("isThreadMain", () -> Session.current().isMainThread());
  }

  /** Returns whether this rank has started MPI, even if it has since ended it. */
  public static boolean isInitialized() throws MPIException {
    return Session.isInitialized();
  }

  /** Returns whether this rank has ended MPI. */
  public static boolean isFinalized() throws MPIException {
    return Session.isFinalized();
  }

  /** Returns the seconds since some moment in the past; on the simulator they are virtual. */
  public static double wtime() throws MPIException {
    try {
      return Session.wtime();
    } catch (MpiError e) {
      throw Errors.raise("wtime", null, e);
    }
  }

  /** Returns the resolution of {@link #wtime}, in seconds. */
  public static double wtick() throws MPIException {
    return Errors.get("wtick", () -> Session.wtick());
  }

  /** Returns the name of this rank's machine. */
  public static String getProcessorName() throws MPIException {
    return Errors.get("getProcessorName", () -> Session.processorName());
  }

  /** Allows buffered sends to hold as many bytes as the array has. */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    Errors.run(
        "attachBuffer",
        () ->
            SendBuffer.of(Session.current())
                .attach(Errors.given(buffer, ErrorClass.BUFFER, "the buffer"), buffer.length));
  }

  /** Waits for buffered sends to leave, and returns the attached array, if any. */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    return Errors.<byte @Nullable []>get(
        "detachBuffer", () -> (byte[]) SendBuffer.of(Session.current()).detach());
  }

  /** Returns the version of the standard that this API follows. */
  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  /** Returns the name of this library. */
  public static String getLibVersion() {
    return "Fast Messages for Java, with Open MPI 5.0's Java API";
  }

  /** Does nothing: the standard reserves this call for profilers. */
  public static void pControl(int level, @Nullable Object obj) {}
}
