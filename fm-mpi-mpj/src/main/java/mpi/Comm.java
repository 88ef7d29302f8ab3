package mpi;

import static mpi.Arguments.data;
import static mpi.Arguments.given;
import static mpi.Arguments.sender;
import static mpi.Arguments.to;
import static mpi.Arguments.wanted;
import static mpi.Datatype.unwrap;

import io.fastmessages.FastMessages;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.comm.Cartesian;
import io.fastmessages.mpi.comm.Communicator;
import io.fastmessages.mpi.comm.Communicators;
import io.fastmessages.mpi.comm.ErrorHandler;
import io.fastmessages.mpi.comm.Graph;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.p2p.SendMode;
import io.fastmessages.mpi.type.Packing;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A communicator: its point-to-point calls, and what can be asked of it. */
public class Comm {
  // Null in COMM_WORLD and COMM_SELF, which all ranks of a JVM share.
  private final @Nullable Communicator communicator;

  Comm(@Nullable Communicator communicator) {
    this.communicator = communicator;
  }

  /** Returns the number of ranks in the caller's group. */
  public int Size() {
    try {
      return channel().size();
    } catch (MpiError e) {
      if (isFinalizedWorld()) {
        return FastMessages.join().size();
      }
      throw failure("Size", e);
    }
  }

  /** Returns the caller's rank. */
  public int Rank() {
    try {
      return channel().rank();
    } catch (MpiError e) {
      if (isFinalizedWorld()) {
        return FastMessages.join().rank();
      }
      throw failure("Rank", e);
    }
  }

  /** Returns the caller's group. */
  public Group Group() {
    return new Group(get("Group", Communicator::group));
  }

  /** Returns {@link MPI#IDENT}, {@code CONGRUENT}, {@code SIMILAR} or {@code UNEQUAL}. */
  public static int Compare(Comm comm1, Comm comm2) {
    return Group.code(
        MPIException.get(
            "Compare",
            () -> given(comm1, "comm1").engine().compare(given(comm2, "comm2").engine())));
  }

  /** Gives this communicator up. Operations under way complete. */
  public void Free() {
    try {
      engine().free();
    } catch (MpiError e) {
      throw failure("Free", e);
    }
  }

  /** Returns whether this communicator has been freed. */
  public boolean Is_null() {
    return communicator != null && communicator.isFreed();
  }

  /** Returns whether this is an inter-communicator. */
  public boolean Test_inter() {
    return get("Test_inter", Communicator::isInter);
  }

