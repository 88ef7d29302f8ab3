package io.fastmessages.shm;

import static io.fastmessages.ring.RingLayout.PLAIN_WORD;
import static io.fastmessages.ring.RingLayout.WORD;

import io.fastmessages.Waiting;
import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Lane;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import io.fastmessages.nic.Wait;
import io.fastmessages.ring.RingLayout;
import io.fastmessages.ring.RingReader;
import io.fastmessages.ring.RingWriter;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A NIC made of one ring for each ordered pair of ranks. */
final class ShmNic implements Nic {
  private static final int MOST_SENDS_PER_LOOK = 64;
  private static final int SPINS = 24;
  private static final int POLLS_PER_SPIN = 64;

  private final Region region;
  private final int rank;
  private final Outlet[] outlets;
  private final Inlets inlets;
  private final Host host;
  private final Patrol patrol;
  private final Idler idler;
  private final Pacer pacer = new Pacer();
  private final CountDownLatch left = new CountDownLatch(1);
  private volatile boolean wokenUp;

  /** The peers that have refused a packet since they last gave credit. */
  private long starvedOf;

  private final class Outlet extends RingWriter {
    private final int peer;
    private final long signalAt;
    private final Patrol.Stride stride = patrol.new Stride(MOST_SENDS_PER_LOOK);
    private long limitWhenRefused;

    Outlet(int peer) {
      super(region.memory(), region.ringAt(rank, peer), region.ringBytes());
      this.peer = peer;
      signalAt = region.signalAt(rank, peer);
    }

    @Override
    protected long ration(int cost) {
      return patrol.isNeeded() ? (long) cost * stride.next() : super.ration(cost);
    }

    /**
     * New credit is measured from the first refusal. If a long claim is refused, credit comes and a
     * short claim finds it, the wait that follows must still end, as no more credit may ever come.
     */
    void noteRefusal() {
      if ((starvedOf & 1L << peer) == 0) {
        starvedOf |= 1L << peer;
        limitWhenRefused = knownLimit();
      }
    }

    boolean hasNewCredit() {
      return latestLimit() != limitWhenRefused;
    }

    long signal() {
      return (long) WORD.getAcquire(memory, signalAt); // Pairs with Region.markLeft.
    }

    /** Read plainly, as the fences of each call to the endpoint keep the value from going stale. */
    boolean isWatched() {
      return memory.get(PLAIN_WORD, signalAt) == Region.WATCHED;
    }

    boolean isPeerPresent() {
      return isWatched() || signal() <= Region.WATCHED;
    }

    @Override
    public boolean admits(long payloadBytes) {
      return super.admits(payloadBytes) && isWatched();
    }

    @Override
    public void commit(int header) {
      super.commit(header);
      if (!isWatched()) {
        announce();
      }
    }

    private void announce() {
      region.update(signalAt, 0, Region.WATCHED);
      ring(peer, rank);
    }
  }

  ShmNic(Region region, int rank, Host host, Waiting waiting) {
    this.region = region;
    this.rank = rank;
    this.host = host;
    patrol = new Patrol(this, host, region.size());
    idler = new Idler(this, region, host, patrol, waiting);
    outlets = new Outlet[region.size()];
    for (int peer = 0; peer < outlets.length; peer++) {
      outlets[peer] = new Outlet(peer);
    }
    inlets = new Inlets(region, rank, this, patrol);
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return outlets.length;
  }

  @Override
  public int maxPacketBytes() {
    return RingLayout.maxPayloadBytes(region.ringBytes());
  }

  @Override
  public int window() {
    return region.ringBytes();
  }

  @Override
  public int cost(int payloadBytes) {
    return RingLayout.cost(payloadBytes);
  }

  @Override
  public boolean hasCredit(int to, int credit) {
    Outlet outlet = outlets[to];
    if (outlet.hasRoom(credit) && outlet.isPeerPresent()) {
      return true;
    }
    outlet.noteRefusal();
    return false;
  }

  @Override
  public @Nullable OutgoingPacket claim(int to, int payloadBytes) {
    Outlet outlet = outlets[to];
    if (outlet.claim(payloadBytes) && outlet.isPeerPresent()) {
      return outlet;
    }
    outlet.noteRefusal();
    return null;
  }

  @Override
  public Lane lane(int to) {
    return outlets[to];
  }

