package io.fastmessages.mpi.comm;

import static io.fastmessages.mpi.comm.RankGroup.UNDEFINED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The constructors that choose among a communicator's ranks. Disjoint results share an id. */
final class Subsets {
  private Subsets() {}

  static @Nullable Communicator create(Communicator parent, RankGroup members) {
    checkWithin(parent, members);
    if (parent.isInter()) {
      int key = members.rankOf(parent.owner.session.rank());
      return split(parent, key == UNDEFINED ? UNDEFINED : 0, key);
    }
    return childIfMember(parent, parent.agree(), members, null, null);
  }

  static @Nullable Communicator createGroup(Communicator parent, RankGroup members, int tag) {
    checkWithin(parent.intra(), members);
    Arguments.notNegative(tag, ErrorClass.TAG, "tag");
    if (!members.contains(parent.owner.session.rank())) {
      return null;
    }
    int id = parent.agree(parent.meet(members, Context.GROUP_CONSTRUCTION, tag));
    return parent.child(id, members, null, null);
  }

  static @Nullable Communicator split(Communicator parent, int color, int key) {
    if (color != UNDEFINED) {
      Arguments.notNegative(color, ErrorClass.ARG, "color");
    }
    Meeting meeting = parent.meet();
    int[] choices = meeting.gather(color, key);
    RankGroup own = withColor(parent.group(), color, meeting, choices);
    RankGroup far =
        parent.isInter() ? withColor(parent.remoteGroup(), color, meeting, choices) : null;
    return childIfMember(parent, parent.agree(meeting), own, far, null);
  }

  static @Nullable Communicator splitByHost(Communicator parent, int type, int key) {
    if (type != Communicator.TYPE_SHARED && type != UNDEFINED) {
      throw new MpiError(ErrorClass.ARG, "split type " + type + " is not TYPE_SHARED or UNDEFINED");
    }
    int color = colorOf(parent, Session.processorName());
    return split(parent, type == UNDEFINED ? UNDEFINED : color, key);
  }

  /** Collectively returns a colour that just the ranks which give this name have. */
  static int colorOf(Communicator parent, String name) {
    long digest = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getLeastSignificantBits();
    int high = (int) (digest >> Integer.SIZE);
    int[] all = parent.meet().gather(high, (int) digest);
    int first = 0;
    while (all[2 * first] != high || all[2 * first + 1] != (int) digest) {
      first++;
    }
    return first;
  }

  /** Gives the first ranks a topology. */
  static @Nullable Communicator arrange(Communicator parent, int nodes, Topology topology) {
    RankGroup all = parent.intra().group();
    RankGroup first = nodes == all.size() ? all : RankGroup.of(all.members().limit(nodes));
    return childIfMember(parent, parent.agree(), first, null, topology);
  }

  /** Returns the caller's rank after {@link #arrange}. */
  static int placeAmong(Communicator parent, int nodes) {
    return parent.intra().rank() < nodes ? parent.rank() : UNDEFINED;
  }

  /** Gives the id back if this rank is left out or has no partners. */
  private static @Nullable Communicator childIfMember(
      Communicator parent,
      int id,
      RankGroup own,
      @Nullable RankGroup far,
      @Nullable Topology layout) {
    Session session = parent.owner.session;
    if (own.contains(session.rank()) && (far == null || far.size() > 0)) {
      return parent.child(id, own, far, layout);
    }
    session.enter();
    try {
      parent.owner.ids.release(id);
      return null;
    } finally {
      session.leave();
    }
  }

  private static RankGroup withColor(RankGroup group, int color, Meeting meeting, int[] choices) {
    IntUnaryOperator choice = rank -> 2 * meeting.members().rankOf(group.worldRank(rank));
    return RankGroup.of(
        IntStream.range(0, color == UNDEFINED ? 0 : group.size())
            .filter(rank -> choices[choice.applyAsInt(rank)] == color)
            .mapToLong(rank -> (long) choices[choice.applyAsInt(rank) + 1] << Integer.SIZE | rank)
            .sorted()
            .mapToInt(keyAndRank -> group.worldRank((int) keyAndRank)));
  }

  private static void checkWithin(Communicator parent, RankGroup members) {
    RankGroup outside = RankGroup.given(members).difference(parent.group());
    if (outside.size() > 0) {
      throw new MpiError(
          ErrorClass.GROUP,
          "the group has world rank %d, which is not in %s"
              .formatted(outside.worldRank(0), parent));
    }
  }
}
