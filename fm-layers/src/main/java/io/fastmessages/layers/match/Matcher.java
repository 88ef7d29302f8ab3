package io.fastmessages.layers.match;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerLostException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tagged sends and receives on one endpoint, with MPI's matching rules.
 *
 * <p>A message goes to the oldest receive with its context, source and tag, and a receive takes the
 * oldest such message. Messages from one rank do not overtake each other. Transfers advance inside
 * {@link #progress} and this class's waits. A transfer whose peer is lost or has closed fails.
 *
 * <p>A buffer is a {@code MemorySegment} or an array of numbers or characters. Its offset and
 * length are in bytes. A send also takes a {@link Packer} and a receive an {@link Unpacker}, with
 * offset 0.
 *
 * <p>One thread uses a matcher at a time. Every rank must get its matcher before it extracts.
 */
public final class Matcher {
  /** The source of a receive that takes a message from any rank. */
  public static final int ANY_SOURCE = -1;

  /** The tag of a receive that takes a message with any tag. */
  public static final int ANY_TAG = -1;

  /** The highest context. Contexts keep the messages of libraries and communicators apart. */
  public static final int MAX_CONTEXT = (1 << 24) - 1;

  /** One more than the highest {@link Status#kind}. */
  public static final int KINDS = 128;

  final Outflow outflow;
  final Inflow inflow;
  final Patrol patrol;
  final Waiter waiter;
  final Pool pool = new Pool(this);

  private final Endpoint endpoint;
  private final MatchOptions options;
  private final int size;

  /** Stands for every send that was over before its call returned. */
  private final Transfer sent = new Transfer(this);

  private Transfer blockingSend = new Transfer(this);
  private Transfer blockingReceive = new Transfer(this);

  private Matcher(Endpoint endpoint, MatchOptions options) {
    this.endpoint = endpoint;
    this.options = options;
    size = endpoint.size();
    outflow = new Outflow(this, endpoint, options);
    inflow = new Inflow(this, endpoint, outflow, options);
    patrol = new Patrol(endpoint, inflow, outflow);
    waiter = new Waiter(endpoint, inflow, outflow, patrol, this::forgetBlockingTransfers);
  }

  /** Returns the endpoint's one matcher, made with the default options if it has none yet. */
  public static Matcher of(Endpoint endpoint) {
    return Matchers.of(endpoint, _ -> open(endpoint, MatchOptions.defaults()));
  }

  /**
   * Returns the endpoint's one matcher, made with these options if it has none yet.
   *
   * @throws IllegalStateException if it has one with other options
   */
  public static Matcher of(Endpoint endpoint, MatchOptions options) {
    Matcher matcher = Matchers.of(endpoint, _ -> open(endpoint, options));
    if (!matcher.options.equals(options)) {
      throw new IllegalStateException("the endpoint already has a matcher with " + matcher.options);
    }
    return matcher;
  }

  private static Matcher open(Endpoint endpoint, MatchOptions options) {
    endpoint.reserve("matching", Wire.FIRST_ID, Wire.IDS);
    Matcher matcher = new Matcher(endpoint, options);
    matcher.outflow.register();
    matcher.inflow.register();
    return matcher;
  }

  /** Returns the endpoint. */
  public Endpoint endpoint() {
    return endpoint;
  }

  /** Returns the options. */
  public MatchOptions options() {
    return options;
  }

  /** Sends a message, and waits until its buffer is free: for a long one, until it is received. */
  public void send(int to, int context, int tag, Object data, long offset, long length) {
    send(to, context, tag, 0, data, offset, length);
  }

  /** Sends with a {@link Status#kind}. */
  public void send(int to, int context, int tag, int kind, Object data, long offset, long length) {
    long envelope = envelope(to, context, tag, kind);
    Object buffer = Pieces.source(data, offset, length);
    waiter.checkNotWaiting();
    if (!outflow.trySendAtOnce(to, envelope, buffer, offset, length)) {
      if (!blockingSend.isDone()) {
        blockingSend = new Transfer(this);
      }
      finish(outflow.start(blockingSend.begin(to, envelope, buffer, offset, length)));
    }
  }

  /** Starts a send. It never waits and runs no handler, and the send may be done on return. */
  public Transfer startSend(int to, int context, int tag, Object data, long offset, long length) {
    return startSend(to, context, tag, 0, data, offset, length);
  }

  /** Starts a send with a {@link Status#kind}. */
  public Transfer startSend(
      int to, int context, int tag, int kind, Object data, long offset, long length) {
    long envelope = envelope(to, context, tag, kind);
    Object buffer = Pieces.source(data, offset, length);
    return outflow.trySendAtOnce(to, envelope, buffer, offset, length)
        ? sent
        : outflow.start(pool.take().begin(to, envelope, buffer, offset, length));
  }

  /** Starts a send that is done only once a receive has matched it. */
  public Transfer startSynchronousSend(
      int to, int context, int tag, Object data, long offset, long length) {
    return startSynchronousSend(to, context, tag, 0, data, offset, length);
  }

  /** Starts such a send with a {@link Status#kind}. */
  public Transfer startSynchronousSend(
      int to, int context, int tag, int kind, Object data, long offset, long length) {
    long envelope = envelope(to, context, tag, kind);
    Object buffer = Pieces.source(data, offset, length);
    Transfer send = new Transfer(this).begin(to, envelope, buffer, offset, length);
    send.synchronous = true;
    return outflow.start(send);
  }

  /** Waits for a message. The status is valid until the next call of {@code receive}. */
  public Status receive(int from, int context, int tag, Object into, long offset, long capacity) {
    checkReceive(from, context, tag);
    Object buffer = Pieces.sink(into, offset, capacity);
    waiter.checkNotWaiting();
    if (!blockingReceive.isDone()) {
      blockingReceive = new Transfer(this);
    }
    return finish(inflow.post(blockingReceive.begin(from, context, tag, buffer, offset, capacity)));
  }

  /** Starts a receive. It never waits and runs no handler, and may be done on return. */
  public Transfer startReceive(
      int from, int context, int tag, Object into, long offset, long capacity) {
    checkReceive(from, context, tag);
    Object buffer = Pieces.sink(into, offset, capacity);
    return inflow.post(pool.take().begin(from, context, tag, buffer, offset, capacity));
  }

  /** Starts to receive the message that {@link #claim} returned. */
  @SuppressWarnings("ReferenceEquality")
  public Transfer startReceive(Status claimed, Object into, long offset, long capacity) {
    Object buffer = Pieces.sink(into, offset, capacity);
    Transfer message = (Transfer) claimed;
    if (!message.claimed || message.matcher != this) {
      throw new IllegalArgumentException(
          "this message was not claimed from this matcher, or has been received already");
    }
    message.claimed = false;
    Transfer receive = new Transfer(this);
    receive.begin(message.peer, message.context, message.tag, buffer, offset, capacity);
    return inflow.pair(message, receive);
  }

  /** Returns the message that such a receive would take now, if any. It makes no progress. */
  public @Nullable Status probe(int from, int context, int tag) {
    checkReceive(from, context, tag);
    return inflow.probe(from, context, tag);
  }

  /** Waits until {@link #probe} finds a message. It throws if rank {@code from} leaves first. */
  public Status awaitProbe(int from, int context, int tag) {
    checkReceive(from, context, tag);
    return waiter.awaitMessage(new Transfer(this).begin(from, context, tag, Pieces.NONE, 0, 0));
  }

  /** Returns whether a receive or message is unmatched in a context. It searches through all. */
  public boolean isWaitingIn(int context) {
    return inflow.isWaitingIn(context);
  }

  /** A matched probe: as {@link #probe}, but only a receive of the result can take the message. */
  public @Nullable Status claim(int from, int context, int tag) {
    checkReceive(from, context, tag);
    Transfer message = inflow.claim(from, context, tag);
    if (message != null) {
      message.claimed = true;
    }
    return message;
  }

  /** Extracts, and sends what there is room for, without waiting. */
  public void progress() {
    waiter.progress();
  }

  /**
   * Makes progress until {@code done} holds, which is asked as by {@link Endpoint#extractUntil}.
   */
  public void await(BooleanSupplier done) {
    await(done, () -> "a transfer");
  }

  /** As {@link #await(BooleanSupplier)}; {@code what} completes "waiting for" in reports. */
  public void await(BooleanSupplier done, Supplier<String> what) {
    waiter.await(done, what);
  }

  /**
   * As {@link #await(BooleanSupplier, Supplier)}, for an answer from another rank's handler. On the
   * simulator too, {@code done} is asked again once {@link #departure} knows that a rank has
   * closed.
   */
  public void awaitAnswer(BooleanSupplier done, Supplier<String> what) {
    waiter.awaitAnswer(done, what);
  }

  /** Returns why a rank has left, once progress has met that and all that it sent; else null. */
  public @Nullable RuntimeException departure(int rank) {
    return inflow.departure(rank);
  }

  /**
   * Hands every wait to {@code turns} from now on. Any thread may call it, and a wait under way
   * moves there after {@link Endpoint#wakeUp}.
   */
  public void share(Turns turns) {
    waiter.turns = turns;
  }

  /** As {@link #await(BooleanSupplier, Supplier)}, for the thread that polls in {@link Turns}. */
  public void awaitTurn(BooleanSupplier done, Supplier<String> what) {
    waiter.awaitTurn(done, what);
  }

  /** Another thread must not reuse a transfer whose waiter has yet to read its status. */
  private void forgetBlockingTransfers() {
    blockingSend = new Transfer(this);
    blockingReceive = new Transfer(this);
  }

  /**
   * Notes that a rank will send and receive no more in the contexts below {@code contexts}. What
   * waits for it there soon fails with {@code cause}, except on the simulator.
   */
  public void expectNothing(int rank, int contexts, RuntimeException cause) {
    patrol.silences.add(rank, contexts, cause);
    waiter.startPatrols();
  }

  /** Undoes every {@link #expectNothing}. */
  public void expectEverybody() {
    patrol.silences.clear();
  }

  /** Makes progress until every send has left or, if it waits for its receive, been offered. */
  public void flush() {
    await(outflow::isIdle, () -> "room for its queued sends");
  }

  /** Returns the first loss of a peer that progress has met, even if it failed no transfer. */
  public @Nullable PeerLostException loss() {
    return patrol.loss();
  }

  /** Returns the memory held for messages that no receive has taken, with 256 bytes for each. */
  public long unexpectedBytes() {
    return inflow.storedBytes();
  }

  /** Waits for a transfer that the caller cannot reach, so a wait that throws has to cancel it. */
  private static Status finish(Transfer transfer) {
    try {
      return transfer.await();
    } finally {
      transfer.cancel();
    }
  }

  private long envelope(int to, int context, int tag, int kind) {
    check(to, context, tag, 0);
    return Wire.envelope(context, tag, Objects.checkIndex(kind, KINDS));
  }

  private void checkReceive(int from, int context, int tag) {
    check(from, context, tag, ANY_TAG);
  }

  private void check(int rank, int context, int tag, int lowest) {
    if (rank < lowest || rank >= size || tag < lowest || context < 0 || context > MAX_CONTEXT) {
      throw badEnvelope(rank, context, tag);
    }
  }

  private IllegalArgumentException badEnvelope(int rank, int context, int tag) {
    return new IllegalArgumentException(
        ("cannot use rank %d, context %d and tag %d: ranks go from 0 to %d, contexts from 0 to %d"
                + " and tags from 0 up, and only a receive takes wildcards")
            .formatted(rank, context, tag, size - 1, MAX_CONTEXT));
  }

  void chargeCopy(long bytes) {
    endpoint.chargeCopy(bytes);
  }
}
