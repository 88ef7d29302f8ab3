package io.fastmessages.layers.am;

import io.fastmessages.Endpoint;
import io.fastmessages.HandlerException;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.sharing.Instances;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Active Messages on one endpoint, after Berkeley's AM-II.
 *
 * <p>The main program sends requests through a {@link Destination}. A request runs a handler at its
 * destination, which may send one reply. The reply runs a handler back here, which sends nothing. A
 * request that cannot be delivered comes back to {@link #onReturn}.
 *
 * <p>Handlers run in any call that extracts from the endpoint, another layer's included. So every
 * rank calls {@link #of} and sets its handlers, tag and segment before it first waits. One thread
 * uses it at a time.
 */
public final class ActiveMessages {
  /** One more than the highest handler id. Requests and replies each have their own ids. */
  public static final int HANDLERS = 256;

  /** The most bytes in a medium request or reply. */
  public static final int MAX_MEDIUM_BYTES = 8 << 10;

  /** The most bytes in a long reply. A long request is limited only by the segment. */
  public static final int MAX_REPLY_BYTES = 64 << 10;

  private static final Instances<Endpoint, ActiveMessages> INSTANCES = new Instances<>();

  final Endpoint endpoint;
  final Wire wire;
  final Ledger ledger;
  final Dispatcher dispatcher;
  final Progress progress;

  private ActiveMessages(Endpoint endpoint) {
    endpoint.reserve("Active Messages", Wire.FIRST_ID, Wire.IDS);
    this.endpoint = endpoint;
    wire = new Wire(endpoint);
    ledger = new Ledger(endpoint.size());
    dispatcher = new Dispatcher(this, wire, ledger);
    progress = new Progress(endpoint, ledger, dispatcher);
    dispatcher.register();
  }

  /** Returns the endpoint's one instance, made on the first call. */
  public static ActiveMessages of(Endpoint endpoint) {
    return INSTANCES.of(endpoint, ActiveMessages::new);
  }

  /** Has {@code handler} take the requests for this id, in place of any earlier handler. */
  public void onRequest(int id, Consumer<Request> handler) {
    dispatcher.requestHandlers.set(checkId(id), Objects.requireNonNull(handler, "handler"));
  }

  /** Has {@code handler} take the replies for this id, in place of any earlier handler. */
  public void onReply(int id, Consumer<Token> handler) {
    dispatcher.replyHandlers.set(checkId(id), Objects.requireNonNull(handler, "handler"));
  }

  /**
   * Has {@code handler} take the requests that come back. Like a reply handler, it sends nothing.
   * Until one is set, each causes a {@link HandlerException} that names the request and the reason.
   */
  public void onReturn(Consumer<Returned> handler) {
    dispatcher.returnHandler = Objects.requireNonNull(handler, "handler");
  }

  static int checkId(int id) {
    if (id < 0 || id >= HANDLERS) {
      throw new IllegalArgumentException(
          "an Active Message handler's id is from 0 to %d, not %d".formatted(HANDLERS - 1, id));
    }
    return id;
  }

  /** Accepts only the requests that bear this tag from now on. The tag is 0 at first. */
  public void setTag(long tag) {
    dispatcher.tag = tag;
  }

  /**
   * Names the memory in which long requests and replies land. It must stay open until the endpoint
   * closes, or it is replaced and no long message is under way. The segment is empty at first.
   */
  public void setSegment(MemorySegment segment) {
    if (segment.isReadOnly()
        || !segment.scope().isAlive()
        || !segment.isAccessibleBy(Thread.currentThread())) {
      throw new IllegalArgumentException(
          "long messages cannot land in a segment that is read-only, closed or another thread's");
    }
    dispatcher.segment = segment;
  }

  /** Returns the way to a rank whose tag is 0. */
  public Destination to(int rank) {
    return to(rank, 0);
  }

  /** Returns the way to a rank that has set this tag. Keep it to send without allocating. */
  public Destination to(int rank, long tag) {
    if (rank < 0 || rank >= endpoint.size()) {
      throw new IllegalArgumentException(
          "there is no rank %d in a job of %d".formatted(rank, endpoint.size()));
    }
    return new Destination(this, rank, tag);
  }

  /** Returns how many requests to one rank can be unanswered before the next has to wait. */
  public int window() {
    return ledger.window;
  }

  /** Returns the number of requests that are neither answered nor returned. */
  public int outstanding() {
    return ledger.total();
  }

  /**
   * Runs the handlers of what has arrived, without waiting.
   *
   * @throws PeerLostException once for each lost rank, after its requests have been returned
   */
  public void poll() {
    checkMainProgram("poll");
    progress.poll();
  }

  /**
   * Runs handlers until {@code done} holds, which is asked as by {@link Endpoint#extractUntil}.
   *
   * @throws PeerLostException once for each lost rank, unless returning its requests ends the wait
   */
  public void await(BooleanSupplier done) {
    checkMainProgram("wait");
    progress.await(done);
  }

  /** Runs handlers until every request so far has been handled and answered, or returned. */
  public void flush() {
    checkMainProgram("wait");
    progress.awaitAnswers();
  }

  void checkMainProgram(String action) {
    if (dispatcher.inHandler || wire.waiting) {
      throw new IllegalStateException(
          "a handler cannot %s: a request handler may reply once, and other handlers send nothing"
              .formatted(action));
    }
  }
}
