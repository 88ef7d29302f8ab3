package io.fastmessages.sim.host;

import io.fastmessages.nic.Wait;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferPool;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.host.Plan.FlowControl;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.recorder.HostProbe;
import io.fastmessages.sim.recorder.Recorder;
import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Message;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of FM's host library below the endpoint: what it knows of each peer, and the
 * parts that act on that. All calls need the scheduler's lock.
 *
 * <pre>
 * SimNic, RawChannel --&gt; Outlet --&gt; Carrier ... Carrier --&gt; Intake --&gt; Inbox --&gt; SimNic
 *                          |                                  |
 *                          +--- Credits, Returns, Guard ------+--&gt; Losses
 * </pre>
 */
final class Protocol {
  private static final Activity CHECK = Activities.hostWork("library computes the CRC");
  private static final Activity UNATTENDED =
      Activities.hostWork("library returns or resends packets");

  final int rank;
  final HostProcess process;
  final Processor processor;
  final EventQueue events;
  final BufferPool pool;
  final Plan plan;
  final Roster roster;
  final Roster.Member member;
  final Inbox inbox = new Inbox();
  final Outlet outlet;
  final Intake intake;
  final Credits credits;
  final Losses losses;
  final RawChannel raw;

  /** Null unless the wire has faults. */
  final @Nullable Guard guard;

  @SuppressWarnings("NullAway.Init") // The architecture builds it on this rank's process.
  Carrier carrier;

  /** The carrier if it is FM's own, which can also send behind the program's back. */
  @Nullable FmCarrier ownCarrier;

  /** Null unless the cluster is traced. */
  @Nullable HostProbe probe;

  /** Whether the program waits for its carrier, which input does not help. */
  boolean awaitingSlot;

  /** The time of work done while the program was elsewhere, which its next call pays. */
  long owedPs;

  private final @Nullable Peer[] peers;

  /** Whether something that ends a wait has happened since the last one. */
  private boolean news;

  @SuppressWarnings("NullAway") // The parts read only what is set before them.
  Protocol(Cluster cluster, HostProcess process, Processor processor) {
    Machine machine = cluster.board.machine();
    this.process = process;
    this.processor = processor;
    rank = processor.rank();
    events = cluster.board.events();
    pool = cluster.board.pool();
    plan = cluster.plan;
    roster = cluster.roster;
    member = roster.join(this);
    outlet = new Outlet(this, machine);
    intake = new Intake(this, machine);
    credits = new Credits(this, machine);
    losses = new Losses(this);
    peers = new Peer[cluster.size];
    guard = plan.trailerBytes() == 0 ? null : new Guard(this, machine);
    raw = new RawChannel(this, machine.integer("protocol.raw_packets"));
    processor.describeWith(this::describeQueues);
  }

  void recordWith(Recorder recorder) {
    probe = new HostProbe(recorder, rank, plan.window());
    processor.recordWith(probe);
  }

  void connect(Carrier built) {
    carrier = built;
    ownCarrier = built instanceof FmCarrier own ? own : null;
  }

  void checkOpen() {
    if (member.hasLeft()) {
      throw new IllegalStateException("the endpoint of rank " + rank + " is closed");
    }
  }

  int ranks() {
    return peers.length;
  }

  Peer peer(int other) {
    Peer peer = peers[other];
    if (peer == null) {
      peer = new Peer(other, plan.window());
      if (plan.flowControl() == FlowControl.RETURN_TO_SENDER) {
        peer.returns = new Returns(this, peer);
      }
      peers[other] = peer;
    }
    return peer;
  }

  /** Returns the peer, if the two ranks have had to do with each other. */
  @Nullable Peer known(int other) {
    return peers[other];
  }

  /** Returns another rank's library, for what the launcher does off the modelled network. */
  Protocol of(int other) {
    return roster.member(other).protocol;
  }

  boolean reaches(Peer peer) {
    return !member.hasLeft() && peer.loss == null && roster.departure(peer.rank) == null;
  }

  Buffer newFrame(int payloadBytes) {
    Buffer frame = pool.take(Frame.HEADER_BYTES + payloadBytes + plan.trailerBytes());
    frame.mark = Message.NONE;
    return frame;
  }

  int payloadBytes(Buffer frame) {
    return frame.length() - Frame.HEADER_BYTES - plan.trailerBytes();
  }

  /** Spends a frame's CRC, if frames have one. */
  void spendCheck(Buffer frame) {
    if (guard != null) {
      processor.spend(guard.costPs(frame), CHECK);
    }
  }

  /** Is {@link #spendCheck} for a frame that has landed, as a stage of its own in a trace. */
  void spendCheckOfArrival(Buffer frame) {
    long foundPs = processor.clock();
    spendCheck(frame);
    if (probe != null && guard != null) {
      frame.mark = probe.workedOn(frame.mark, foundPs, processor.clock(), CHECK);
    }
  }

  void spendOwed() {
    processor.spend(owedPs, UNATTENDED);
    owedPs = 0;
  }

  /** Lets the senders of returned packets finish, as this rank will read no more. */
  void resumeAll() {
    if (plan.flowControl() == FlowControl.RETURN_TO_SENDER) {
      for (Peer peer : peers) {
        if (peer != null && peer.returns != null) {
          peer.returns.resume();
        }
      }
    }
  }

  /** Waits for a packet, for news or until the deadline. */
  void awaitNews(long deadline, Wait reason) {
    while (!news
        && inbox.isEmpty()
        && !member.hasLeft()
        && processor.clock() < deadline
        && !Thread.currentThread().isInterrupted()) {
      processor.await(deadline, reason, true);
      intake.drain();
    }
    news = false;
  }

  /** Ends a wait for input. */
  void wake() {
    if (!awaitingSlot) {
      processor.wake();
    }
  }

  /** Keeps the next wait from beginning. */
  void noteNews() {
    news = true;
  }

  void wakeOnNews() {
    if (news) {
      wake();
    }
  }

  /** Ends the current wait, or else the next one. */
  void signal() {
    news = true;
    processor.wake();
  }

  private String describeQueues() {
    int unread = intake.unsorted();
    for (Peer peer : peers) {
      unread += peer == null ? 0 : peer.size();
    }
    Lanai lanai = process.node().lanai();
    return count(unread, "unread")
        + count(member.inFlight(), "sent and not delivered")
        + count(lanai.sendQueue().size() + lanai.receiveQueue().size(), "in its LANai");
  }

  private static String count(long packets, String where) {
    return packets == 0 ? "" : "; " + packets + (packets == 1 ? " packet " : " packets ") + where;
  }
}
