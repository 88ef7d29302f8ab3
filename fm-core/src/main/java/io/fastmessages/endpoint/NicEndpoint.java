package io.fastmessages.endpoint;

import static io.fastmessages.nic.Buffers.LONG;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.fastmessages.Endpoint;
import io.fastmessages.Handler;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.PeerCounters;
import io.fastmessages.Settings;
import io.fastmessages.StreamHandler;
import io.fastmessages.UndeliveredException;
import io.fastmessages.nic.Buffers;
import io.fastmessages.nic.Lane;
import io.fastmessages.nic.Nic;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The endpoint, the same on every NIC. It checks arguments and the calling thread, sends one-packet
 * messages itself, and leaves the rest to {@link Sender} and {@link Extractor}.
 */
public final class NicEndpoint implements Endpoint {
  private static final int FOUR_WORDS_BYTES = 16;

  /** Handles take turns, so that a late {@code close} on one does not abort the next message. */
  private static final int MIN_GATHERS = 4;

  /** How much longer than the linger a closing thread waits for the owner to do the close. */
  private static final long HAND_OVER_NS = 1_000_000_000;

  private final Nic nic;
  private final long lingerNs;
  private final long maxMessageBytes;
  private final Ownership ownership;
  private final HandlerTable handlers = new HandlerTable();
  private final Outboxes outboxes;
  private final Receiver receiver;
  private final Extractor extractor;
  private final Sender sender;
  private final byte[] fourWords = new byte[FOUR_WORDS_BYTES];
  private final List<Gather> gathers = new ArrayList<>();
  private final AtomicReference<@Nullable UndeliveredException> undelivered =
      new AtomicReference<>();
  private int gatherTurn;
  private boolean closedByOwner;

  /** Opens an endpoint that has {@code nic} to itself. */
  public NicEndpoint(Nic nic, Settings settings) {
    this.nic = nic;
    lingerNs = settings.linger().toNanos();
    maxMessageBytes = settings.maxMessageBytes();
    ownership = new Ownership(nic.rank());
    outboxes = new Outboxes(nic);
    receiver = new Receiver(handlers, outboxes, ownership, maxMessageBytes);
    extractor = new Extractor(receiver, outboxes, ownership);
    sender = new Sender(outboxes, ownership, extractor, settings.backlogCapBytes());
  }

  /** Returns the NIC that it was opened on. */
  public Nic nic() {
    return nic;
  }

  @Override
  public int rank() {
    return nic.rank();
  }

  @Override
  public int size() {
    return nic.size();
  }

  @Override
  public void register(int handlerId, Handler handler) {
    checkUsable();
    handlers.put(handlerId, Objects.requireNonNull(handler, "handler"), null);
  }

  @Override
  public void registerStream(int handlerId, StreamHandler handler) {
    checkUsable();
    handlers.put(handlerId, null, Objects.requireNonNull(handler, "handler"));
  }

  @Override
  public void reserve(String layer, int firstId, int count) {
    checkUsable();
    handlers.reserve(layer, firstId, count);
  }

  private void checkUsable() {
    ownership.checkOpen();
    ownership.checkThread();
  }

  @Override
  public void send4(int to, int handlerId, int w0, int w1, int w2, int w3) {
    long low = Integer.toUnsignedLong(w0) | (long) w1 << Integer.SIZE;
    long high = Integer.toUnsignedLong(w2) | (long) w3 << Integer.SIZE;
    Lane lane = laneFor(to, handlerId, FOUR_WORDS_BYTES);
    if (lane != null) {
      lane.memory().set(LONG, lane.offset(), low);
      lane.memory().set(LONG, lane.offset() + Long.BYTES, high);
      publish(lane, to, handlerId, FOUR_WORDS_BYTES);
    } else {
      ownership.take();
      Buffers.putLong(fourWords, 0, low);
      Buffers.putLong(fourWords, Long.BYTES, high);
      sendByNic(to, handlerId, fourWords, 0, FOUR_WORDS_BYTES, true);
    }
  }

  @Override
  public void send(int to, int handlerId, byte[] data, int offset, int length) {
    if (!sendByLane(to, handlerId, data, offset, length)) {
      sendByNic(to, handlerId, data, offset, length, true);
    }
  }

