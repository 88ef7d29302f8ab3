package io.fastmessages.net.hybrid;

import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Lane;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import io.fastmessages.nic.Wait;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One NIC out of two: shared memory for the ranks of this host, which it numbers from 0, and the
 * network for the rest. A rank only ever sleeps on the shared-memory side; see {@link Lookout}.
 *
 * <p>Both parts charge a packet its bytes, rounded up to a grain of their own. The whole quotes the
 * lower cost and the larger window, so that the window bounds what either part can hold.
 */
public final class HybridNic implements Nic {
  private static final int REMOTE = -1;

  /** The vain waits in a row after which a polling rank offers its core to others. */
  private static final int WAITS_BEFORE_YIELDING = 8;

  private static final int PEEKS_PER_WAIT = 32;

  private final Nic shm;
  private final RemoteNic net;
  private final Lookout lookout;

  /** For each rank of the job, its number on this host or {@link #REMOTE}. */
  private final int[] localRanks;

  private final LocalPacket[] localPackets;

  /** Whether the latest packet came through shared memory, which gives the network its turn. */
  private boolean lastWasLocal;

  private int vainWaits;

  private HybridNic(Nic shm, int[] jobRanks, RemoteNic net) {
    this.shm = shm;
    this.net = net;
    net.limitPackets(shm.maxPacketBytes());
    lookout = new Lookout(net, shm);
    localRanks = new int[net.size()];
    Arrays.fill(localRanks, REMOTE);
    localPackets = new LocalPacket[jobRanks.length];
    for (int local = 0; local < jobRanks.length; local++) {
      localRanks[Nic.checkRank(jobRanks[local], net.size())] = local;
      localPackets[local] = new LocalPacket(jobRanks[local]);
    }
  }

  /**
   * Takes both parts over.
   *
   * @param jobRanks for each rank of {@code shm}, its rank in the job
   * @param net has the job's rank and size, and serves the ranks that are not in {@code jobRanks}
   */
  public static Nic of(Nic shm, int[] jobRanks, RemoteNic net) {
    if (jobRanks.length != shm.size()
        || jobRanks.length >= net.size()
        || jobRanks[shm.rank()] != net.rank()
        || Arrays.stream(jobRanks).distinct().count() != jobRanks.length) {
      throw new IllegalArgumentException(
          "rank %d of %d cannot be number %d of %d on a host with the ranks %s, beside other hosts"
              .formatted(
                  net.rank(), net.size(), shm.rank(), shm.size(), Arrays.toString(jobRanks)));
    }
    return new HybridNic(shm, jobRanks, net);
  }

  @Override
  public int rank() {
    return net.rank();
  }

  @Override
  public int size() {
    return localRanks.length;
  }

  @Override
  public int maxPacketBytes() {
    return net.maxPacketBytes();
  }

  @Override
  public int window() {
    return Math.max(shm.window(), net.window());
  }

  @Override
  public int cost(int payloadBytes) {
    return Math.min(shm.cost(payloadBytes), net.cost(payloadBytes));
  }

  @Override
  public boolean hasCredit(int to, int credit) {
    int local = localRanks[to];
    if (local != REMOTE) {
      return shm.hasCredit(local, Math.min(credit, shm.window() / 2));
    }
    lookout.lookAgain();
    return net.hasCredit(to, Math.min(credit, net.window() / 2));
  }

  @Override
  public @Nullable OutgoingPacket claim(int to, int payloadBytes) {
    int local = localRanks[to];
    if (local != REMOTE) {
      return shm.claim(local, payloadBytes);
    }
    OutgoingPacket packet = net.claim(to, payloadBytes);
    if (packet != null) {
      lookout.noteUse();
    } else {
      lookout.lookAgain();
    }
    return packet;
  }

  @Override
  public @Nullable Lane lane(int to) {
    int local = localRanks[to];
    if (local != REMOTE) {
      return shm.lane(local);
    }
    Lane lane = net.lane(to);
    return lane == null ? null : new RemoteLane(lane, lookout);
  }

  @Override
  public @Nullable IncomingPacket peek() {
    IncomingPacket packet;
    if (lastWasLocal) {
      packet = peekRemote();
      return packet != null ? packet : renumber(shm.peek());
    }
    packet = renumber(shm.peek());
    return packet != null ? packet : peekRemote();
  }

  private @Nullable IncomingPacket peekRemote() {
    IncomingPacket packet = lookout.peek(lastWasLocal);
    if (packet != null) {
      lastWasLocal = false;
      vainWaits = 0;
    }
    return packet;
  }

  private @Nullable IncomingPacket renumber(@Nullable IncomingPacket packet) {
    if (packet == null) {
      return null;
    }
    lastWasLocal = true;
    vainWaits = 0;
    return localPackets[packet.source()].show(packet);
  }

  @Override
  public void hold(int source, boolean held) {
    int local = localRanks[source];
    if (local != REMOTE) {
      shm.hold(local, held);
    } else {
      lookout.lookAgain();
      net.hold(source, held);
    }
  }

  @Override
  public @Nullable Departure departure(int peer) {
    int local = localRanks[peer];
    return local != REMOTE ? shm.departure(local) : net.departure(peer);
  }

  @Override
  public boolean deserted() {
    return (shm.deserted() || localPackets.length == 1) && net.deserted();
  }

  @Override
  public void sever(int peer, String cause) {
    int local = localRanks[peer];
    if (local != REMOTE) {
      shm.sever(local, cause);
    } else {
      lookout.lookAgain();
      net.sever(peer, cause);
    }
  }

  @Override
  public void await(long timeoutNs, Wait reason) {
    IncomingPacket _ = awaitPacket(timeoutNs, reason);
  }

  @Override
  public @Nullable IncomingPacket awaitPacket(long timeoutNs, Wait reason) {
    if (lookout.isPolling()) {
      IncomingPacket packet = pollBriefly();
      if (packet != null || lookout.isPolling() || (timeoutNs == FOREVER && deserted())) {
        return packet;
      }
    }
    // Shared memory ends every endless wait once this host's other ranks have left.
    long boundedNs = timeoutNs == FOREVER && shm.deserted() ? FOREVER - 1 : timeoutNs;
    IncomingPacket packet = renumber(shm.awaitPacket(boundedNs, reason));
    return packet != null ? packet : peekRemote();
  }

  /** A wait may end early, so this one need not tell news from none: its caller will look. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is how ranks share too few cores.
  private @Nullable IncomingPacket pollBriefly() {
    IncomingPacket packet = peek();
    for (int i = lastWasLocal ? PEEKS_PER_WAIT : 0; packet == null && i > 0; i--) {
      packet = renumber(shm.peek());
    }
    if (packet == null && ++vainWaits > WAITS_BEFORE_YIELDING) {
      vainWaits = WAITS_BEFORE_YIELDING;
      lastWasLocal = false;
      Thread.yield();
    }
    return packet;
  }

  @Override
  public void wakeUp() {
    shm.wakeUp();
  }

  @Override
  public long nanoTime() {
    return shm.nanoTime();
  }

  /** Closes shared memory last, so that {@link #awaitClosed} covers both parts. */
  @Override
  public void close() {
    try {
      net.close();
    } finally {
      shm.close();
    }
  }

  @Override
  public long unconfirmed(int peer) {
    return net.unconfirmed(peer);
  }

  @Override
  public void crash(String cause) {
    try {
      net.crash(cause);
    } finally {
      shm.crash(cause);
    }
  }

  @Override
  public void awaitClosed(long timeoutNs) {
    shm.awaitClosed(timeoutNs);
  }
}
