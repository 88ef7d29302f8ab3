package io.fastmessages.net.tcp;

import io.fastmessages.net.gate.Gate;
import io.fastmessages.nic.IncomingPacket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One rank's peers, and which of them have packets to read or a batch to write. The caller holds
 * the lock, except where a method says otherwise.
 */
final class Switchboard {
  final SharedLoop loop = new SharedLoop();
  final Poller poller = new Poller(loop);
  final Sockets sockets;
  final int windowBytes;
  final List<Peer> served = new ArrayList<>();
  int maxPacketBytes;

  private final int rank;
  private final @Nullable Peer[] byRank;
  private final BitSet ready = new BitSet();
  private final BitSet batched = new BitSet();
  private int current;
  private int others;
  private boolean news;
  private volatile int departed;
  private volatile int polls;
  private volatile boolean hasBatch;

  Switchboard(
      int rank, int size, InetSocketAddress address, Gate gate, Duration silence, int windowBytes) {
    this.windowBytes = windowBytes;
    maxPacketBytes = Math.min(Frame.MAX_BYTES, windowBytes / 8) - Frame.HEAD_BYTES;
    this.rank = rank;
    byRank = new Peer[size];
    loop.lock.lock();
    try {
      sockets = new Sockets(loop, address, gate, silence, this::caller);
    } finally {
      loop.lock.unlock();
    }
  }

  void start(Map<Integer, InetSocketAddress> addresses) {
    addresses.forEach(
        (peerRank, address) -> {
          Peer peer = new Peer(this, rank, peerRank, address);
          byRank[peerRank] = peer;
          served.add(peer);
          others += peer.isSelf ? 0 : 1;
        });
    sockets.accept();
    served.forEach(Peer::start);
  }

  private @Nullable Peer caller(int peer) {
    return peer == rank || peer < 0 || peer >= byRank.length ? null : byRank[peer];
  }

  /** Needs no lock. */
  Peer peer(int peerRank) {
    Peer peer = byRank[peerRank];
    if (peer == null) {
      throw new IllegalArgumentException("rank " + peerRank + " is not reached over TCP");
    }
    return peer;
  }

  @SuppressWarnings("LockNotBeforeTry")
  void lock() {
    loop.lock.lock();
  }

  void unlock() {
    loop.lock.unlock();
  }

  /** Unlocks, and has a sleeping stand-in look at what the write may have left to do. */
  void unlockAfterWriting() {
    loop.lock.unlock();
    loop.rouse();
  }

  /** Writes the batches and serves the sockets, for the program. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock only.
  void poll() {
    flush();
    polls++;
    poller.poll();
  }

  /** Counts the program's polls. Needs no lock. */
  int polls() {
    return polls;
  }

  /** Needs no lock. */
  boolean hasBatch() {
    return hasBatch;
  }

  /** Writes the batches, for the program. */
  void flush() {
    flush(true);
  }

  /** Writes the batches, for the stand-in. */
  void flushAsStandIn() {
    flush(false);
  }

  private void flush(boolean byProgram) {
    if (hasBatch) {
      hasBatch = false;
      for (int peer = batched.nextSetBit(0); peer >= 0; peer = batched.nextSetBit(peer + 1)) {
        peer(peer).outlet.endBurst(byProgram);
      }
      batched.clear();
    }
  }

  void noteBatch(Peer peer) {
    batched.set(peer.rank);
    hasBatch = true;
  }

  void notePackets(Peer peer) {
    ready.set(peer.rank);
  }

  void noteNews() {
    news = true;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock only.
  void noteDeparture(Peer peer) {
    departed += peer.isSelf ? 0 : 1;
    notePackets(peer);
    noteNews();
  }

  /** Needs no lock. */
  boolean deserted() {
    return others > 0 && departed == others;
  }

  /** Returns whether a wait is over, and if asked to, forgets the news that ends it. */
  boolean hasNews(boolean take) {
    boolean had = news;
    news &= !take;
    return had || nextReady() != null;
  }

  @Nullable IncomingPacket peek() {
    Peer peer = nextReady();
    if (peer == null) {
      return null;
    }
    current = peer.rank;
    return peer.inlet.beginTurn();
  }

  private @Nullable Peer nextReady() {
    while (!ready.isEmpty()) {
      int after = ready.nextSetBit(current + 1);
      Peer peer = peer(after >= 0 ? after : ready.nextSetBit(0));
      if (peer.inlet.isReady()) {
        return peer;
      }
      ready.clear(peer.rank);
    }
    return null;
  }
}
