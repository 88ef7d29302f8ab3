package io.fastmessages.mpi.comm;

import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.comm.Keyvals.Kind;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.type.Datatype;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one rank has of its own: predefined communicators, keys and notes on datatypes. */
public final class Communicators {
  /** No error code is higher, in either dialect. */
  private static final int LAST_ERROR_CODE = 92;

  private static final int SEATS = 256;

  /**
   * The instances of running ranks, by the id of the thread that made each. A predefined
   * communicator's every call starts here, and a thread-local would cost as much as the send. The
   * accesses need no order: a thread uses only an entry that it stored itself.
   */
  private static final @Nullable Communicators[] SEATED = new Communicators[SEATS];

  private final Thread maker = Thread.currentThread();
  final Session session;
  final ContextIds ids;
  private final Keyvals keyvals = new Keyvals(this::predefined);
  private final Map<Datatype, Attributes> typeAttributes = weakMap();
  private final Map<Datatype, String> typeNames = weakMap();
  private final AtomicLong tickets = new AtomicLong();
  private final Info environment;
  private final Communicator world;
  private final Communicator self;

  Communicators(Session session, int idLimit) {
    this.session = session;
    ids = new ContextIds(session.matcher(), idLimit);
    String size = Integer.toString(session.size());
    String level = "MPI_THREAD_" + session.threadLevel();
    environment =
        new Info(
            new TreeMap<>(Map.of("maxprocs", size, "soft", size, "thread_level", level)), true);
    world = predefine(ContextIds.WORLD, RankGroup.first(session.size()), "MPI_COMM_WORLD");
    self = predefine(ContextIds.SELF, RankGroup.of(IntStream.of(session.rank())), "MPI_COMM_SELF");
    session.onFinish(this::leave);
    if (!session.endpoint().isSimulated()) { // Or a run that deadlocked would stay in memory.
      SEATED[seatOf(maker)] = this;
    }
  }

  private static int seatOf(Thread thread) {
    return (int) thread.threadId() & (SEATS - 1);
  }

  /** Returns the calling rank's instance, and throws before init and after finalize. */
  @SuppressWarnings("ReferenceEquality")
  public static Communicators current() {
    Thread caller = Thread.currentThread();
    Communicators seated = SEATED[seatOf(caller)];
    return seated != null && seated.maker == caller ? seated : of(Session.current());
  }

  private void leave() {
    if (equals(SEATED[seatOf(maker)])) {
      SEATED[seatOf(maker)] = null;
    }
    finish();
  }

  /** Returns a session's one instance. */
  public static Communicators of(Session session) {
    return session.part(Communicators.class, own -> new Communicators(own, ContextIds.LIMIT));
  }

  /** Returns the communicator of all ranks. */
  public Communicator world() {
    return world;
  }

  /** Returns the communicator of this rank alone. */
  public Communicator self() {
    return self;
  }

  /** Returns the keys of attributes. */
  public Keyvals keyvals() {
    return keyvals;
  }

  /** Returns {@code INFO_ENV}, which says how the job was started. */
  public Info environment() {
    return environment;
  }

  /** Returns this rank's attributes on a datatype. */
  public Attributes attributes(Datatype type) {
    return typeAttributes.computeIfAbsent(live(type), _ -> new Attributes(keyvals, Kind.DATATYPE));
  }

  /** Returns this rank's name for a datatype. */
  public String name(Datatype type) {
    return typeNames.getOrDefault(live(type), type.isPredefined() ? "MPI_" + type.name() : "");
  }

  /** Names a datatype on this rank. */
  public void setName(Datatype type, String name) {
    typeNames.put(live(type), asName(name));
  }

  /** Gives a datatype's duplicate the attributes that it inherits. */
  public void duplicated(Datatype original, Datatype duplicate) {
    Attributes inherited = typeAttributes.get(original);
    if (inherited != null) {
      inherited.copyTo(attributes(duplicate));
    }
  }

  /** Deletes the attributes and name of a datatype that is being freed. */
  public void freed(Datatype type) {
    typeNames.remove(type);
    Attributes attributes = typeAttributes.remove(type);
    if (attributes != null) {
      attributes.clear();
    }
  }

  /** Deletes the predefined communicators' attributes, as finishing the session does first. */
  public void finish() {
    self.attributes().clear();
    world.attributes().clear();
  }

  /** Returns a tag that no other rank has, and that this one has not had for a long time. */
  int ticket() {
    int turns = Integer.MAX_VALUE / session.size();
    return (int) (tickets.getAndIncrement() % turns) * session.size() + session.rank();
  }

  /** The standard ignores spaces at the end of a name. */
  static String asName(String name) {
    return Arguments.given(name, "the name").stripTrailing();
  }

  private Communicator predefine(int id, RankGroup group, String name) {
    Communicator communicator = new Communicator(this, group, null, null, ErrorHandler.RETURN);
    communicator.open(id).setName(name);
    return communicator;
  }

  private @Nullable Integer predefined(int key) {
    return switch (key) {
      case Keyvals.TAG_UB -> Channel.TAG_UB;
      case Keyvals.HOST -> Channel.PROC_NULL;
      case Keyvals.IO -> Channel.ANY_SOURCE;
      case Keyvals.WTIME_IS_GLOBAL, Keyvals.APPNUM -> 0;
      case Keyvals.LASTUSEDCODE -> LAST_ERROR_CODE;
      case Keyvals.UNIVERSE_SIZE -> session.size();
      default -> null;
    };
  }

  private static Datatype live(Datatype type) {
    if (Arguments.given(type, ErrorClass.TYPE, "the datatype").isFreed()) {
      throw new MpiError(ErrorClass.TYPE, "the datatype has been freed");
    }
    return type;
  }

  private static <V> Map<Datatype, V> weakMap() {
    return Collections.synchronizedMap(new WeakHashMap<>());
  }
}
