package mpi;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.ThreadLevel;
import io.fastmessages.mpi.comm.Communicators;
import io.fastmessages.mpi.comm.Keyvals;
import io.fastmessages.mpi.comm.RankGroup;
import io.fastmessages.mpi.p2p.SendBuffer;
import io.fastmessages.mpi.type.Operation;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The start and end of a program, the clock, and the constants. */
public class MPI {

  // Wildcards, the rank that is nobody, and the answer where there is none.
  public static final int ANY_SOURCE = -2;
  public static final int ANY_TAG = -2;
  public static final int PROC_NULL = -3;
  public static final int UNDEFINED = -1;

  // What Compare and Topo_test return.
  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;
  public static final int GRAPH = 1;
  public static final int CART = 2;

  // Levels of support for threads.
  public static final int THREAD_SINGLE = 1;
  public static final int THREAD_FUNNELED = 2;
  public static final int THREAD_SERIALIZED = 3;
  public static final int THREAD_MULTIPLE = 4;

  // Keys for Attr_get.
  public static final int TAG_UB = Keyvals.TAG_UB;
  public static final int HOST = Keyvals.HOST;
  public static final int IO = Keyvals.IO;

  // Bytes that a message needs in a buffer beside its data.
  public static final int BSEND_OVERHEAD = 0;
  public static final int SEND_OVERHEAD = 0;
  public static final int RECV_OVERHEAD = 0;

  // The processors that the JVM may use.
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  // Datatypes, each with the code of its base type.
  public static final Datatype NULL = new Datatype(io.fastmessages.mpi.type.Datatype.NULL, 0);
  public static final Datatype BYTE = new Datatype(io.fastmessages.mpi.type.Datatype.BYTE, 1);
  public static final Datatype CHAR = new Datatype(io.fastmessages.mpi.type.Datatype.CHAR, 2);
  public static final Datatype SHORT = new Datatype(io.fastmessages.mpi.type.Datatype.SHORT, 3);
  public static final Datatype BOOLEAN = new Datatype(io.fastmessages.mpi.type.Datatype.BOOLEAN, 4);
  public static final Datatype INT = new Datatype(io.fastmessages.mpi.type.Datatype.INT, 5);
  public static final Datatype LONG = new Datatype(io.fastmessages.mpi.type.Datatype.LONG, 6);
  public static final Datatype FLOAT = new Datatype(io.fastmessages.mpi.type.Datatype.FLOAT, 7);
  public static final Datatype DOUBLE = new Datatype(io.fastmessages.mpi.type.Datatype.DOUBLE, 8);
  public static final Datatype PACKED = new Datatype(io.fastmessages.mpi.type.Datatype.PACKED, 9);
  public static final Datatype OBJECT =
      new Datatype(io.fastmessages.mpi.type.Datatype.OBJECT, Datatype.OBJECT_BASE);
  public static final Datatype LB =
      new Datatype(io.fastmessages.mpi.type.Datatype.LB, Datatype.NO_BASE);
  public static final Datatype UB =
      new Datatype(io.fastmessages.mpi.type.Datatype.UB, Datatype.NO_BASE);