  @Override
  public void send(int to, int handlerId, MemorySegment data, long offset, long length) {
    if (!sendByLane(to, handlerId, data, offset, length)) {
      sendByNic(to, handlerId, data, offset, length, true);
    }
  }

  @Override
  public boolean trySend(int to, int handlerId, byte[] data, int offset, int length) {
    return sendByLane(to, handlerId, data, offset, length)
        || sendByNic(to, handlerId, data, offset, length, false);
  }

  @Override
  public boolean trySend(int to, int handlerId, MemorySegment data, long offset, long length) {
    return sendByLane(to, handlerId, data, offset, length)
        || sendByNic(to, handlerId, data, offset, length, false);
  }

  @Override
  public boolean trySendAtOnce(
      int to, int handlerId, long header, Object data, long offset, long length) {
    Objects.checkFromIndexSize(offset, length, Buffers.byteSize(data));
    long total = Long.BYTES + length;
    Lane lane = total <= maxMessageBytes ? laneFor(to, handlerId, total) : null;
    if (lane != null) {
      Buffers.copyIn(data, offset, lane.memory(), lane.offset() + Long.BYTES, length);
      lane.memory().set(LONG, lane.offset(), header);
      publish(lane, to, handlerId, (int) total);
    }
    return lane != null;
  }

