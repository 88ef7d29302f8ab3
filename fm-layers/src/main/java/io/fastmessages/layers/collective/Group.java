package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.Exchanges.NOBODY;
import static io.fastmessages.layers.collective.Plan.IN;
import static io.fastmessages.layers.collective.Plan.OUT;
import static io.fastmessages.layers.collective.Runner.NOTHING;
import static io.fastmessages.layers.collective.Schedule.VARYING;

import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.tree.Tree;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that call collectives together, in the same order. Each method checks its arguments and
 * returns a {@link Schedule} that has not started.
 *
 * <p>Ranks are places in the group. A null buffer, where allowed, means in place, or that only the
 * root needs it. A call's two buffers must not otherwise overlap. Calls need the same care about
 * threads as those on the matcher.
 */
public final class Group implements AutoCloseable {
  /** The highest context that a group can have. */
  public static final int MAX_CONTEXT = Notices.CONTEXT - 1;

  private final Members members;
  private final Planner planner;
  private final Runner runner;

  /** Groups all ranks of the job, under a context that nothing else on them uses. */
  public Group(Matcher matcher, int context, Thresholds thresholds) {
    this(matcher, new Members(matcher.endpoint()), context, thresholds);
  }

  /** Groups these endpoint ranks, in this order, under a context that nothing else on them uses. */
  public Group(Matcher matcher, int[] ranks, int context, Thresholds thresholds) {
    this(matcher, new Members(matcher.endpoint(), ranks), context, thresholds);
  }

  private Group(Matcher matcher, Members members, int context, Thresholds thresholds) {
    if (context < 0 || context > MAX_CONTEXT) {
      throw new IllegalArgumentException("context " + context + " is not from 0 to " + MAX_CONTEXT);
    }
    this.members = members;
    planner = new Planner(thresholds, members.size);
    runner = new Runner(matcher, members, context, planner.window());
  }

  /** Returns whether a context belongs to a group that is open, still at work, or has failed. */
  public static boolean isTaken(Matcher matcher, int context) {
    return Notices.of(matcher).knows(context);
  }

  /** Returns this rank's place in the group. */
  public int rank() {
    return members.own;
  }

  /** Returns the number of ranks in the group. */
  public int size() {
    return members.size;
  }

  /** Finishes on no rank before all have started it. */
  public Schedule barrier() {
    Schedule schedule = schedule(Kind.BARRIER, NOBODY, VARYING, null, NOTHING);
    if (!schedule.planned) {
      planner.barrier(schedule.plan);
    }
    return schedule;
  }

  /** Copies the root's bytes to every rank. */
  public Schedule broadcast(MemorySegment data, long bytes, int root) {
    boolean isRoot = isRoot(root);
    Schedule schedule = schedule(Kind.BROADCAST, root, bytes, null, holding(data, bytes, !isRoot));
    if (!schedule.planned) {
      planner.broadcast(schedule.plan, bytes, root);
    }
    return schedule;
  }

  /** Copies the bytes of the tree's root along it. Ranks outside the tree need not call it. */
  public Schedule multicast(MemorySegment data, long bytes, Tree tree) {
    boolean receives = !isRoot(tree.root()) && tree.contains(rank());
    tree.edges().forEach(edge -> checkRank("the tree's rank", edge.to()));
    Schedule schedule =
        schedule(Kind.MULTICAST, tree.root(), bytes, null, holding(data, bytes, receives));
    planner.multicast(schedule.plan, tree, bytes);
    return schedule;
  }

  /** Combines the ranks' vectors into {@code out} on the root. Other ranks only read. */
  public Schedule reduce(
      @Nullable MemorySegment in, MemorySegment out, long count, Reduction reduction, int root) {
    Schedule schedule = reducing(Kind.REDUCE, root, in, out, count, reduction, isRoot(root));
    planner.reduce(schedule.plan, input(in), count, reduction.elementBytes(), root);
    return schedule;
  }

  /** Combines the ranks' vectors into {@code out}, with the same bits on every rank. */
  public Schedule allReduce(
      @Nullable MemorySegment in, MemorySegment out, long count, Reduction reduction) {
    Schedule schedule = reducing(Kind.ALL_REDUCE, NOBODY, in, out, count, reduction, true);
    if (!schedule.planned) {
      planner.allReduce(schedule.plan, input(in), count, reduction.elementBytes());
    }
    return schedule;
  }

