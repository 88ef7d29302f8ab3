package io.fastmessages.bench.mpi;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.traffic.Counter;
import io.fastmessages.bench.traffic.Port;

/**
 * The calls of {@code mpi_bench.c}, for any Java MPI: blocking ones for a ping-pong, and windows of
 * non-blocking ones for a stream. A subclass spells them in one dialect, and has a public
 * constructor that takes the {@link Role} and initialises MPI.
 */
public abstract class MpiPort extends Port {
  /** The most requests under way at once. */
  protected static final int WINDOW = 64;

  /** The tag of the messages that are timed. */
  protected static final int TAG = 0;

  protected final int peer;
  protected final Object source;
  protected final Object target;

  /** The bytes, doubles or objects in a message. */
  protected final int elements;

  /** The count of a call: the elements, or 1 where a vector type describes them all. */
  protected final int count;

  private final Role role;
  private final boolean windows;
  private final boolean reduces;
  private final Counter started = new Counter();

  protected MpiPort(Role role) {
    super(0);
    this.role = role;
    var payload = new Payload(role);
    peer = (role.rank() + 1) % role.kind().ranks();
    source = payload.filled(1);
    target = payload.empty();
    elements = payload.elements();
    count = role.kind() == Case.STRIDED ? 1 : elements;
    windows = role.kind().streams();
    reduces = role.kind().reduces();
  }

  /** Sends so much of {@link #source} to the peer, and blocks. */
  protected abstract void blockingSend(int count, int tag);

  /** Receives into {@link #target}, and blocks. */
  protected abstract void blockingReceive();

  /** Starts a send, and keeps its request at this place in the window. */
  protected abstract void startSend(int place);

  /** Starts a receive, and keeps its request at this place in the window. */
  protected abstract void startReceive(int place);

  /** Waits for the first so many requests of the window. */
  protected abstract void waitAll(int requests);

  /** Sums every rank's {@link #source} into {@link #target}. */
  protected abstract void allReduce();

  /** Broadcasts from or into the buffer. */
  protected abstract void broadcast(Object buffer, int root);

  /** Returns this port, once it has sent what its case leaves waiting at the peer. */
  final MpiPort prepared() {
    if (role.kind() == Case.UNEXPECTED) {
      for (int i = 1; i <= Case.UNEXPECTED_MESSAGES; i++) {
        blockingSend(0, TAG + i);
      }
    }
    return this;
  }

  @Override
  public final void send(int length) {
    if (windows) {
      startSend((int) started.get());
      countStart();
    } else {
      blockingSend(count, TAG);
    }
  }

  @Override
  public final void sendMark() {
    finishWindow();
    blockingSend(0, TAG);
  }

  @Override
  public final void awaitReceived(long total) {
    if (windows) {
      for (long i = received.get() + 1; i < total; i++) {
        startReceive((int) started.get());
        countStart();
      }
      finishWindow();
    }
    // A ping-pong's one message, or the mark that ends a stream's batch.
    blockingReceive();
    received.set(total);
  }

  private void countStart() {
    if (started.add(1) == WINDOW) {
      finishWindow();
    }
  }

  private void finishWindow() {
    if (started.get() > 0) {
      waitAll((int) started.get());
      started.set(0);
    }
  }

  @Override
  public final void collective(int root) {
    if (reduces) {
      allReduce();
    } else {
      broadcast(root == role.rank() ? source : target, root);
    }
  }

  @Override
  public final void checkPayload() {
    new Payload(role).check(target);
  }
}
