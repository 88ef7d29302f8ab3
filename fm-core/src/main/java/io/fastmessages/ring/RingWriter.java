package io.fastmessages.ring;

import static io.fastmessages.ring.RingLayout.PLAIN_WORD;
import static io.fastmessages.ring.RingLayout.WORD;

import io.fastmessages.nic.Lane;
import java.lang.foreign.MemorySegment;

/** The writing end of a ring, which is also the view of the record it has claimed. */
public class RingWriter extends Lane {
  private static final int MAX_PREPARED_BYTES = 4096;
  private static final int BURST_BYTES = 512;

  private final long consumedAt;
  private final long dataAt;
  private final long capacity;
  private final int maxPayloadBytes;
  private long position;
  private long creditLimit;

  /** How far records may go before {@link #ration} is asked again: at most the credit limit. */
  private long limit;

  private int claimedBytes;
  private int longBytes;

  /** The position whose record is claimed or prepared already. */
  private long preparedFor;

  /** A writer that gets this far without waiting is sending a burst. */
  private long burstFrom;

  /** From here on, each place where a record can start held a record's first word a lap ago. */
  private long cleanFrom;

  /** Attaches to the empty ring at {@code ringAt}, and starts from the reader's position. */
  public RingWriter(MemorySegment memory, long ringAt, int capacity) {
    this.memory = memory;
    this.capacity = capacity;
    maxPayloadBytes = RingLayout.maxPayloadBytes(capacity);
    consumedAt = ringAt + RingLayout.CONSUMED;
    dataAt = ringAt + RingLayout.DATA;
    position = (long) WORD.getAcquire(memory, consumedAt);
    creditLimit = position + capacity;
    limit = position + RingLayout.ALIGNMENT;
    cleanFrom = position;
    offset = recordAt(position) + RingLayout.PREFIX_BYTES;
  }

  private long recordAt(long at) {
    return dataAt + (at & (capacity - 1));
  }

  /** Returns the position of the next record. */
  public final long position() {
    return position;
  }

  /** Returns whether records of this total cost fit. */
  public final boolean hasRoom(int cost) {
    return position + cost <= limit || hasRoomNow(cost);
  }

  private boolean hasRoomNow(int cost) {
    if (position + cost > creditLimit) {
      creditLimit = latestLimit();
    }
    limit = Math.min(creditLimit, position + ration(cost));
    return position + cost <= limit;
  }

  /**
   * Returns how much of the credit, at least {@code cost}, may be used before the next call. It
   * lets a subclass do a chore now and then at no cost to the records in between.
   */
  protected long ration(int cost) {
    return capacity;
  }

  /** Returns how far records could go when room was last looked for. */
  public final long knownLimit() {
    return creditLimit;
  }

  /** Returns how far records can go now. */
  public final long latestLimit() {
    return (long) WORD.getAcquire(memory, consumedAt) + capacity; // Pairs with returnCredit.
  }

  @Override
  public boolean admits(long payloadBytes) {
    return fits(payloadBytes);
  }

  private boolean fits(long payloadBytes) {
    if (payloadBytes <= RingLayout.ONE_LINE_BYTES) {
      return position < limit;
    }
    if (payloadBytes > maxPayloadBytes) {
      return false;
    }
    longBytes = (int) payloadBytes;
    long end = position + RingLayout.cost((int) payloadBytes);
    if (end + capacity > cleanFrom) {
      cleanFrom = end + capacity;
    }
    return end <= limit;
  }

  /** Claims the next record if it fits. */
  public final boolean claim(int payloadBytes) {
    claimedBytes = payloadBytes;
    preparedFor = position;
    return hasRoom(RingLayout.cost(payloadBytes)) && fits(payloadBytes);
  }

  @Override
  public void commit(int header) {
    publish(header, claimedBytes);
    if (position >= burstFrom && claimedBytes <= BURST_BYTES / 2) {
      prepareBurst();
    }
  }

  /**
   * Takes the lines of the next few records all at once. A record that is built in place takes so
   * many stores that the processor would otherwise wait for each line in turn.
   */
  private void prepareBurst() {
    burstFrom = Math.min(position + BURST_BYTES, creditLimit);
    for (long at = position; at < burstFrom; at += RingLayout.ALIGNMENT) {
      memory.set(PLAIN_WORD, recordAt(at), 0);
    }
  }

  @Override
  public final void publish(int header, int payloadBytes) {
    MemorySegment ring = memory;
    long next = position + RingLayout.cost(payloadBytes);
    long nextAt = recordAt(next);
    // The reader looks at nextAt as soon as it has this record, so old payload there must not pass
    // for a record. If the ring is full, an unread record of the last lap is there, and is spared.
    if (next < cleanFrom && RingLayout.isRecordAt(ring.get(PLAIN_WORD, nextAt), next)) {
      ring.set(PLAIN_WORD, nextAt, 0);
    }
    long word = RingLayout.word(position, header, payloadBytes);
    WORD.setRelease(ring, offset - RingLayout.PREFIX_BYTES, word); // Pairs with RingReader.poll.
    position = next;
    offset = nextAt + RingLayout.PREFIX_BYTES;
  }

  /**
   * Uses idle time to take into this core's cache the lines that one more record like the last will
   * need, so that its send does not wait for the reader to give them up.
   */
  public final void prepareNext() {
    if (preparedFor != position) {
      preparedFor = position;
      burstFrom = position + BURST_BYTES;
      long bytes = Math.min(wasLastLong() ? RingLayout.cost(longBytes) : 1, MAX_PREPARED_BYTES);
      for (long line = 0; line < Math.min(bytes, limit - position); line += RingLayout.ALIGNMENT) {
        touch(line);
      }
    }
  }

  /**
   * Asks for the line on which the reader waits, when a short answer is likely to follow at once.
   * The line then travels while the handler runs, and not after it. A long answer takes so long to
   * write that the reader would have the line back.
   */
  public final void expectAnswer() {
    if (position < limit && !wasLastLong()) {
      touch(0);
    }
  }

  private void touch(long line) {
    memory.set(PLAIN_WORD, offset - RingLayout.PREFIX_BYTES + line, 0);
  }

  private boolean wasLastLong() {
    return position + capacity == cleanFrom;
  }

  @Override
  public final void cancel() {}
}