  /** Combines the vectors of the ranks up to and including this one. */
  public Schedule scan(
      @Nullable MemorySegment in, MemorySegment out, long count, Reduction reduction) {
    Schedule schedule = reducing(Kind.SCAN, NOBODY, in, out, count, reduction, true);
    planner.scan(schedule.plan, input(in), schedule.bytes, reduction.elementBytes(), true);
    return schedule;
  }

  /** Combines the vectors of the ranks before this one. Rank 0's {@code out} stays as it is. */
  public Schedule exclusiveScan(
      @Nullable MemorySegment in, MemorySegment out, long count, Reduction reduction) {
    Schedule schedule =
        reducing(Kind.EXCLUSIVE_SCAN, NOBODY, in, out, count, reduction, rank() > 0);
    planner.scan(schedule.plan, input(in), schedule.bytes, reduction.elementBytes(), false);
    return schedule;
  }

  /**
   * Combines the ranks' vectors and leaves each rank's block at the start of its {@code out}. The
   * blocks must be {@link Blocks#uniform} or {@link Blocks#packed}.
   */
  public Schedule reduceScatter(
      @Nullable MemorySegment in, MemorySegment out, Blocks blocks, Reduction reduction) {
    blocks.check(in == null ? out : in, size());
    blocks.checkPacked(reduction.elementBytes(), size());
    long total = blocks.total(size());
    long own = blocks.bytes(rank());
    Schedule schedule = schedule(Kind.REDUCE_SCATTER, NOBODY, total, in, holding(out, own, true));
    schedule.reduction = reduction;
    schedule.layout = blocks.fingerprint();
    planner.reduceScatter(schedule.plan, input(in), blocks, reduction);
    return schedule;
  }

  /** Gives each rank its block of {@code bytes} from the root's {@code all}. */
  public Schedule scatter(
      @Nullable MemorySegment all, @Nullable MemorySegment own, long bytes, int root) {
    Blocks blocks = Blocks.uniform(bytes);
    Schedule schedule = rooted(Kind.SCATTER, bytes, all, blocks, own, bytes, root);
    long into = own == null ? IN + blocks.offset(root) : OUT;
    planner.scatter(schedule.plan, blocks, into, root);
    return schedule;
  }

  /** Scatters blocks that only the root knows; each rank gives the length of its own. */
  public Schedule scatter(
      @Nullable MemorySegment all,
      @Nullable Blocks blocks,
      @Nullable MemorySegment own,
      long bytes,
      int root) {
    Blocks known = blocksOnRoot(blocks, root);
    Schedule schedule = rooted(Kind.SCATTER, VARYING, all, known, own, bytes, root);
    long into = own == null ? IN + known.offset(root) : OUT;
    Rooted.scatterDirectly(schedule.plan, known, into, bytes, root);
    return schedule;
  }

  /** Puts each rank's block of {@code bytes} in the root's {@code all}. */
  public Schedule gather(
      @Nullable MemorySegment own, long bytes, @Nullable MemorySegment all, int root) {
    Blocks blocks = Blocks.uniform(bytes);
    Schedule schedule = rooted(Kind.GATHER, bytes, all, blocks, own, bytes, root);
    long from = own == null ? OUT + blocks.offset(root) : IN;
    planner.gather(schedule.plan, from, blocks, root);
    return schedule;
  }

  /** Gathers into blocks that only the root knows; each rank gives the length of its own. */
  public Schedule gather(
      @Nullable MemorySegment own,
      long bytes,
      @Nullable MemorySegment all,
      @Nullable Blocks blocks,
      int root) {
    Blocks known = blocksOnRoot(blocks, root);
    Schedule schedule = rooted(Kind.GATHER, VARYING, all, known, own, bytes, root);
    long from = own == null ? OUT + known.offset(root) : IN;
    Rooted.gatherDirectly(schedule.plan, from, bytes, known, root);
    return schedule;
  }

  /** Puts each rank's block in every rank's {@code all}. */
  public Schedule allGather(@Nullable MemorySegment own, MemorySegment all, Blocks blocks) {
    blocks.check(holding(all, 0, true), size());
    long total = blocks.total(size());
    Schedule schedule = schedule(Kind.ALL_GATHER, NOBODY, total, own, all);
    schedule.layout = blocks.fingerprint();
    if (own != null) {
      holding(own, blocks.bytes(rank()), false);
      schedule.plan.copy(IN, OUT + blocks.offset(rank()), blocks.bytes(rank()));
    }
    planner.allGather(schedule.plan, blocks, total);
    return schedule;
  }