  private boolean sendByLane(int to, int handlerId, byte[] data, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, data.length);
    Lane lane = laneFor(to, handlerId, length);
    if (lane != null) {
      Buffers.copyIn(data, offset, lane.memory(), lane.offset(), length);
      publish(lane, to, handlerId, length);
    }
    return lane != null;
  }

  private boolean sendByLane(int to, int handlerId, MemorySegment data, long offset, long length) {
    Objects.checkFromIndexSize(offset, length, data.byteSize());
    Lane lane = laneFor(to, handlerId, length);
    if (lane != null) {
      MemorySegment.copy(data, offset, lane.memory(), lane.offset(), length);
      publish(lane, to, handlerId, (int) length);
    }
    return lane != null;
  }

  /**
   * The hot path: returns the lane if all is in order and the message can take it. A close from
   * another thread need not wait for such a send, as there is then nothing to flush.
   */
  private @Nullable Lane laneFor(int to, int handlerId, long length) {
    if (!ownership.isOwner() || !ownership.isOpen() || !handlers.isId(handlerId)) {
      return null;
    }
    Outbox box = outboxes.existing(to);
    if (box == null || box.openMessages > 0 || outboxes.hasBacklog()) {
      return null;
    }
    Lane lane = box.lane;
    return lane != null && lane.admits(length) ? lane : null;
  }

  private void publish(Lane lane, int to, int handlerId, int length) {
    Outbox box = outboxes.of(to);
    lane.publish(handlerId, length);
    box.countSent(length);
  }

  private boolean sendByNic(
      int to, int handlerId, Object buffer, long offset, long length, boolean insist) {
    int outer = ownership.enter();
    try {
      Outbox box = outboxFor(to, handlerId);
      if (!insist) {
        return sender.trySend(box, handlerId, buffer, offset, length);
      }
      sender.send(box, handlerId, buffer, offset, length);
      return true;
    } finally {
      leave(outer);
    }
  }

  private Outbox outboxFor(int to, int handlerId) {
    ownership.checkOpen();
    handlers.checkId(handlerId);
    return outboxes.of(to);
  }

  @Override
  public OutgoingMessage beginMessage(int to, int handlerId, long length) {
    if (length < 0) {
      throw new IllegalArgumentException("a message cannot have a length of " + length);
    }
    int outer = ownership.enter();
    try {
      Outbox box = outboxFor(to, handlerId);
      Gather gather = idleGather();
      sender.begin(gather.message, box, handlerId, length);
      return gather;
    } finally {
      leave(outer);
    }
  }

  private Gather idleGather() {
    int count = gathers.size();
    for (int tried = 0; tried < count && count >= MIN_GATHERS; tried++) {
      gatherTurn = gatherTurn + 1 < count ? gatherTurn + 1 : 0;
      Gather gather = gathers.get(gatherTurn);
      if (gather.isIdle()) {
        return gather;
      }
    }
    gatherTurn = count;
    gathers.add(new Gather(this, ownership, sender, new Fragmenter(outboxes, ownership)));
    return gathers.getLast();
  }

  @Override
  public int extract() {
    return extract(Long.MAX_VALUE);
  }

  @Override
  public int extract(long maxBytes) {
    if (maxBytes < 0) {
      throw new IllegalArgumentException("cannot extract " + maxBytes + " bytes");
    }
    int outer = ownership.enter();
    try {
      ownership.checkOpen();
      return extractor.extract(maxBytes);
    } finally {
      leave(outer);
    }
  }

  @Override
  public void extractUntil(BooleanSupplier done) {
    extractUntil(done, Nic.FOREVER);
  }

  @Override
  public boolean extractUntil(BooleanSupplier done, Duration timeout) {
    return extractUntil(done, Math.clamp(NANOSECONDS.convert(timeout), 0, Nic.FOREVER - 1));
  }

  private boolean extractUntil(BooleanSupplier done, long timeoutNs) {
    int outer = ownership.enter();
    try {
      ownership.checkOpen();
      return extractor.extractUntil(done, timeoutNs);
    } finally {
      leave(outer);
    }
  }

  @Override
  public void checkPeer(int peer) {
    outboxes.checkRank(peer);
    int outer = ownership.enter();
    try {
      ownership.checkOpen();
      sender.checkPeer(peer);
    } finally {
      leave(outer);
    }
  }

  @Override
  public PeerCounters counters(int peer) {
    outboxes.checkRank(peer);
    Outbox box = outboxes.existing(peer);
    return box == null ? new PeerCounters(0, 0, 0, 0, 0, 0) : box.counters();
  }

  @Override
  public long nanoTime() {
    return nic.nanoTime();
  }

  @Override
  public void compute(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("cannot compute for a negative time: " + time);
    }
    checkUsable();
    nic.chargeCompute(NANOSECONDS.convert(time));
  }

  @Override
  public boolean isSimulated() {
    return nic.isSimulated();
  }

  @Override
  public void chargeCopy(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("cannot copy " + bytes + " bytes");
    }
    checkUsable();
    nic.chargeCopy(bytes);
  }

  @Override
  public void wakeUp() {
    nic.wakeUp();
  }

  @Override
  public boolean isOpen() {
    return ownership.isOpen();
  }

  @Override
  public void release() {
    ownership.checkThread();
    ownership.release();
  }

  /** Frees the endpoint for the next thread, whichever has it now. */
  public void disown() {
    ownership.checkOpen();
    ownership.release();
  }

  /** Ends a call that {@link Ownership#enter} began, and does the close that had to wait for it. */
  void leave(int outer) {
    if (ownership.leave(outer)) {
      finishClose();
      if (closedByOwner) {
        raiseUndelivered();
      }
    }
  }

  @Override
  public void close() {
    ownership.markClosed("closed");
    if (ownership.takeClose()) {
      finishClose();
    } else if (ownership.isOwner() && ownership.inCall()) {
      closedByOwner = true;
    } else {
      nic.wakeUp();
      nic.awaitClosed(Math.max(lingerNs, lingerNs + HAND_OVER_NS));
    }
    raiseUndelivered();
  }

  private void finishClose() {
    try {
      for (Gather gather : gathers) {
        if (gather.message.isOpen()) {
          gather.message.abort();
        }
      }
      // Set before the NIC closes, for a thread that waits for that and then looks.
      Linger linger = new Linger(outboxes);
      undelivered.set(linger.flush(lingerNs));
      nic.close();
      UndeliveredException more = linger.addUnconfirmed();
      if (more != null) {
        undelivered.set(more);
      }
    } finally {
      nic.crash("it failed while closing");
      outboxes.free();
      receiver.free();
    }
  }

  private void raiseUndelivered() {
    UndeliveredException failure = undelivered.getAndSet(null);
    if (failure != null) {
      throw failure;
    }
  }

  /** Ends the rank as a crash does, from any thread. */
  public void crash(String cause) {
    ownership.forgoClose();
    ownership.markClosed("closed: " + cause);
    nic.crash(cause);
  }
}