  /** Joins two groups, whose leaders reach each other through this communicator. */
  public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
    return new Intercomm(
        MPIException.get(
            "Create_intercomm",
            () ->
                given(localComm, "the local communicator")
                    .engine()
                    .createIntercomm(localLeader, engine(), remoteLeader, tag)));
  }

  /** Returns a communicator with the same ranks and topology, whose messages are kept apart. */
  @Override
  public Object clone() {
    Communicator copy = get("clone", Communicator::dup);
    return copy.isInter() ? new Intercomm(copy) : Intracomm.of(copy);
  }

  /** Returns the {@code Integer} under {@link MPI#TAG_UB}, {@code HOST} or {@code IO}. */
  public @Nullable Object Attr_get(int keyval) {
    try {
      Object value = MPI.COMM_WORLD.engine().attributes().get(keyval);
      return keyval != MPI.TAG_UB && value instanceof Integer rank ? Arguments.peer(rank) : value;
    } catch (MpiError e) {
      throw failure("Attr_get", e);
    }
  }

  /** Deletes an attribute. The predefined ones cannot be deleted. */
  public void Attr_delete(int keyval) {
    try {
      engine().attributes().delete(keyval);
    } catch (MpiError e) {
      throw failure("Attr_delete", e);
    }
  }

  /** Returns {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED}. */
  public int Topo_test() {
    return get(
        "Topo_test",
        c ->
            c.topology() instanceof Cartesian
                ? MPI.CART
                : c.topology() instanceof Graph ? MPI.GRAPH : MPI.UNDEFINED);
  }

  /** Sets what a failed call on this communicator does. Null is {@link MPI#ERRORS_RETURN}. */
  public void Errorhandler_set(@Nullable Errhandler errhandler) {
    try {
      engine()
          .setErrorHandler(
              MPI.ERRORS_ARE_FATAL.equals(errhandler) ? ErrorHandler.FATAL : ErrorHandler.RETURN);
    } catch (MpiError e) {
      throw failure("Errorhandler_set", e);
    }
  }

  /** Returns what a failed call on this communicator does. */
  public Errhandler Errorhandler_get() {
    return get("Errorhandler_get", Communicator::errorHandler).equals(ErrorHandler.FATAL)
        ? MPI.ERRORS_ARE_FATAL
        : MPI.ERRORS_RETURN;
  }

  /** Ends the whole job, with {@code errorcode} as its exit status. */
  public void Abort(int errorcode) {
    Session.abort(errorcode);
  }

  /** Sends, and returns when the buffer may be used again. */
  public void Send(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    try {
      channel().send(data(buf), offset, count, unwrap(datatype), to(dest), tag);
    } catch (MpiError e) {
      throw failure("Send", e);
    }
  }

  /** Sends, and returns when the receive has begun. */
  public void Ssend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    send("Ssend", SendMode.SYNCHRONOUS, buf, offset, count, datatype, dest, tag);
  }

  /** Sends without waiting, within the room given to {@link MPI#Buffer_attach}. */
  public void Bsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    send("Bsend", SendMode.BUFFERED, buf, offset, count, datatype, dest, tag);
  }

  /** Sends to a receive that is already posted. */
  public void Rsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    send("Rsend", SendMode.READY, buf, offset, count, datatype, dest, tag);
  }

  /** Starts a {@link #Send}. */
  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return start("Isend", SendMode.STANDARD, buf, offset, count, datatype, dest, tag);
  }

  /** Starts a {@link #Ssend}. */
  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return start("Issend", SendMode.SYNCHRONOUS, buf, offset, count, datatype, dest, tag);
  }

  /** Starts a {@link #Bsend}. */
  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return start("Ibsend", SendMode.BUFFERED, buf, offset, count, datatype, dest, tag);
  }

  /** Starts a {@link #Rsend}. */
  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return start("Irsend", SendMode.READY, buf, offset, count, datatype, dest, tag);
  }

  /** Prepares a persistent {@link #Send}. */
  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return prepare("Send_init", SendMode.STANDARD, buf, offset, count, datatype, dest, tag);
  }

  /** Prepares a persistent {@link #Ssend}. */
  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return prepare("Ssend_init", SendMode.SYNCHRONOUS, buf, offset, count, datatype, dest, tag);
  }

  /** Prepares a persistent {@link #Bsend}. */
  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return prepare("Bsend_init", SendMode.BUFFERED, buf, offset, count, datatype, dest, tag);
  }

  /** Prepares a persistent {@link #Rsend}. */
  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
    return prepare("Rsend_init", SendMode.READY, buf, offset, count, datatype, dest, tag);
  }

  /** Receives a message of at most {@code count} items, or as many as the array has room for. */
  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
    try {
      return new Status(
          channel()
              .receive(data(buf), offset, count, unwrap(datatype), sender(source), wanted(tag)),
          datatype);
    } catch (MpiError e) {
      throw failure("Recv", e);
    }
  }

  /** Starts a {@link #Recv}. */
  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
    try {
      return Request.of(
          channel()
              .startReceive(
                  data(buf), offset, count, unwrap(datatype), sender(source), wanted(tag)),
          this,
          datatype);
    } catch (MpiError e) {
      throw failure("Irecv", e);
    }
  }

  /** Prepares a persistent {@link #Recv}. */
  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
    try {
      return new Prequest(
          channel()
              .receiveInit(data(buf), offset, count, unwrap(datatype), sender(source), wanted(tag)),
          this,
          datatype);
    } catch (MpiError e) {
      throw failure("Recv_init", e);
    }
  }

  /** Sends and receives at the same time, so that a ring of these cannot deadlock. */
  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag) {
    try {
      return new Status(
          channel()
              .sendReceive(
                  data(sendbuf),
                  sendoffset,
                  sendcount,
                  unwrap(sendtype),
                  to(dest),
                  sendtag,
                  data(recvbuf),
                  recvoffset,
                  recvcount,
                  unwrap(recvtype),
                  sender(source),
                  wanted(recvtag)),
          recvtype);
    } catch (MpiError e) {
      throw failure("Sendrecv", e);
    }
  }

  /** As {@link #Sendrecv}, with one buffer for both. */
  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag) {
    try {
      return new Status(
          channel()
              .sendReceiveReplace(
                  data(buf),
                  offset,
                  count,
                  unwrap(datatype),
                  to(dest),
                  sendtag,
                  sender(source),
                  wanted(recvtag)),
          datatype);
    } catch (MpiError e) {
      throw failure("Sendrecv_replace", e);
    }
  }

  /** Waits for a message, and describes it without receiving it. */
  public Status Probe(int source, int tag) {
    try {
      return new Status(channel().probe(sender(source), wanted(tag)), null);
    } catch (MpiError e) {
      throw failure("Probe", e);
    }
  }

  /** Returns what {@link #Probe} would, or null if it would have to wait. */
  public @Nullable Status Iprobe(int source, int tag) {
    try {
      var status = channel().tryProbe(sender(source), wanted(tag));
      return status == null ? null : new Status(status, null);
    } catch (MpiError e) {
      throw failure("Iprobe", e);
    }
  }

  /** Returns the bytes that {@code Pack} needs for {@code incount} items. */
  public int Pack_size(int incount, Datatype datatype) {
    try {
      return Packing.size(incount, unwrap(datatype));
    } catch (MpiError e) {
      throw failure("Pack_size", e);
    }
  }

  /** Packs items at {@code position}, and returns the position after them. */
  public int Pack(
      Object inbuf,
      int offset,
      int incount,
      Datatype datatype,
      mpjbuf.Buffer outbuf,
      int position) {
    return Pack(inbuf, offset, incount, datatype, (Object) outbuf, position);
  }

  /** The same, into a {@code byte[]} or a {@code ByteBuffer}. */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype datatype, Object outbuf, int position) {
    try {
      return Packing.pack(
          data(inbuf), offset, incount, unwrap(datatype), given(data(outbuf), "outbuf"), position);
    } catch (MpiError e) {
      throw failure("Pack", e);
    }
  }

  /** Unpacks items from {@code position}, and returns the position after them. */
  public int Unpack(
      mpjbuf.Buffer inbuf,
      int position,
      Object outbuf,
      int offset,
      int outcount,
      Datatype datatype) {
    return Unpack((Object) inbuf, position, outbuf, offset, outcount, datatype);
  }

  /** The same, from a {@code byte[]} or a {@code ByteBuffer}. */
  public int Unpack(
      Object inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype) {
    try {
      return Packing.unpack(
          given(data(inbuf), "inbuf"), position, data(outbuf), offset, outcount, unwrap(datatype));
    } catch (MpiError e) {
      throw failure("Unpack", e);
    }
  }

  /** Returns the calling rank's communicator behind this handle. */
  final Communicator engine() {
    if (communicator != null) {
      return communicator;
    }
    Communicators own = Communicators.current();
    return equals(MPI.COMM_WORLD) ? own.world() : own.self();
  }

  /** Makes a call whose speed does not matter. */
  final <T extends @Nullable Object> T get(String call, Function<Communicator, T> body) {
    try {
      return body.apply(engine());
    } catch (MpiError e) {
      throw failure(call, e);
    }
  }

  /** Runs the error handler, and returns what to throw if the job goes on. */
  final MPIException failure(String call, MpiError error) {
    if (Session.isInitialized() && !Session.isFinalized()) {
      engine().handle(call, error);
    }
    return new MPIException(call, error);
  }

  /** Programs ask for their rank after Finalize, to let one of them print the result. */
  private boolean isFinalizedWorld() {
    return equals(MPI.COMM_WORLD) && Session.isFinalized();
  }

  private Channel channel() {
    return engine().channel();
  }

  private void send(
      String call,
      SendMode mode,
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int tag) {
    try {
      channel().send(mode, data(buf), offset, count, unwrap(datatype), to(dest), tag);
    } catch (MpiError e) {
      throw failure(call, e);
    }
  }

  private Request start(
      String call,
      SendMode mode,
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int tag) {
    try {
      return Request.of(
          channel().startSend(mode, data(buf), offset, count, unwrap(datatype), to(dest), tag),
          this,
          datatype);
    } catch (MpiError e) {
      throw failure(call, e);
    }
  }

  private Prequest prepare(
      String call,
      SendMode mode,
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int tag) {
    try {
      return new Prequest(
          channel().sendInit(mode, data(buf), offset, count, unwrap(datatype), to(dest), tag),
          this,
          datatype);
    } catch (MpiError e) {
      throw failure(call, e);
    }
  }
}
