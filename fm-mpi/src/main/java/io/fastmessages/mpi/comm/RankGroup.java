package io.fastmessages.mpi.comm;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.p2p.Status;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable, ordered set of the job's ranks. */
public final class RankGroup {
  /** The rank of one that is not in a group, and the colour of one that joins no communicator. */
  public static final int UNDEFINED = Status.UNDEFINED;

  /** The group without members. */
  public static final RankGroup EMPTY = new RankGroup(0, null);

  /** The last table of 0, 1, 2 and so on, which the ranks of a JVM share for their world. */
  private static volatile int[] counting = {};

  private final int size;

  /** Null if each member's rank is its world rank, so that the world needs no table. */
  private final int @Nullable [] worldRanks;

  /** Each member's world rank above its rank, sorted. Made on the first search. */
  private volatile long @Nullable [] byWorldRank;

  private RankGroup(int size, int @Nullable [] worldRanks) {
    this.size = size;
    this.worldRanks = worldRanks;
  }

  /** The world ranks from 0 to {@code size - 1}. */
  static RankGroup first(int size) {
    return size == 0 ? EMPTY : new RankGroup(size, null);
  }

  static RankGroup of(IntStream worldRanks) {
    int[] ranks = worldRanks.toArray();
    return Arrays.equals(ranks, IntStream.range(0, ranks.length).toArray())
        ? first(ranks.length)
        : new RankGroup(ranks.length, ranks);
  }

  /** Returns the number of members. */
  public int size() {
    return size;
  }

  /** Returns a member's rank in the world. */
  int worldRank(int rank) {
    Arguments.rank(rank, size, "rank");
    return worldRanks == null ? rank : worldRanks[rank];
  }

  /** Returns the place of a world rank in this group, or {@link #UNDEFINED}. */
  public int rankOf(int worldRank) {
    if (worldRanks == null) {
      return worldRank >= 0 && worldRank < size ? worldRank : UNDEFINED;
    }
    long[] sorted = byWorldRank;
    if (sorted == null) {
      sorted = ranks().mapToLong(rank -> (long) worldRank(rank) << 32 | rank).sorted().toArray();
      byWorldRank = sorted;
    }
    int found = Arrays.binarySearch(sorted, (long) worldRank << 32);
    int at = found < 0 ? -found - 1 : found;
    return at < size && sorted[at] >> 32 == worldRank ? (int) sorted[at] : UNDEFINED;
  }

  /** Returns these members' ranks in another group. {@code PROC_NULL} stays as it is. */
  public int[] translate(int[] ranks, RankGroup other) {
    given(other);
    return Arrays.stream(Arguments.given(ranks, "ranks"))
        .map(rank -> rank == Channel.PROC_NULL ? rank : other.rankOf(worldRank(rank)))
        .toArray();
  }

  /** Compares members and order. The result is never {@code CONGRUENT}. */
  public Similarity compare(RankGroup other) {
    if (size != given(other).size) {
      return Similarity.UNEQUAL;
    }
    if (Arrays.equals(worldRanks, other.worldRanks)) {
      return Similarity.IDENT;
    }
    return members().allMatch(other::contains) ? Similarity.SIMILAR : Similarity.UNEQUAL;
  }

  /** Returns this group's members, followed by those that only the other has. */
  public RankGroup union(RankGroup other) {
    return of(IntStream.concat(members(), given(other).members().filter(m -> !contains(m))));
  }

  /** Returns the members that the other group has too, in this group's order. */
  public RankGroup intersection(RankGroup other) {
    return of(members().filter(given(other)::contains));
  }

  /** Returns the members that the other group lacks, in this group's order. */
  public RankGroup difference(RankGroup other) {
    given(other);
    return of(members().filter(member -> !other.contains(member)));
  }

  /** Returns the members with these ranks, in the order given. */
  public RankGroup include(int[] ranks) {
    distinct(ranks);
    return of(Arrays.stream(ranks).map(this::worldRank));
  }

  /** Returns the members without these ranks. */
  public RankGroup exclude(int[] ranks) {
    BitSet excluded = distinct(ranks);
    return of(ranks().filter(rank -> !excluded.get(rank)).map(this::worldRank));
  }

  /** As {@link #include}, with triples of first rank, last rank and stride. */
  public RankGroup includeRanges(int[][] ranges) {
    return include(expand(ranges));
  }

  /** As {@link #exclude}, with triples of first rank, last rank and stride. */
  public RankGroup excludeRanges(int[][] ranges) {
    return exclude(expand(ranges));
  }

  boolean contains(int worldRank) {
    return rankOf(worldRank) != UNDEFINED;
  }

  IntStream members() {
    return ranks().map(this::worldRank);
  }

  /** Returns the members' world ranks, which must not be changed. */
  int[] table() {
    if (worldRanks != null) {
      return worldRanks;
    }
    if (size == 1) {
      return new int[1]; // Rank 0's own communicator must not displace the world's table.
    }
    int[] shared = counting;
    if (shared.length != size) {
      shared = ranks().toArray();
      counting = shared;
    }
    return shared;
  }

  static RankGroup given(RankGroup group) {
    return Arguments.given(group, ErrorClass.GROUP, "the group");
  }

  private IntStream ranks() {
    return IntStream.range(0, size);
  }

  private BitSet distinct(int[] ranks) {
    BitSet seen = new BitSet();
    for (int rank : Arguments.given(ranks, "ranks")) {
      if (seen.get(Arguments.rank(rank, size, "rank"))) {
        throw new MpiError(ErrorClass.RANK, "rank " + rank + " is named twice");
      }
      seen.set(rank);
    }
    return seen;
  }

  private int[] expand(int[][] ranges) {
    // One rank more than the group has is enough to show a repeat.
    return Arrays.stream(Arguments.given(ranges, "ranges"))
        .flatMapToInt(this::expand)
        .limit(size + 1L)
        .toArray();
  }

  private IntStream expand(int[] range) {
    Arguments.atLeast(Arguments.given(range, "a range").length, 3, "a range");
    int first = Arguments.rank(range[0], size, "the range's first rank");
    long distance = (long) range[1] - first;
    int stride = range[2];
    if (stride == 0 || distance * stride < 0) {
      throw new MpiError(
          ErrorClass.ARG,
          "stride %d does not lead from rank %d to rank %d".formatted(stride, first, range[1]));
    }
    return IntStream.iterate(first, rank -> rank + stride).limit(distance / stride + 1);
  }
}