  // Pairs of a value and an index, for MINLOC and MAXLOC.
  public static final Datatype SHORT2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.SHORT2, SHORT.baseType);
  public static final Datatype INT2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.INT2, INT.baseType);
  public static final Datatype LONG2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.LONG2, LONG.baseType);
  public static final Datatype FLOAT2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.FLOAT2, FLOAT.baseType);
  public static final Datatype DOUBLE2 =
      new Datatype(io.fastmessages.mpi.type.Datatype.DOUBLE2, DOUBLE.baseType);

  // Reductions.
  public static final Op MAX = new Op(Operation.MAX, 1);
  public static final Op MIN = new Op(Operation.MIN, 2);
  public static final Op SUM = new Op(Operation.SUM, 3);
  public static final Op PROD = new Op(Operation.PROD, 4);
  public static final Op LAND = new Op(Operation.LAND, 5);
  public static final Op BAND = new Op(Operation.BAND, 6);
  public static final Op LOR = new Op(Operation.LOR, 7);
  public static final Op BOR = new Op(Operation.BOR, 8);
  public static final Op LXOR = new Op(Operation.LXOR, 9);
  public static final Op BXOR = new Op(Operation.BXOR, 10);
  public static final Op MAXLOC = new Op(Operation.MAXLOC, 11);
  public static final Op MINLOC = new Op(Operation.MINLOC, 12);

  /** All ranks of the job. */
  public static final Intracomm COMM_WORLD = new Intracomm(null);

  /** The caller alone. It is an {@link Intracomm}. */
  public static final Comm COMM_SELF = new Intracomm(null);

  /** Null, which is what a rank gets when a new communicator leaves it out. */
  public static final @Nullable Comm COMM_NULL = null;

  /** The group with no members. */
  public static final Group GROUP_EMPTY = new Group(RankGroup.EMPTY);

  /** Null: no group. */
  public static final @Nullable Group GROUP_NULL = null;

  /** A request that stands for no operation. */
  public static final Request REQUEST_NULL = new Request(null, null, null);

  /** The status of no message. */
  public static final Status EMPTY_STATUS = new Status();

  /** A failed call ends the job. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler();

  /** A failed call throws {@link MPIException}. This is the default. */
  public static final Errhandler ERRORS_RETURN = new Errhandler();

  private static final int LAUNCHER_ARGUMENTS = 3;

  /** All members are static, but programs extend this class to name them briefly. */
  public MPI() {}

  /**
   * Joins the job, and returns the program's own arguments. A launcher puts the rank, the number of
   * ranks and a device name such as {@code smpdev} before them.
   */
  public static String[] Init(String @Nullable [] args) {
    MPIException.run("Init", () -> Communicators.of(Session.init(ThreadLevel.MULTIPLE)));
    if (args == null) {
      return new String[0];
    }
    boolean launched = args.length >= LAUNCHER_ARGUMENTS && args[2].endsWith("dev");
    return launched ? Arrays.copyOfRange(args, LAUNCHER_ARGUMENTS, args.length) : args;
  }

  /** The same as {@link #Init}, which gives the highest level of support that it can. */
  public static String[] initThread(int required, int provided, String @Nullable [] args) {
    return Init(args);
  }

  /** Returns {@link #THREAD_MULTIPLE}, or on the simulator {@link #THREAD_SERIALIZED}. */
  public static int queryThread() {
    ThreadLevel level = MPIException.get("queryThread", () -> Session.current().threadLevel());
    return level == ThreadLevel.MULTIPLE ? THREAD_MULTIPLE : THREAD_SERIALIZED;
  }

  /** Returns whether this thread called {@link #Init}. */
  public static boolean isMainThread() {
    return MPIException.get("isMainThread", () -> Session.current().isMainThread());
  }

  /** Returns whether {@link #Init} has been called, even after {@link #Finalize}. */
  public static boolean Initialized() {
    return Session.isInitialized();
  }

  /** Completes this rank's sends and waits for all ranks. A second call does nothing. */
  public static void Finalize() {
    if (!Session.isFinalized()) {
      MPIException.run("Finalize", () -> Session.current().finish());
    }
  }

  /** Returns the name of the host. */
  public static String Get_processor_name() {
    return Session.processorName();
  }

  /** Returns seconds since some moment in the past. On the simulator they are virtual. */
  public static double Wtime() {
    return Session.wtime();
  }

  /** Returns the resolution of {@link #Wtime} in seconds. */
  public static double Wtick() {
    return Session.wtick();
  }

  /** Sets what a failed call on {@link #COMM_WORLD} does. */
  public static void Errorhandler_set(@Nullable Errhandler errhandler) {
    COMM_WORLD.Errorhandler_set(errhandler);
  }

  /** Returns what a failed call on {@link #COMM_WORLD} does. */
  public static Errhandler Errorhandler_get() {
    return COMM_WORLD.Errorhandler_get();
  }

  /** Gives room for the buffered sends that are under way at one time. */
  public static void Buffer_attach(ByteBuffer buffer) {
    attach(buffer, buffer.capacity());
  }

  /** The same, with an array. */
  public static void Buffer_attach(byte[] buffer) {
    attach(buffer, buffer.length);
  }

  /** The same, with a buffer of MPJ Express. */
  public static void Buffer_attach(mpjbuf.Buffer buffer) {
    Buffer_attach(buffer.array());
  }

  /** Waits until the buffered sends have left, and takes their room away. */
  public static void Buffer_detach() {
    MPIException.run("Buffer_detach", () -> SendBuffer.of(Session.current()).detach());
  }

  private static void attach(Object buffer, int bytes) {
    MPIException.run("Buffer_attach", () -> SendBuffer.of(Session.current()).attach(buffer, bytes));
  }
}
