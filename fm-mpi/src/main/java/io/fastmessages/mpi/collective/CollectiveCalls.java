package io.fastmessages.mpi.collective;

import io.fastmessages.mpi.collective.Reducer.Form;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Operation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of one communicator. Each method checks its arguments and returns a {@link Call}.
 * An argument that MPI calls insignificant on a rank is not read there. Offsets count elements of
 * the buffer, and displacements count extents of the datatype.
 */
public final class CollectiveCalls implements AutoCloseable {
  /** Stands for the send buffer, or in a scatter the receive buffer, of a call in place. */
  public static final Object IN_PLACE = new Object();

  /** The root argument of the root itself, on an inter-communicator. */
  public static final int ROOT = -4;

  private final Mover mover;
  private final Reducer reducer;
  private final CollectiveCalls local;

  /** Uses a context that nothing else does, and on an inter-communicator the next one too. */
  public CollectiveCalls(Channel channel, int context) {
    channel.session().enter();
    try {
      mover = new Mover(channel, context);
    } finally {
      channel.session().leave();
    }
    reducer = new Reducer(mover);
    int[] own = channel.localRanks();
    local =
        channel.isInter()
            ? new CollectiveCalls(
                new Channel(channel.session(), channel.context(), own, own), context + 1)
            : this;
  }

  /** Returns the collectives of this rank's own group, which differ on an inter-communicator. */
  public CollectiveCalls local() {
    return local;
  }

  /** Ends on no rank before all have begun it. */
  public Call barrier() {
    return mover.barrier();
  }

  /** Copies the root's data to every rank. */
  public Call broadcast(
      @Nullable Object buffer, int offset, int count, @Nullable Datatype type, int root) {
    return mover.broadcast(buffer, offset, count, type, root);
  }

  /** Puts each rank's block in the root's buffer. */
  public Call gather(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      @Nullable Datatype receiveType,
      int root) {
    Shape all =
        mover.isRoot(root)
            ? Shape.even(receive, receiveOffset, receiveCount, receiveType, mover.peers)
            : null;
    Shape own =
        root < 0
            ? null
            : mover.inPlace(send)
                ? ownBlock(all)
                : Shape.one(send, sendOffset, sendCount, sendType);
    return mover.move(Pattern.GATHER, root, true, own, all);
  }

  /** Gives each rank its block of the root's buffer. */
  public Call scatter(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      @Nullable Datatype receiveType,
      int root) {
    Shape all =
        mover.isRoot(root) ? Shape.even(send, sendOffset, sendCount, sendType, mover.peers) : null;
    boolean idle = root < 0 || (all != null && mover.inPlace(receive));
    return mover.move(
        Pattern.SCATTER,
        root,
        true,
        all,
        idle ? null : Shape.one(receive, receiveOffset, receiveCount, receiveType));
  }

  /** Gives every rank every block. */
  public Call allGather(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      @Nullable Datatype receiveType) {
    Shape all = Shape.even(receive, receiveOffset, receiveCount, receiveType, mover.peers);
    Shape own =
        mover.inPlace(send) ? ownBlock(all) : Shape.one(send, sendOffset, sendCount, sendType);
    return mover.move(Pattern.ALL_GATHER, 0, true, own, all);
  }