  /** Sends block j of rank i, of {@code bytes}, to block i of rank j. */
  public Schedule allToAll(@Nullable MemorySegment in, MemorySegment out, long bytes) {
    Blocks blocks = Blocks.uniform(bytes);
    Schedule schedule = exchanging(bytes, in, blocks, out, blocks);
    planner.allToAll(schedule.plan, input(in), blocks);
    return schedule;
  }

  /** Sends block j of rank i to block i of rank j. In place, {@code sent} is ignored. */
  public Schedule allToAll(
      @Nullable MemorySegment in, Blocks sent, MemorySegment out, Blocks received) {
    Blocks outgoing = in == null ? received : sent;
    Schedule schedule = exchanging(VARYING, in, outgoing, out, received);
    planner.allToAll(schedule.plan, input(in), outgoing, received);
    return schedule;
  }

  /** Frees the context once what has started is done, unless a collective failed in it. */
  @Override
  public void close() {
    runner.close();
  }

  private Schedule schedule(
      Kind kind, int root, long bytes, @Nullable MemorySegment in, MemorySegment out) {
    return runner.newSchedule().prepare(kind, root, bytes, 0, in, out);
  }

  private Schedule reducing(
      Kind kind,
      int root,
      @Nullable MemorySegment in,
      MemorySegment out,
      long count,
      Reduction reduction,
      boolean hasResult) {
    long bytes = Math.multiplyExact(count, reduction.elementBytes());
    holding(in == null ? out : in, bytes, false);
    MemorySegment result = hasResult ? holding(out, bytes, true) : out;
    Schedule schedule =
        runner.newSchedule().prepare(kind, root, bytes, reduction.elementBytes(), in, result);
    schedule.reduction = reduction;
    return schedule;
  }

  private Schedule rooted(
      Kind kind,
      long sharedBytes,
      @Nullable MemorySegment all,
      Blocks blocks,
      @Nullable MemorySegment own,
      long bytes,
      int root) {
    boolean gathers = kind == Kind.GATHER;
    MemorySegment whole = NOTHING;
    if (isRoot(root)) {
      whole = holding(Objects.requireNonNull(all, "the root's buffer"), 0, gathers);
      blocks.check(whole, size());
      checkOwnBlock(own == null ? blocks.bytes(root) : bytes, blocks.bytes(root));
    } else if (own == null) {
      throw new IllegalArgumentException("only the root can " + kind + " in place");
    }
    MemorySegment block = own == null ? NOTHING : holding(own, bytes, !gathers);
    return schedule(kind, root, sharedBytes, gathers ? block : whole, gathers ? whole : block);
  }

  private Schedule exchanging(
      long bytes, @Nullable MemorySegment in, Blocks sent, MemorySegment out, Blocks received) {
    sent.check(in == null ? out : in, size());
    received.check(holding(out, 0, true), size());
    checkOwnBlock(sent.bytes(rank()), received.bytes(rank()));
    return schedule(Kind.ALL_TO_ALL, NOBODY, bytes, in, out);
  }

  private Blocks blocksOnRoot(@Nullable Blocks blocks, int root) {
    return isRoot(root) ? Objects.requireNonNull(blocks, "the root's blocks") : Rooted.EMPTY;
  }

  private void checkOwnBlock(long one, long other) {
    if (one != other) {
      throw new IllegalArgumentException(
          "rank %d gives both %d and %d bytes for its own block".formatted(rank(), one, other));
    }
  }

  private boolean isRoot(int root) {
    checkRank("root", root);
    return root == rank();
  }

  private void checkRank(String role, int rank) {
    if (rank < 0 || rank >= size()) {
      throw new IllegalArgumentException(role + " " + rank + " is not from 0 to " + (size() - 1));
    }
  }

  private static long input(@Nullable MemorySegment in) {
    return in == null ? OUT : IN;
  }

  private static MemorySegment holding(MemorySegment buffer, long bytes, boolean written) {
    Objects.checkFromIndexSize(0, bytes, buffer.byteSize());
    if (written && buffer.isReadOnly()) {
      throw new IllegalArgumentException("the buffer for the result is read-only");
    }
    return buffer;
  }
}
