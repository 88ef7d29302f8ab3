package io.fastmessages.mpi.collective;

import static java.util.Objects.requireNonNull;

import io.fastmessages.layers.collective.Blocks;
import io.fastmessages.layers.collective.Group;
import io.fastmessages.layers.collective.Schedule;
import io.fastmessages.layers.collective.Thresholds;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Memory;
import io.fastmessages.mpi.type.Views;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves blocks between a communicator's ranks on the schedules of one {@link Group}. For an
 * inter-communicator that group holds both sides, and every pattern is an all-to-all in which most
 * blocks are empty.
 */
final class Mover {
  /** A kept view keeps its buffer alive, and a long call does not notice a new one. */
  private static final int MOST_ITEMS_IN_A_KEPT_VIEW = 4096;

  final Session session;
  final Group group;
  final Lane lane;
  final boolean inter;
  final int rank;
  final int size;

  /** The number of ranks that this one exchanges blocks with. */
  final int peers;

  /** The place in the group of the remote side's rank 0. */
  private final int firstPeer;

  private final Views views;

  Mover(Channel channel, int context) {
    session = channel.session();
    inter = channel.isInter();
    rank = channel.rank();
    size = channel.size();
    int[] local = channel.localRanks();
    int[] remote = channel.remoteRanks();
    peers = remote.length;
    firstPeer = local[0] < remote[0] ? size : 0;
    int[] members = !inter ? local : firstPeer > 0 ? join(local, remote) : join(remote, local);
    Matcher matcher = session.matcher();
    group = new Group(matcher, members, context, Thresholds.of(matcher.endpoint()));
    lane = new Lane(session);
    views = new Views();
  }

  private static int[] join(int[] low, int[] high) {
    return IntStream.concat(Arrays.stream(low), Arrays.stream(high)).toArray();
  }

  /** Checks a root argument, and returns whether it names this rank. */
  boolean isRoot(int root) {
    if (inter && (root == CollectiveCalls.ROOT || root == Channel.PROC_NULL)) {
      return root == CollectiveCalls.ROOT;
    }
    if (root < 0 || root >= peers) {
      String others = inter ? " of the remote group, nor ROOT or PROC_NULL" : "";
      throw new MpiError(
          ErrorClass.ROOT,
          "root %d is not a rank from 0 to %d%s".formatted(root, peers - 1, others));
    }
    return !inter && root == rank;
  }

  /** Returns whether an argument is the mark for in place, which only one group can use. */
  @SuppressWarnings("ReferenceEquality")
  boolean inPlace(@Nullable Object buffer) {
    if (buffer != CollectiveCalls.IN_PLACE) {
      return false;
    }
    if (inter) {
      throw new MpiError(ErrorClass.ARG, "an inter-communicator has no collectives in place");
    }
    return true;
  }

  /** The hot path: returns memory that begins with the data, or null if that must be packed. */
  @Nullable MemorySegment direct(
      @Nullable Object buffer, int offset, int count, Datatype type, boolean written) {
    long at = type.locate(buffer, offset, count, written);
    if (at < 0 || buffer == null || count == 0) {
      return null;
    }
    MemorySegment whole =
        count <= MOST_ITEMS_IN_A_KEPT_VIEW ? views.of(buffer) : Memory.segment(buffer);
    return at == 0 ? whole : whole.asSlice(at);
  }

  /** Plans a call between users' buffers. A rank that does not send or receive passes null. */
  @SuppressWarnings("ReferenceEquality")
  Call move(Pattern pattern, int root, boolean even, @Nullable Shape from, @Nullable Shape into) {
    boolean both = from != null && into != null;
    Side source =
        from == null ? null : Side.source(from, into != null && from.buffer() == into.buffer());
    Side target = into == null ? null : Side.target(into);
    if (both && !inter) {
      checkOwnBlock(requireNonNull(from), requireNonNull(into));
    }
    return move(pattern, root, even, source, target).unpacking(target);
  }

  private void checkOwnBlock(Shape from, Shape into) {
    Datatype sent = from.type(from.blockFor(rank));
    Datatype received = into.type(into.blockFor(rank));
    int sentCount = from.count(from.blockFor(rank));
    int receivedCount = into.count(into.blockFor(rank));
    if (sent.equals(received) && sentCount == receivedCount) {
      return;
    }
    long sentBytes = sent.size() * sentCount;
    long room = received.size() * receivedCount;
    Class<?> one = sent.baseClass();
    Class<?> other = received.baseClass();
    boolean untyped = one == null || other == null || one == byte.class || other == byte.class;
    boolean clash =
        sent.isObject() != received.isObject() || (sentBytes > 0 && !untyped && one != other);
    if (clash || sentBytes > room || (sentBytes < room && !sent.isObject())) {
      throw new MpiError(
          clash ? ErrorClass.TYPE : sentBytes > room ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
          "rank %d sends itself %d of %s but receives %d of %s: the counts are those of one block"
              .formatted(rank, sentCount, sent, receivedCount, received));
    }
  }

