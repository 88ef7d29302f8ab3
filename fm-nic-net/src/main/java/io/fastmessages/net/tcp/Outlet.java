package io.fastmessages.net.tcp;

import io.fastmessages.nic.Lane;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.ArrayList;
import java.util.List;

/**
 * The packets to one peer: their credit, their memory, and when they are written.
 *
 * <p>A packet goes out at once if it is the first since a quiet spell or a poll, or ends a long
 * message. Its followers are gathered, since a write costs as much as hundreds of small packets. A
 * program that computes after a burst leaves the batch to the stand-in's next tick. Its next burst
 * is likely to be the same, and so is written as soon as it is as long.
 */
final class Outlet extends Lane {
  private static final long QUIET_NS = 50_000;

  /** Reading the clock costs as much as a small packet, so a long batch seldom does it. */
  private static final int PACKETS_PER_CLOCK = 16;

  private static final int BATCH_BYTES = 60 << 10;

  private final Switchboard board;
  private final Peer peer;
  private final List<Chunk> fullSized = new ArrayList<>(0);
  private Chunk chunk = new Chunk(0);
  private int written;
  private volatile int committed;

  /** Whether a batch is open, which somebody is bound to write. */
  private volatile boolean gathering;

  /** How long the open batch may grow. */
  private int batchBytes = BATCH_BYTES;

  /** What had been sent when the followers of the latest burst's first packet began. */
  private long burstStart;

  /** How long those were in the last burst, if it was left behind, or else 0. */
  private long expectedBytes;

  private int packetsInBatch;
  private int claimedBytes;
  private long spent;
  private long sent;
  private volatile long allowed;
  private boolean starved;
  private boolean midMessage;
  private long writtenAtNs = System.nanoTime() - QUIET_NS;
  private int writtenAtPoll;

  Outlet(Switchboard board, Peer peer) {
    this.board = board;
    this.peer = peer;
    allowed = board.windowBytes;
  }

  boolean hasCredit(int credit) {
    return (allowed - spent >= credit && peer.departure() == null) || pollForCredit(credit);
  }

  /** Returns the most packets for which no credit has come back. */
  long mostUncredited() {
    return (spent + board.windowBytes - allowed) / Frame.bytes(0);
  }

  private boolean pollForCredit(int credit) {
    board.lock();
    try {
      board.poll();
      starved = allowed - spent < credit || peer.departure() != null;
      return !starved;
    } finally {
      board.unlock();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock only.
  void addCredit(int bytes) {
    if (allowed + bytes - sent > board.windowBytes) {
      throw new CorruptedFrameException("credit for more than was sent");
    }
    allowed += bytes;
    if (starved) {
      starved = false;
      board.noteNews();
    }
  }

  boolean claim(int payloadBytes) {
    int bytes = Frame.bytes(payloadBytes);
    if (!hasCredit(bytes)) {
      return false;
    }
    if (chunk.capacity - committed < bytes) {
      changeChunk(bytes);
    }
    claimedBytes = payloadBytes;
    offset = (long) committed + Frame.HEAD_BYTES;
    return true;
  }

  private void changeChunk(int frameBytes) {
    board.lock();
    try {
      endBatch();
      chunk = idleChunk(frameBytes);
      memory = chunk.memory;
      written = 0;
      committed = 0;
    } finally {
      board.unlockAfterWriting();
    }
  }

  private Chunk idleChunk(int frameBytes) {
    for (int i = 0; i < fullSized.size(); i++) {
      if (fullSized.get(i).isIdle()) {
        return fullSized.get(i);
      }
    }
    Chunk fresh = chunk.successor(frameBytes);
    if (fresh.isFullSize()) {
      fullSized.add(fresh);
    }
    return fresh;
  }

  @Override
  public boolean admits(long payloadBytes) {
    int at = committed;
    offset = (long) at + Frame.HEAD_BYTES;
    long room = Math.min(chunk.capacity - at, allowed - spent) - Frame.HEAD_BYTES;
    return payloadBytes <= Math.min(room, board.maxPacketBytes) && peer.departure() == null;
  }

  @Override
  public void commit(int header) {
    boolean full = claimedBytes == board.maxPacketBytes;
    if (full) { // More is coming, so it waits for as much as one largest frame holds.
      batchBytes = Frame.MAX_BYTES - Frame.bytes(claimedBytes) + 1;
    } else if (midMessage) {
      batchBytes = 0;
    }
    midMessage = full;
    publish(header, claimedBytes);
  }

  /** Joins a batch without the lock: either this sees the batch end, or its end sees the packet. */
  @Override
  public void publish(int header, int payloadBytes) {
    int at = committed;
    int bytes = Frame.bytes(payloadBytes);
    memory.set(Frame.WORD, at, Frame.head(Frame.PACKET, header, payloadBytes));
    spent += bytes;
    committed = at + bytes;
    if (!gathering
        || at + bytes - written >= batchBytes
        || ((++packetsInBatch < PACKETS_PER_CLOCK || packetsInBatch % PACKETS_PER_CLOCK == 0)
            && isQuiet())) {
      writeOrGather();
    }
  }

  private void writeOrGather() {
    board.lock();
    try {
      if (!gathering && batchBytes > 0 && !midMessage) {
        batchBytes = nextBatchBytes(); // Another thread may have written a part of the burst.
      }
      boolean afterPause = writtenAtPoll != board.polls() || isQuiet();
      if (afterPause || peer.isSelf || committed - written >= batchBytes) {
        boolean opensBurst = afterPause && !gathering;
        endBatch();
        if (opensBurst) {
          burstStart = sent;
        }
        batchBytes = nextBatchBytes();
        if (chunk.isIdle()) { // Staying at the start keeps to memory that is in the cache.
          written = 0;
          committed = 0;
        }
      } else {
        gathering = true;
        packetsInBatch = 0;
        board.noteBatch(peer);
      }
    } finally {
      board.unlockAfterWriting();
    }
  }

  private int nextBatchBytes() {
    long toCome = expectedBytes - (sent - burstStart);
    return toCome > 0 && toCome < BATCH_BYTES ? (int) toCome : BATCH_BYTES;
  }

  private boolean isQuiet() {
    return System.nanoTime() - writtenAtNs >= QUIET_NS;
  }

  @Override
  public void cancel() {}

  /** Writes the open batch, if there is one, and learns whether bursts are left behind. */
  void endBurst(boolean byProgram) {
    if (gathering) {
      boolean leftBehind = isQuiet();
      endBatch();
      if (leftBehind) {
        expectedBytes = sent - burstStart;
      } else if (byProgram) {
        expectedBytes = 0;
      }
    }
  }

  /** Writes what is committed. The caller holds the lock, and may be any thread. */
  void endBatch() {
    gathering = false;
    int from = written;
    int to = committed;
    if (from < to) {
      written = to;
      sent += to - from;
      peer.write(chunk, from, to);
      writtenAtPoll = board.polls();
      writtenAtNs = System.nanoTime();
    }
  }
}
