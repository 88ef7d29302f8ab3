package io.fastmessages.mpi.comm;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.collective.CollectiveCalls;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.p2p.Request;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One rank's view of a communicator: a group, or for an inter-communicator two, with contexts of
 * their own. Constructors are collective, and return null on ranks that are left out.
 */
public final class Communicator {
  /** The type of split that keeps together the ranks of one host. */
  public static final int TYPE_SHARED = 0;

  /** A duplicate, which can communicate once its request is complete. */
  public record Duplication(Communicator communicator, Request request) {}

  final Communicators owner;
  private final RankGroup group;
  private final @Nullable RankGroup remote;
  private final @Nullable Topology topology;
  private final int rank;
  private final Attributes attributes;
  private final AtomicInteger constructions = new AtomicInteger();
  private int id;
  private @Nullable Channel channel;
  private @Nullable CollectiveCalls collectives;
  private boolean freed;
  private volatile ErrorHandler errorHandler;
  private volatile String name = "";
  private volatile Info info = new Info();

  Communicator(
      Communicators owner,
      RankGroup group,
      @Nullable RankGroup remote,
      @Nullable Topology topology,
      ErrorHandler errorHandler) {
    this.owner = owner;
    this.group = group;
    this.remote = remote;
    this.topology = topology;
    this.errorHandler = errorHandler;
    rank = group.rankOf(owner.session.rank());
    attributes = new Attributes(owner.keyvals(), Keyvals.Kind.COMMUNICATOR);
  }

  /** Returns its point-to-point calls. */
  public Channel channel() {
    Channel open = channel;
    if (open == null) {
      throw unusable();
    }
    return open;
  }

  /** Returns its collective calls. */
  public CollectiveCalls collectives() {
    CollectiveCalls open = collectives;
    if (open == null) {
      throw unusable();
    }
    return open;
  }

  /** Returns the caller's rank in its own group. */
  public int rank() {
    return live().rank;
  }

  /** Returns the size of the caller's own group. */
  public int size() {
    return group().size();
  }

  /** Returns the caller's own group. */
  public RankGroup group() {
    return live().group;
  }

  /** Returns whether it joins two groups. */
  public boolean isInter() {
    return live().remote != null;
  }

  /** Returns an inter-communicator's other group. */
  public RankGroup remoteGroup() {
    live();
    if (remote == null) {
      throw new MpiError(ErrorClass.COMM, this + " is not an inter-communicator");
    }
    return remote;
  }

  /** Returns the size of an inter-communicator's other group. */
  public int remoteSize() {
    return remoteGroup().size();
  }

  /** Compares identity, members and order. */
  public Similarity compare(Communicator other) {
    return Similarity.of(this, Arguments.given(other, ErrorClass.COMM, "the communicator"));
  }

  /** Copies the groups, topology, error handler and attributes, but not the name or hints. */
  public Communicator dup() {
    return Duplicates.make(this);
  }

  /** As {@link #dup()}, with hints. */
  public Communicator dup(@Nullable Info hints) {
    Info own = new Info().with(hints);
    Communicator duplicate = dup();
    duplicate.info = own;
    return duplicate;
  }

  /** As {@link #dup()}, without waiting. The attributes are those of this moment. */
  public Duplication startDup() {
    return Duplicates.start(this);
  }

  /** Makes a communicator of a subgroup. Ranks may give different groups if those are disjoint. */
  public @Nullable Communicator create(RankGroup members) {
    return Subsets.create(this, members);
  }

  /** As {@link #create}, but only the members need call it. Concurrent calls differ in tag. */
  public @Nullable Communicator createGroup(RankGroup members, int tag) {
    return Subsets.createGroup(this, members, tag);
  }

  /** Makes a communicator for each colour, ordered by key and then by rank. */
  public @Nullable Communicator split(int color, int key) {
    return Subsets.split(this, color, key);
  }

  /** Splits by {@link #TYPE_SHARED}, or leaves this rank out with {@code UNDEFINED}. */
  public @Nullable Communicator splitType(int type, int key) {
    return Subsets.splitByHost(this, type, key);
  }

  /** Joins this group to another. Only the leader's last three arguments count. */
  public Communicator createIntercomm(
      int localLeader, @Nullable Communicator peer, int remoteLeader, int tag) {
    return Bridges.create(this, localLeader, peer, remoteLeader, tag);
  }

  /** Unites an inter-communicator's groups. The one that says {@code high} comes second. */
  public Communicator merge(boolean high) {
    return Bridges.merge(this, high);
  }

