package io.fastmessages.net.tcp;

import io.fastmessages.Settings;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.hybrid.RemoteNic;
import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Lane;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import io.fastmessages.nic.Wait;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A NIC over TCP, for all the ranks of a job or some. The calling thread drives the sockets. */
public final class TcpNic implements RemoteNic {
  /** A source that never runs dry, as this rank itself may be, must not hide the others. */
  private static final int MOST_PEEKS_PER_POLL = 64;

  /** Even with no linger, a farewell gets the time for a handshake. */
  private static final long LEAST_LINGER_NS = TimeUnit.SECONDS.toNanos(2);

  private final int rank;
  private final int size;
  private final long lingerNs;
  private Map<Integer, Long> unconfirmed = Map.of();
  private final Switchboard board;
  private final InetSocketAddress address;
  private final StandIn standIn;
  private final Idler idler;
  private final CountDownLatch left = new CountDownLatch(1);
  private int peeksSincePoll;

  private TcpNic(
      int rank, int size, InetSocketAddress listenOn, Gate gate, Settings settings, int window) {
    this.rank = Nic.checkRank(rank, size);
    this.size = size;
    lingerNs = Math.max(settings.linger().toNanos(), LEAST_LINGER_NS);
    board = new Switchboard(rank, size, listenOn, gate, settings.silenceTimeout(), window);
    address = board.sockets.address();
    standIn = new StandIn(board, rank);
    idler = new Idler(board, standIn, settings.waiting());
  }

  /**
   * Listens on an address, whose port may be 0 for any. Callers wait until {@link #start}.
   *
   * @throws java.io.UncheckedIOException if it cannot listen there
   */
  public static TcpNic bind(
      int rank, int size, InetSocketAddress listenOn, Gate gate, Settings settings) {
    return bind(rank, size, listenOn, gate, settings, Frame.WINDOW_BYTES);
  }

  /** Binds with another window, the same on every rank: a power of two from 1 KiB to 1 MiB. */
  public static TcpNic bind(
      int rank, int size, InetSocketAddress listenOn, Gate gate, Settings settings, int window) {
    if (window < Settings.MIN_RING_BYTES
        || window > Frame.WINDOW_BYTES
        || Integer.bitCount(window) != 1) {
      throw new IllegalArgumentException("there can be no window of " + window + " bytes");
    }
    return new TcpNic(rank, size, listenOn, gate, settings, window);
  }

  /** Returns where it listens. */
  public InetSocketAddress address() {
    return address;
  }

  /** Begins to serve exactly these ranks, which all listen already. This one may be among them. */
  public void start(Map<Integer, InetSocketAddress> peers) {
    peers.keySet().forEach(peer -> Nic.checkRank(peer, size));
    locked(() -> board.start(peers));
    idler.shareHostWith(peers.values().stream().filter(this::isOnThisHost).count());
    standIn.start();
  }

  private boolean isOnThisHost(InetSocketAddress peer) {
    return peer.getAddress().isLoopbackAddress() || peer.getAddress().equals(address.getAddress());
  }

  /**
   * Waits until a cut link to any peer would be noticed, and returns whether that came in time.
   * Keepalive is silent during a handshake, whose bytes are unacknowledged.
   */
  public boolean awaitWatches(Duration timeout) {
    return driveUntilAll(Peer::isWatched, timeout.toNanos());
  }

  /** Makes every data connection now, not on demand, and returns whether that ended in time. */
  public boolean connectAll(Duration timeout) {
    return driveUntilAll(Peer::connect, timeout.toNanos());
  }

  @Override
  public void watch(Runnable onNews) {
    standIn.watch(onNews);
  }