  @Override
  public @Nullable IncomingPacket peek() {
    return inlets.peek();
  }

  @Override
  public void hold(int source, boolean held) {
    inlets.hold(source, held);
  }

  @Override
  public @Nullable Departure departure(int peer) {
    long signal = outlets[peer].signal();
    return signal <= Region.WATCHED ? null : Loss.departure(signal);
  }

  @Override
  public boolean deserted() {
    return inlets.deserted();
  }

  @Override
  public void sever(int peer, String cause) {
    sever(peer, Loss.SEVERED);
  }

  void sever(int peer, Loss loss) {
    tell(peer, rank, Loss.SEVERED.signal());
    tell(rank, peer, loss.signal());
  }

  void tellAll(int leaver, long how) {
    for (int observer = 0; observer < outlets.length; observer++) {
      tell(observer, leaver, how);
    }
  }

  long sentTo(int peer) {
    return outlets[peer].position();
  }

  long receivedFrom(int peer) {
    return inlets.position(peer);
  }

  long consumedBy(int peer) {
    return RingLayout.consumed(region.memory(), region.ringAt(rank, peer));
  }

  private void tell(int observer, int leaver, long how) {
    region.markLeft(observer, leaver, how);
    ring(observer, leaver);
  }

  private void ring(int listener, int about) {
    region.update(region.bellAt(listener), 0, 1L << about);
    wake(listener);
  }

  /** Wakes a rank if it sleeps. The caller has fenced what it wants that rank to see. */
  void wake(int peer) {
    long asleepAt = region.asleepAt(peer);
    if (region.load(asleepAt) != 0 && region.update(asleepAt, -1, 0) != 0) {
      host.wake(peer);
    }
  }

  @Override
  public void await(long timeoutNs, Wait reason) {
    IncomingPacket _ = awaitPacket(timeoutNs, reason);
  }

  @Override
  public @Nullable IncomingPacket awaitPacket(long timeoutNs, Wait reason) {
    RingReader latest = inlets.latest();
    Outlet answer = outlets[latest.source()];
    if (!pacer.pausesForAnswer(latest.position(), answer.position(), inlets.watchesLatestOnly())) {
      IncomingPacket packet = inlets.peek();
      // This very peek may have taken the news of the last departure.
      if (packet != null || (timeoutNs == FOREVER && inlets.deserted())) {
        return packet;
      }
      pacer.foundNothing(timeoutNs);
    } else {
      inlets.countPoll();
    }
    answer.prepareNext();
    for (int i = idler.spinsFirst() ? SPINS : 1; i > 0; i--) {
      if (inlets.watchesLatestOnly() && latest.poll(POLLS_PER_SPIN)) {
        answer.expectAnswer();
        return latest;
      }
      if (hasNews()) {
        return peek();
      }
    }
    idler.idle(timeoutNs);
    return peek();
  }

  /** Asks to be woken by any packet, and returns whether there is still no news. */
  boolean maySleep() {
    inlets.askForBells();
    return !inlets.hasNews() && !wokenUp && !hasCreditNews(false);
  }

  boolean hasLeft() {
    return left.getCount() == 0;
  }

  boolean hasNews() {
    if (inlets.hasNews() || (starvedOf != 0 && hasCreditNews(true))) {
      return true;
    }
    if (wokenUp) {
      wokenUp = false;
      return true;
    }
    return false;
  }

  private boolean hasCreditNews(boolean take) {
    for (long peers = starvedOf; peers != 0; peers &= peers - 1) {
      Outlet outlet = outlets[Long.numberOfTrailingZeros(peers)];
      if (outlet.hasNewCredit() || !outlet.isPeerPresent()) {
        if (take) {
          starvedOf &= ~Long.lowestOneBit(peers);
        }
        return true;
      }
    }
    return false;
  }

  @Override
  public void wakeUp() {
    wokenUp = true;
    host.wakeSelf();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void close() {
    leave(Region.CLOSED);
  }

  @Override
  public void crash(String cause) {
    leave(Loss.CRASHED.signal());
  }

  private synchronized void leave(long how) {
    if (!hasLeft()) {
      try {
        tellAll(rank, how);
        host.leave(how == Region.CLOSED);
      } finally {
        left.countDown();
        wakeUp();
      }
    }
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
