package io.fastmessages.layers.match;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A send or a receive under way. Its buffer belongs to the matcher until it is done, and its {@link
 * Status} is valid from then on.
 */
public final class Transfer implements Status {
  /** Where a transfer stands, with words that complete "waiting for". */
  enum Stage {
    QUEUED("room at %s for a send"),
    OFFERED("%s to receive a send"),
    SENDING_REST("room at %s for the rest of a send"),
    SENDING_DATA("room at %s for the data of a send"),
    POSTED("a message from %s"),
    /** A staging buffer that is being filled. */
    ARRIVING("the rest of a message from %s"),
    /** A message that came before its receive, and is whole. */
    STORED("a receive of a stored message from %s"),
    /** A message that came before its receive, and whose data is still with the sender. */
    ANNOUNCED("a receive of an offered message from %s"),
    DONE("nothing more from %s");

    private final String words;

    Stage(String words) {
      this.words = words;
    }
  }

  final Matcher matcher;

  /** An ordinal, as the fence in storing a reference would wait for the packet just written. */
  private int stage;

  int peer;
  int context;
  int tag;
  int kind;
  Object buffer = Pieces.NONE;
  long offset;

  /** The bytes to move: for a receive its capacity, until it is matched. */
  long length;

  long messageBytes;
  long position;
  long ticket;
  boolean synchronous;
  boolean cancelled;
  boolean matched;
  boolean recyclable;

  /** Whether this is a message that a matched probe took, and that no receive has yet. */
  boolean claimed;

  @Nullable RuntimeException failure;

  /** For a staging buffer, the receive to which its bytes go when all are there. */
  @Nullable Transfer receiver;

  // Its place in a MatchQueue.
  long sequence;
  @Nullable Transfer previous;
  @Nullable Transfer next;

  private boolean done = true;
  private @Nullable Consumer<Transfer> callback;

  Transfer(Matcher matcher) {
    this.matcher = matcher;
  }

  /** References are stored only if new, to spare a reused transfer the collector's barrier. */
  @SuppressWarnings("ReferenceEquality")
  Transfer begin(int peer, int context, int tag, Object buffer, long offset, long length) {
    this.peer = peer;
    this.context = context;
    this.tag = tag;
    if (this.buffer != buffer) {
      this.buffer = buffer;
    }
    this.offset = offset;
    this.length = length;
    kind = 0;
    messageBytes = 0;
    position = 0;
    synchronous = false;
    cancelled = false;
    matched = false;
    failure = null;
    done = false;
    return this;
  }

  Transfer begin(int peer, long envelope, Object buffer, long offset, long length) {
    begin(peer, Wire.context(envelope), Wire.tag(envelope), buffer, offset, length);
    kind = Wire.kind(envelope);
    return this;
  }

  @SuppressWarnings("EnumOrdinal")
  void enter(Stage next) {
    stage = next.ordinal();
  }

  @SuppressWarnings("EnumOrdinal")
  boolean isAt(Stage wanted) {
    return stage == wanted.ordinal();
  }

  /** Makes this receive the one for a message. */
  void match(int source, int messageTag, int messageKind, long bytes) {
    matched = true;
    peer = source;
    tag = messageTag;
    kind = messageKind;
    messageBytes = bytes;
    length = Math.min(length, bytes);
  }

  void finish() {
    done = true;
    Consumer<Transfer> action = callback;
    if (action != null) {
      callback = null;
      action.accept(this);
    }
  }

  void fail(RuntimeException cause) {
    failure = cause;
    length = 0;
    messageBytes = 0;
    finish();
  }

  void finishCancelled() {
    cancelled = true;
    length = 0;
    finish();
  }

  void raiseFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  /** Returns whether it has ended: completed, cancelled or failed. It makes no progress. */
  public boolean isDone() {
    return done;
  }

  /** Returns why it failed, such as a lost or closed peer, or null if it has not. */
  public @Nullable RuntimeException failure() {
    return done ? failure : null;
  }

  /** Makes progress until it is done, and throws its {@link #failure} if it has one. */
  public Status await() {
    if (!done) {
      matcher.waiter.await(this);
    }
    raiseFailure();
    return this;
  }

  /**
   * Has {@code action} run when it is done, or now if it is. The action may run inside a handler,
   * so it may start transfers but not wait.
   *
   * @throws IllegalStateException if another action is waiting to run
   */
  public void onDone(Consumer<Transfer> action) {
    if (done) {
      action.accept(this);
    } else if (callback == null) {
      callback = action;
    } else {
      throw new IllegalStateException("this transfer already has an action to run when done");
    }
  }

  /**
   * Cancels a receive that is not matched, or a send of which no data has left. Either way it still
   * has to be awaited, and then {@link #cancelled} tells which happened. A send that has been
   * offered ends when its peer answers.
   */
  public void cancel() {
    if (done) {
      return;
    }
    if (isAt(Stage.POSTED)) {
      matcher.inflow.cancel(this);
    } else if (isAt(Stage.QUEUED) || isAt(Stage.OFFERED)) {
      matcher.outflow.cancel(this);
    }
  }

  /** Says that the caller will not use it again. If it is done, a later call may return it. */
  public void recycle() {
    if (done && recyclable) {
      recyclable = false;
      buffer = Pieces.NONE;
      matcher.pool.give(this);
    }
  }

  /** Returns words that complete "waiting for", with the peer, the tag and the context. */
  @SuppressWarnings("EnumOrdinal")
  public String describe() {
    String rank = peer == Matcher.ANY_SOURCE ? "any rank" : "rank " + peer;
    return "%s with %s in context %d"
        .formatted(
            (done ? Stage.DONE : matched ? Stage.ARRIVING : Stage.values()[stage])
                .words.replace("%s", rank),
            tag == Matcher.ANY_TAG ? "any tag" : "tag " + tag,
            context);
  }

  @Override
  public int source() {
    return peer;
  }

  @Override
  public int tag() {
    return tag;
  }

  @Override
  public int kind() {
    return kind;
  }

  @Override
  public long bytes() {
    return length;
  }

  @Override
  public long messageBytes() {
    return messageBytes;
  }

  @Override
  public boolean truncated() {
    return messageBytes > length;
  }

  @Override
  public boolean cancelled() {
    return cancelled;
  }
}