  /**
   * Plans a call between blocks of bytes. The lengths of objects go first, along the same pattern.
   * Between two groups they always do, since a rank that passes PROC_NULL knows no datatype.
   */
  Call move(Pattern pattern, int root, boolean even, @Nullable Side from, @Nullable Side into) {
    session.enter();
    try {
      if (!inter && !(from != null && from.objects) && !(into != null && into.objects)) {
        return lane.call(within(pattern, root, even, from, into));
      }
      long[] lengths = new long[into == null ? 0 : into.size];
      Side told = from == null ? null : Side.numbers(from.lengths());
      Call call =
          lane.call(plan(pattern, root, true, told, into == null ? null : Side.numbers(lengths)));
      call.second =
          () -> {
            if (into != null && into.objects) {
              into.allocate(lengths);
            }
            return plan(pattern, root, false, from, into);
          };
      return call;
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  private Schedule plan(
      Pattern pattern, int root, boolean even, @Nullable Side from, @Nullable Side into) {
    return inter ? across(pattern, root, from, into) : within(pattern, root, even, from, into);
  }

  private Schedule within(
      Pattern pattern, int root, boolean even, @Nullable Side from, @Nullable Side into) {
    MemorySegment in = Side.memoryOf(from);
    MemorySegment out = Side.memoryOf(into);
    Side source = requireNonNull(from == null ? into : from);
    Side target = into == null ? source : into;
    return switch (pattern) {
      case BROADCAST -> group.broadcast(source.memory, source.blocks.bytes(0), root);
      case GATHER ->
          even
              ? group.gather(in, source.blocks.bytes(0), out, root)
              : group.gather(in, source.blocks.bytes(0), out, target.blocks, root);
      case SCATTER -> {
        long bytes = target.blocks.bytes(into == null ? root : 0);
        yield even
            ? group.scatter(in, out, bytes, root)
            : group.scatter(in, source.blocks, out, bytes, root);
      }
      case ALL_GATHER -> group.allGather(in, target.memory, target.blocks);
      case ALL_TO_ALL ->
          even
              ? group.allToAll(in, target.memory, source.blocks.bytes(0))
              : group.allToAll(in, source.blocks, target.memory, target.blocks);
    };
  }

  private Schedule across(Pattern pattern, int root, @Nullable Side from, @Nullable Side into) {
    return group.allToAll(
        from == null ? Side.NOTHING : from.memory,
        spread(from, pattern == Pattern.GATHER ? root : -1, pattern.deals()),
        into == null ? Side.NOTHING : into.memory,
        spread(into, pattern.fromRoot() ? root : -1, !pattern.fromRoot()));
  }

  /** Lays a side's blocks out over both groups: for one remote rank, or for all if that is -1. */
  private Blocks spread(@Nullable Side side, int only, boolean blockEach) {
    long[] lengths = new long[group.size()];
    long[] offsets = new long[group.size()];
    for (int peer = 0; side != null && peer < peers; peer++) {
      if (only < 0 || peer == only) {
        lengths[firstPeer + peer] = side.blocks.bytes(blockEach ? peer : 0);
        offsets[firstPeer + peer] = side.blocks.offset(blockEach ? peer : 0);
      }
    }
    return Blocks.of(lengths, offsets);
  }

  Call barrier() {
    session.enter();
    try {
      return lane.call(group.barrier());
    } finally {
      session.leave();
    }
  }

  Call broadcast(
      @Nullable Object buffer, int offset, int count, @Nullable Datatype type, int root) {
    boolean isRoot = isRoot(root);
    MemorySegment data = inter ? null : direct(buffer, offset, count, Shape.given(type), !isRoot);
    if (data == null) {
      Shape shape = isRoot || root >= 0 ? Shape.one(buffer, offset, count, type) : null;
      return move(Pattern.BROADCAST, root, true, isRoot ? shape : null, isRoot ? null : shape);
    }
    session.enter();
    try {
      return lane.call(group.broadcast(data, Shape.given(type).length(count), root));
    } finally {
      session.leave();
    }
  }

  void close() {
    session.enter();
    try {
      lane.whenIdle(group::close);
    } finally {
      session.leave();
    }
  }
}