  /** Deletes its attributes and ends its use. What was started on it still finishes. */
  public void free() {
    CollectiveCalls calls = collectives();
    if (id == ContextIds.WORLD || id == ContextIds.SELF) {
      throw new MpiError(ErrorClass.COMM, this + " is predefined and cannot be freed");
    }
    attributes.clear();
    owner.session.enter();
    try {
      freed = true;
      channel = null;
      collectives = null;
      calls.close();
      owner.ids.release(id);
    } finally {
      owner.session.leave();
    }
  }

  /** Returns whether it has been freed. */
  public boolean isFreed() {
    return freed;
  }

  /** Returns its name on this rank, which is empty until it is set. */
  public String name() {
    return live().name;
  }

  /** Names it on this rank. */
  public void setName(String name) {
    live().name = Communicators.asName(name);
  }

  /** Returns a copy of its hints. They have no effect. */
  public Info info() {
    return live().info.dup();
  }

  /** Adds to its hints. */
  public void setInfo(@Nullable Info hints) {
    info = live().info.with(hints);
  }

  /** Returns its attributes. */
  public Attributes attributes() {
    return live().attributes;
  }

  /** Returns its error handler. */
  public ErrorHandler errorHandler() {
    return live().errorHandler;
  }

  /** Sets its error handler, which communicators made from it later inherit. */
  public void setErrorHandler(ErrorHandler handler) {
    live().errorHandler = Arguments.given(handler, "the error handler");
  }

  /** Passes a call's failure to the error handler. If that returns, the caller throws. */
  @SuppressWarnings("EnumOrdinal") // A predefined code is its class's ordinal.
  public void handle(String call, MpiError error) {
    errorHandler.handle(this, error.errorClass().ordinal(), call + ": " + error.getMessage());
  }

  /** Returns its topology, if it has one. */
  public @Nullable Topology topology() {
    return live().topology;
  }

  /** Returns its topology, which must be a grid. */
  public Cartesian cartesian() {
    return topologyOf(Cartesian.class, "Cartesian");
  }

  /** Returns its topology, which must be a graph. */
  public Graph graph() {
    return topologyOf(Graph.class, "graph");
  }

  /** Returns its topology, which must be a distributed graph. */
  public DistributedGraph distributedGraph() {
    return topologyOf(DistributedGraph.class, "distributed graph");
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "the communicator" : name;
  }

  Communicator open(int id) {
    Session session = owner.session;
    session.enter();
    try {
      this.id = id;
      int[] own = group.table();
      int[] peers = remote == null ? own : remote.table();
      channel = new Channel(session, Context.POINT_TO_POINT.of(id), own, peers);
      collectives = new CollectiveCalls(channel, Context.COLLECTIVE.of(id));
      return this;
    } finally {
      session.leave();
    }
  }

  Meeting meet(RankGroup members, Context use, int tag) {
    channel();
    return new Meeting(owner.session, members, use.of(id), tag);
  }

  /** Begins the next construction, among the ranks of both groups. */
  Meeting meet() {
    channel(); // A call that is refused must not be counted.
    RankGroup all = remote == null ? group : Bridges.both(group, remote);
    return meet(all, Context.CONSTRUCTION, constructions.getAndIncrement() & Integer.MAX_VALUE);
  }

  /** Returns a new id that all ranks of both groups hold. */
  int agree() {
    return agree(meet());
  }

  int agree(Meeting meeting) {
    return meeting.await(() -> owner.ids.agree(meeting));
  }

  /** Returns a communicator like this one, which has yet to be opened. */
  Communicator twin() {
    return new Communicator(owner, group(), remote, topology, errorHandler);
  }

  Communicator child(int id, RankGroup own, @Nullable RankGroup far, @Nullable Topology layout) {
    return new Communicator(owner, own, far, layout, errorHandler).open(id);
  }

  /** Returns this communicator, which must have only one group. */
  Communicator intra() {
    if (isInter()) {
      throw new MpiError(ErrorClass.COMM, this + " is an inter-communicator");
    }
    return this;
  }

  private <T extends Topology> T topologyOf(Class<T> kind, String what) {
    Topology layout = topology();
    if (layout == null || !kind.isInstance(layout)) {
      throw new MpiError(ErrorClass.TOPOLOGY, this + " has no " + what + " topology");
    }
    return kind.cast(layout);
  }

  private Communicator live() {
    if (freed) {
      throw unusable();
    }
    return this;
  }

  private MpiError unusable() {
    String state = freed ? " has been freed" : " is a duplicate whose request is not complete";
    return new MpiError(ErrorClass.COMM, this + state);
  }
}
