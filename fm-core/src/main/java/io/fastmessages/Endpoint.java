package io.fastmessages;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * One rank's access to the network.
 *
 * <p>Messages from one rank to another arrive once, whole and in order, or the peer is reported
 * lost. A buffer is free again when the call that sent it returns. Handlers run only on the
 * endpoint's thread, inside {@link #extract}, {@link #extractUntil} or a send of the main program
 * that has to wait. A send from a handler never waits: what does not fit goes to a backlog that
 * later calls flush.
 *
 * <p>An endpoint belongs to the first thread that sends or extracts, until {@link #release}. Misuse
 * throws {@link IllegalStateException}, {@link IllegalArgumentException} or {@link
 * IndexOutOfBoundsException} before anything is sent.
 */
public interface Endpoint extends AutoCloseable {
  /** Programs use the handler ids below this one; layers {@link #reserve} theirs from it up. */
  int FIRST_LAYER_ID = 1024;

  /** One more than the highest handler id that a layer can reserve. */
  int HANDLER_IDS = 4096;

  /** Returns this rank, from 0 to {@code size() - 1}. */
  int rank();

  /** Returns the number of ranks in the job. */
  int size();

  /** Has {@code handler} take each whole message for this id, in place of any earlier handler. */
  void register(int handlerId, Handler handler);

  /** Has {@code handler} start on each message's first packet, in place of any earlier handler. */
  void registerStream(int handlerId, StreamHandler handler);

  /**
   * Lets a layer register and send to {@code count} ids from {@code firstId}, which lie from {@link
   * #FIRST_LAYER_ID} up. Like a port number, the range is the layer's own choice and the same on
   * every rank.
   *
   * @throws IllegalStateException naming the layer that already holds one of the ids
   */
  void reserve(String layer, int firstId, int count);

  /** Sends four words ({@code FM_send_4}). */
  void send4(int to, int handlerId, int w0, int w1, int w2, int w3);

  /**
   * Sends a message ({@code FM_send}). Outside a handler it waits while the peer has no room, and
   * runs handlers meanwhile.
   *
   * @throws PeerLostException if the peer is lost
   * @throws PeerClosedException if the peer has closed and the caller is not a handler
   * @throws HandlerException if a handler failed during the wait; the message was accepted in full
   * @throws WaitInterruptedException if the wait was interrupted; the message was accepted in full
   */
  void send(int to, int handlerId, byte[] data, int offset, int length);

  /** As {@link #send(int, int, byte[], int, int)}, from a memory segment. */
  void send(int to, int handlerId, MemorySegment data, long offset, long length);

  /**
   * Sends the whole message or none of it, without waiting or running a handler. A message longer
   * than half the window is accepted once half the window is free, and what does not fit goes to
   * the backlog.
   *
   * @return whether the message was accepted
   */
  boolean trySend(int to, int handlerId, byte[] data, int offset, int length);

  /** As {@link #trySend(int, int, byte[], int, int)}, from a memory segment. */
  boolean trySend(int to, int handlerId, MemorySegment data, long offset, long length);

  /**
   * A short cut for layers: sends {@code header} and then the data as one message, if the NIC takes
   * it at once in one packet. It never waits and runs no handler. It may always refuse, as on the
   * simulator, and the caller then sends in the usual way.
   *
   * @param data a {@link MemorySegment}, or an array of numbers or characters
   * @param offset in bytes, like {@code length}
   * @return whether the message was sent
   */
  default boolean trySendAtOnce(
      int to, int handlerId, long header, Object data, long offset, long length) {
    return false;
  }

  /**
   * Opens a message of exactly {@code length} bytes, to be sent in pieces ({@code
   * FM_begin_message}). While it is open, another send to that peer throws in the main program and
   * queues behind it in a handler.
   */
  OutgoingMessage beginMessage(int to, int handlerId, long length);

  /**
   * Runs the handlers of what has arrived and flushes the backlog, without waiting ({@code
   * FM_extract}).
   *
   * @return the number of messages finished
   * @throws HandlerException if a handler threw; its message counts as consumed
   * @throws PeerLostException once for each lost peer, after its whole messages
   * @throws IllegalStateException if a message has no handler to take it; it stays queued
   */
  int extract();

  /** As {@link #extract()}, but stops at the first packet boundary at or past {@code maxBytes}. */
  int extract(long maxBytes);

  /**
   * Extracts, and waits when there is nothing to extract, until {@code done} holds. It looks at
   * {@code done} on entry, after handlers have run, when credit arrives and after {@link #wakeUp}.
   *
   * @throws PeerClosedException if every other rank has left, so that no message can end the wait
   * @throws WaitInterruptedException if the thread is interrupted
   */
  void extractUntil(BooleanSupplier done);

  /** As {@link #extractUntil(BooleanSupplier)}; returns false if {@code timeout} passes first. */
  boolean extractUntil(BooleanSupplier done, Duration timeout);

  /**
   * Throws if a peer is known to have left. It sends nothing, never waits and runs no handler. What
   * the peer sent before it left may still be there to extract.
   *
   * @throws PeerLostException if the peer is lost
   * @throws PeerClosedException if the peer has closed
   */
  void checkPeer(int peer);

  /** Returns the traffic with a peer so far. Another thread may get slightly older numbers. */
  PeerCounters counters(int peer);

  /** Returns the time in nanoseconds from an arbitrary origin: virtual time on the simulator. */
  long nanoTime();

  /** Charges virtual time to the simulated host. It does nothing on a real NIC. */
  void compute(Duration time);

  /** Returns whether the NIC is simulated, so that time is virtual. All ranks agree. */
  boolean isSimulated();

  /** Charges the simulated host for a copy within its memory. It does nothing on a real NIC. */
  void chargeCopy(long bytes);

  /** Makes {@link #extractUntil} look at its condition again. Any thread may call it. */
  void wakeUp();

  /** Returns false once the endpoint is closed or its rank was killed. Any thread may call it. */
  boolean isOpen();

  /** Lets another thread take the endpoint over. */
  void release();

  /**
   * Aborts open messages, flushes the backlog for up to {@link Settings#linger} while discarding
   * input, and leaves the job. Any thread may call it, at any time, more than once. In a handler it
   * takes effect when the call that ran the handler ends.
   *
   * @throws UndeliveredException with the number of messages that could not be flushed
   */
  @Override
  void close();
}
