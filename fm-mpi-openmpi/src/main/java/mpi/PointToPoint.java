package mpi;

import io.fastmessages.mpi.comm.Communicator;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.SendMode;
import io.fastmessages.mpi.type.Packing;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Messages from one rank to another. A buffer is any primitive array or NIO buffer. */
abstract class PointToPoint extends Handle {
  PointToPoint(@Nullable Communicator own, @Nullable Predefined predefined) {
    super(own, predefined);
  }

  /** Sends, and returns once the buffer may be used again. */
  public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      engine().channel().send(buf, 0, count, Datatype.of(type), dest, tag);
    } catch (MpiError e) {
      throw fail("send", e);
    }
  }

  /** Waits for a matching message of at most {@code count} items. */
  public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Status(engine().channel().receive(buf, 0, count, Datatype.of(type), source, tag));
    } catch (MpiError e) {
      throw fail("recv", e);
    }
  }

  /** Sends without waiting for the receiver, within the room of {@link MPI#attachBuffer}. */
  public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(
        "bSend",
        () ->
            engine()
                .channel()
                .send(SendMode.BUFFERED, buf, 0, count, Datatype.of(type), dest, tag));
  }

  /** Sends, and returns once a receive has matched. */
  public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(
        "sSend",
        () ->
            engine()
                .channel()
                .send(SendMode.SYNCHRONOUS, buf, 0, count, Datatype.of(type), dest, tag));
  }

  /** Sends to a receive that is already posted. */
  public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(
        "rSend",
        () -> engine().channel().send(SendMode.READY, buf, 0, count, Datatype.of(type), dest, tag));
  }

  /** Sends and receives at once, so that an exchange cannot deadlock. */
  public Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try {
      return new Status(
          engine()
              .channel()
              .sendReceive(
                  sendbuf,
                  0,
                  sendcount,
                  Datatype.of(sendtype),
                  dest,
                  sendtag,
                  recvbuf,
                  0,
                  recvcount,
                  Datatype.of(recvtype),
                  source,
                  recvtag));
    } catch (MpiError e) {
      throw fail("sendRecv", e);
    }
  }

  /** Sends a buffer and receives into it. */
  public Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return get(
        "sendRecvReplace",
        () ->
            new Status(
                engine()
                    .channel()
                    .sendReceiveReplace(
                        buf, 0, count, Datatype.of(type), dest, sendtag, source, recvtag)));
  }

  /** Waits for a matching message, and leaves it to be received. */
  public Status probe(int source, int tag) throws MPIException {
    return get("probe", () -> new Status(engine().channel().probe(source, tag)));
  }

  /** Returns the status of a matching message that has come, or null. */
  public @Nullable Status iProbe(int source, int tag) throws MPIException {
    return this.<@Nullable Status>get(
        "iProbe", () -> Status.of(engine().channel().tryProbe(source, tag)));
  }

  /** Starts a send in standard mode. */
  public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend("iSend", SendMode.STANDARD, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend((Object) buf, count, type, dest, tag);
  }

  /** Starts a send in buffered mode. */
  public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend("ibSend", SendMode.BUFFERED, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  /** Starts a send in synchronous mode. */
  public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend("isSend", SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return isSend((Object) buf, count, type, dest, tag);
  }

  /** Starts a send in ready mode. */
  public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend("irSend", SendMode.READY, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return irSend((Object) buf, count, type, dest, tag);
  }

  /** Starts a receive. */
  public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      Communicator comm = engine();
      return Request.of(
          comm.channel().startReceive(buf, 0, count, Datatype.of(type), source, tag), comm);
    } catch (MpiError e) {
      throw fail("iRecv", e);
    }
  }

  /** The same for NIO buffers. */
  public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return iRecv((Object) buf, count, type, source, tag);
  }

  /** Sets up a persistent send in standard mode. */
  public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return setUpSend("sendInit", SendMode.STANDARD, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  /** Sets up a persistent send in buffered mode. */
  public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return setUpSend("bSendInit", SendMode.BUFFERED, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  /** Sets up a persistent send in synchronous mode. */
  public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return setUpSend("sSendInit", SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  /** Sets up a persistent send in ready mode. */
  public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return setUpSend("rSendInit", SendMode.READY, buf, count, type, dest, tag);
  }

  /** The same for NIO buffers. */
  public Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  /** Sets up a persistent receive. */
  public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return get(
        "recvInit",
        () ->
            new Prequest(
                engine().channel().receiveInit(buf, 0, count, Datatype.of(type), source, tag),
                engine()));
  }

  /** The same for NIO buffers. */
  public Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return recvInit((Object) buf, count, type, source, tag);
  }

  /** Packs items at a byte position, and returns the position after them. */
  public int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    return get("pack", () -> Packing.pack(inbuf, 0, incount, Datatype.of(type), outbuf, position));
  }

  /** Unpacks items from a byte position, and returns the position after them. */
  public int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    return get(
        "unpack", () -> Packing.unpack(inbuf, position, outbuf, 0, outcount, Datatype.of(type)));
  }

  /** Returns the bytes that packing these items takes. */
  public int packSize(int incount, Datatype type) throws MPIException {
    return get("packSize", () -> Packing.size(incount, Datatype.of(type)));
  }

  private Request startSend(
      String call, SendMode mode, @Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      Communicator comm = engine();
      return Request.of(
          comm.channel().startSend(mode, buf, 0, count, Datatype.of(type), dest, tag), comm);
    } catch (MpiError e) {
      throw fail(call, e);
    }
  }

  private Prequest setUpSend(
      String call, SendMode mode, @Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return get(
        call,
        () ->
            new Prequest(
                engine().channel().sendInit(mode, buf, 0, count, Datatype.of(type), dest, tag),
                engine()));
  }
}