  /** Puts each rank's block in the root's buffer, each with its own count and place. */
  public Call gatherv(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] receiveCounts,
      int @Nullable [] receiveDisplacements,
      @Nullable Datatype receiveType,
      int root) {
    Shape all =
        mover.isRoot(root)
            ? Shape.varying(
                receive,
                receiveOffset,
                receiveCounts,
                receiveDisplacements,
                receiveType,
                mover.peers)
            : null;
    Shape own =
        root < 0
            ? null
            : mover.inPlace(send)
                ? ownBlock(all)
                : Shape.one(send, sendOffset, sendCount, sendType);
    return mover.move(Pattern.GATHER, root, false, own, all);
  }

  /** Gives each rank its block of the root's buffer, each with its own count and place. */
  public Call scatterv(
      @Nullable Object send,
      int sendOffset,
      int @Nullable [] sendCounts,
      int @Nullable [] sendDisplacements,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      @Nullable Datatype receiveType,
      int root) {
    Shape all =
        mover.isRoot(root)
            ? Shape.varying(send, sendOffset, sendCounts, sendDisplacements, sendType, mover.peers)
            : null;
    boolean idle = root < 0 || (all != null && mover.inPlace(receive));
    return mover.move(
        Pattern.SCATTER,
        root,
        false,
        all,
        idle ? null : Shape.one(receive, receiveOffset, receiveCount, receiveType));
  }

  /** Gives every rank every block, each with its own count and place. */
  public Call allGatherv(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] receiveCounts,
      int @Nullable [] receiveDisplacements,
      @Nullable Datatype receiveType) {
    Shape all =
        Shape.varying(
            receive, receiveOffset, receiveCounts, receiveDisplacements, receiveType, mover.peers);
    Shape own =
        mover.inPlace(send) ? ownBlock(all) : Shape.one(send, sendOffset, sendCount, sendType);
    return mover.move(Pattern.ALL_GATHER, 0, false, own, all);
  }

  /** Sends block j of rank i to block i of rank j. */
  public Call allToAll(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      @Nullable Datatype receiveType) {
    Shape into = Shape.even(receive, receiveOffset, receiveCount, receiveType, mover.peers);
    Shape from =
        mover.inPlace(send) ? into : Shape.even(send, sendOffset, sendCount, sendType, mover.peers);
    return mover.move(Pattern.ALL_TO_ALL, 0, into.isEven(), from, into);
  }

  /** As {@link #allToAll}, with a count and a place for each block. */
  public Call allToAllv(
      @Nullable Object send,
      int sendOffset,
      int @Nullable [] sendCounts,
      int @Nullable [] sendDisplacements,
      @Nullable Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] receiveCounts,
      int @Nullable [] receiveDisplacements,
      @Nullable Datatype receiveType) {
    Shape into =
        Shape.varying(
            receive, receiveOffset, receiveCounts, receiveDisplacements, receiveType, mover.peers);
    Shape from =
        mover.inPlace(send)
            ? into
            : Shape.varying(send, sendOffset, sendCounts, sendDisplacements, sendType, mover.peers);
    return mover.move(Pattern.ALL_TO_ALL, 0, into.isEven(), from, into);
  }

  /** As {@link #allToAllv}, with a type for each block and displacements in bytes. */
  public Call allToAllw(
      @Nullable Object send,
      int sendOffset,
      int @Nullable [] sendCounts,
      int @Nullable [] sendDisplacements,
      @Nullable Datatype @Nullable [] sendTypes,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] receiveCounts,
      int @Nullable [] receiveDisplacements,
      @Nullable Datatype @Nullable [] receiveTypes) {
    Shape into =
        Shape.mixed(
            receive, receiveOffset, receiveCounts, receiveDisplacements, receiveTypes, mover.peers);
    Shape from =
        mover.inPlace(send)
            ? into
            : Shape.mixed(send, sendOffset, sendCounts, sendDisplacements, sendTypes, mover.peers);
    return mover.move(Pattern.ALL_TO_ALL, 0, into.isEven(), from, into);
  }

  /** Combines the ranks' vectors, in rank order, on the root. */
  public Call reduce(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype type,
      @Nullable Operation op,
      int root) {
    return reducer.reduce(
        Form.REDUCE, send, sendOffset, receive, receiveOffset, count, type, op, root);
  }

  /** Combines the ranks' vectors, with the same bits on every rank. */
  public Call allReduce(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype type,
      @Nullable Operation op) {
    return reducer.reduce(
        Form.ALL_REDUCE, send, sendOffset, receive, receiveOffset, count, type, op, 0);
  }

  /** Combines the vectors of the ranks up to and including this one. */
  public Call scan(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype type,
      @Nullable Operation op) {
    return reducer.reduce(Form.SCAN, send, sendOffset, receive, receiveOffset, count, type, op, 0);
  }

  /** Combines the vectors of the ranks before this one. Rank 0's buffer stays as it is. */
  public Call exScan(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype type,
      @Nullable Operation op) {
    return reducer.reduce(
        Form.EXCLUSIVE_SCAN, send, sendOffset, receive, receiveOffset, count, type, op, 0);
  }

  /** Combines the ranks' vectors, and gives each rank its number of the items. */
  public Call reduceScatter(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int @Nullable [] counts,
      @Nullable Datatype type,
      @Nullable Operation op) {
    return reducer.reduceScatter(send, sendOffset, receive, receiveOffset, counts, type, op);
  }

  /** As {@link #reduceScatter}, with one count for all ranks. */
  public Call reduceScatterBlock(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      @Nullable Datatype type,
      @Nullable Operation op) {
    int[] counts = new int[mover.size];
    Arrays.fill(counts, count);
    return reducer.reduceScatter(send, sendOffset, receive, receiveOffset, counts, type, op);
  }

  /** Frees the contexts once the calls that have started are over. */
  @Override
  public void close() {
    mover.close();
    if (mover.inter) {
      local.close();
    }
  }

  private Shape ownBlock(@Nullable Shape all) {
    if (all == null) {
      throw new MpiError(
          ErrorClass.ARG, "rank " + mover.rank + " is not the root, so it cannot gather in place");
    }
    return all.only(mover.rank);
  }
}