  private void locked(Runnable action) {
    board.lock();
    try {
      action.run();
    } finally {
      board.unlockAfterWriting();
    }
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int maxPacketBytes() {
    return board.maxPacketBytes;
  }

  @Override
  public void limitPackets(int payloadBytes) {
    board.maxPacketBytes = Math.min(board.maxPacketBytes, payloadBytes);
  }

  @Override
  public int window() {
    return board.windowBytes;
  }

  @Override
  public int cost(int payloadBytes) {
    return Frame.bytes(payloadBytes);
  }

  @Override
  public boolean hasCredit(int to, int credit) {
    return board.peer(to).outlet.hasCredit(credit);
  }

  @Override
  public @Nullable OutgoingPacket claim(int to, int payloadBytes) {
    Outlet outlet = board.peer(to).outlet;
    return outlet.claim(payloadBytes) ? outlet : null;
  }

  @Override
  public Lane lane(int to) {
    return board.peer(to).outlet;
  }

  @Override
  public @Nullable IncomingPacket peek() {
    return peek(true);
  }

  private @Nullable IncomingPacket peek(boolean pollsIfEmpty) {
    board.lock();
    try {
      if (++peeksSincePoll < MOST_PEEKS_PER_POLL) {
        IncomingPacket packet = board.peek();
        if (packet != null || !pollsIfEmpty) {
          return packet;
        }
      }
      peeksSincePoll = 0;
      board.poll();
      return board.peek();
    } finally {
      board.unlock();
    }
  }

  @Override
  public void hold(int source, boolean held) {
    Peer peer = board.peer(source);
    locked(
        () -> {
          peer.inlet.hold(held);
          board.notePackets(peer);
        });
  }

  @Override
  public @Nullable Departure departure(int peer) {
    return board.peer(peer).departure();
  }

  @Override
  public boolean deserted() {
    return board.deserted();
  }

  @Override
  public void sever(int peer, String cause) {
    locked(() -> board.peer(peer).sever(cause));
  }

  @Override
  public void await(long timeoutNs, Wait reason) {
    peeksSincePoll = 0;
    idler.await(timeoutNs);
  }

  @Override
  public @Nullable IncomingPacket awaitPacket(long timeoutNs, Wait reason) {
    IncomingPacket packet = peek(false);
    if (packet != null) {
      return packet;
    }
    await(timeoutNs, reason);
    return peek(false);
  }

  @Override
  public void wakeUp() {
    idler.wakeUp();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void close() {
    try {
      locked(() -> board.served.forEach(peer -> peer.sayFarewell(Frame.CLOSED)));
      if (!driveUntilAll(Peer::isDisconnected, lingerNs)) {
        locked(this::noteUnconfirmed);
      }
    } finally {
      leave();
    }
  }

  private void noteUnconfirmed() {
    unconfirmed =
        board.served.stream()
            .filter(Peer::isOwedData)
            .collect(Collectors.toMap(peer -> peer.rank, peer -> peer.outlet.mostUncredited()));
  }

  @Override
  public long unconfirmed(int peer) {
    return unconfirmed.getOrDefault(peer, 0L);
  }

  /** Asks about every peer on each round. An interrupt is kept for later: data is at stake. */
  private boolean driveUntilAll(Predicate<Peer> done, long timeoutNs) {
    long startNs = System.nanoTime();
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        long leftNs = timeoutNs - (System.nanoTime() - startNs);
        board.lock();
        board.poll();
        boolean all = board.served.stream().filter(done.negate()).toList().isEmpty();
        if (all || leftNs <= 0 || board.loop.isTerminated()) {
          board.unlock();
          return all;
        }
        board.poller.unlockAndSleep(leftNs, () -> false);
        standIn.recall();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void crash(String cause) {
    leave();
  }

  private void leave() {
    locked(
        () -> {
          board.flush();
          board.served.forEach(Peer::disconnect);
          board.loop.destroy();
        });
    standIn.recall();
    left.countDown();
    wakeUp();
  }

  @Override
  public void awaitClosed(long timeoutNs) {
    try {
      boolean _ = left.await(timeoutNs, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
