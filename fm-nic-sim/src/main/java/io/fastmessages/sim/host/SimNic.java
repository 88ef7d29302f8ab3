package io.fastmessages.sim.host;

import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.engine.Scheduler;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.recorder.HostProbe;
import io.fastmessages.sim.trace.Message;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The NIC interface on a simulated node. Each call enters the simulation under its lock. */
public final class SimNic implements Nic {
  private final Scheduler scheduler;
  private final Processor processor;
  private final Protocol protocol;

  private final int size;
  private final int packetBytes;
  private final Claims claims;
  private final Arrival arrival;

  SimNic(Cluster cluster, HostProcess process) {
    scheduler = cluster.scheduler;

    size = cluster.size;

    processor = process.processor();
    protocol = process.protocol;
    packetBytes = protocol.plan.packetBytes();
    claims = new Claims(protocol);
    arrival = new Arrival(protocol);
  }

  Carrier carrier() {
    return protocol.carrier;
  }

  /** Returns the packets outside flow control. */
  public RawChannel raw() {
    return protocol.raw;
  }

  @Override
  public int rank() {
    return protocol.rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int maxPacketBytes() {
    return packetBytes;
  }

  @Override
  public int window() {
    return protocol.plan.window();
  }

  @Override
  public int cost(int payloadBytes) {
    return 1;
  }

  @Override
  public boolean hasCredit(int to, int credit) {
    processor.enter();
    try {
      return protocol.credits.allow(protocol.peer(to), credit);
    } finally {
      processor.exit();
    }
  }

  @Override
  public @Nullable OutgoingPacket claim(int to, int payloadBytes) {
    Objects.checkIndex(payloadBytes, packetBytes + 1);
    processor.enter();
    try {
      Peer peer = protocol.peer(to);
      return protocol.credits.allow(peer, 1) ? claims.open(peer, payloadBytes) : null;
    } finally {
      processor.exit();
    }
  }

  @Override
  public @Nullable IncomingPacket peek() {
    processor.enter();
    try {
      return next();
    } finally {
      processor.exit();
    }
  }

  private @Nullable IncomingPacket next() {
    Peer source = protocol.intake.next();
    if (source == null) {
      return null;
    }
    arrival.show(source);
    return arrival;
  }

  /** An endless wait ends at a poll, so it needs no poll of its own, nor that change of threads. */
  @Override
  public @Nullable IncomingPacket awaitPacket(long timeoutNs, Wait reason) {
    if (timeoutNs != FOREVER) {
      return Nic.super.awaitPacket(timeoutNs, reason);
    }
    processor.enter();
    try {
      protocol.intake.drain();
      if (protocol.inbox.isEmpty()) {
        protocol.awaitNews(Picos.NEVER, reason);
      }
      return next();
    } finally {
      processor.exit();
    }
  }

  @Override
  public void hold(int source, boolean held) {
    scheduler.locked(
        () -> {
          Peer peer = protocol.peer(source);
          peer.held = held;
          protocol.inbox.update(peer);
        });
  }

  @Override
  public @Nullable Departure departure(int peer) {
    scheduler.lock();
    try {
      return protocol.losses.departure(peer);
    } finally {
      scheduler.unlock();
    }
  }

  @Override
  public boolean deserted() {
    scheduler.lock();
    try {
      if (!protocol.member.isLast()) {
        return false;
      }
      protocol.intake.drain();
      return protocol.inbox.isEmpty();
    } finally {
      scheduler.unlock();
    }
  }

  @Override
  public void sever(int peer, String cause) {
    scheduler.locked(() -> protocol.losses.sever(peer, cause));
  }

  @Override
  public void await(long timeoutNs, Wait reason) {
    processor.enter();
    try {
      long deadline = processor.deadline(timeoutNs);
      protocol.intake.drain();
      protocol.awaitNews(deadline, reason);
    } finally {
      processor.exit();
    }
  }

  @Override
  public void wakeUp() {
    scheduler.locked(protocol::signal);
  }

  @Override
  public long nanoTime() {
    scheduler.lock();
    try {
      processor.settle();
      return processor.time() / Picos.PER_NANO;
    } finally {
      scheduler.unlock();
    }
  }

  @Override
  public void chargeCompute(long timeNs) {
    processor.enter();
    try {
      if (timeNs > processor.nanosLeft()) {
        throw new IllegalArgumentException(
            "cannot compute for " + timeNs + " ns: virtual time ends after 100 days");
      }
      if (timeNs > 0 && !protocol.member.hasLeft()) {
        processor.spend(timeNs * Picos.PER_NANO, Activities.COMPUTE);
        processor.progressed();
        processor.catchUp();
      }
    } finally {
      processor.exit();
    }
  }

  @Override
  public void noteSendCall() {
    HostProbe probe = protocol.probe;
    if (probe != null) {
      scheduler.locked(() -> probe.sendCalled(processor.time()));
    }
  }

  @Override
  public int noteMessage(int to, int handlerId, long bytes, long packets) {
    HostProbe probe = protocol.probe;
    if (probe == null) {
      return Message.NONE;
    }
    scheduler.lock();
    try {
      return probe.messageBegins(
          processor.time(), to, handlerId, bytes, Math.clamp(packets, 1, Integer.MAX_VALUE));
    } finally {
      scheduler.unlock();
    }
  }

  @Override
  public void noteWithdrawn(int message) {
    HostProbe probe = protocol.probe;
    if (probe != null) {
      scheduler.locked(() -> probe.messageWithdrawn(message));
    }
  }

  @Override
  public void notePutBack() {
    HostProbe probe = protocol.probe;
    if (probe != null) {
      scheduler.locked(() -> probe.putBack(processor.time()));
    }
  }

  @Override
  public boolean isSimulated() {
    return true;
  }

  @Override
  public void chargeCopy(long bytes) {
    processor.enter();
    try {
      protocol.process.copy(bytes);
      processor.progressed();
    } finally {
      processor.exit();
    }
  }

  @Override
  public void close() {
    scheduler.locked(
        () -> {
          processor.settle();
          leave(Departure.CLOSED, processor.effectTime());
        });
  }

  @Override
  public void crash(String cause) {
    scheduler.locked(() -> leave(new Departure(true, cause), 0));
  }

  private void leave(Departure how, long time) {
    if (!protocol.member.hasLeft()) {
      protocol.member.leave(how, time);
      protocol.carrier.close();
      processor.retire(how);
    }
  }

  @Override
  public void awaitClosed(long timeoutNs) {
    scheduler.awaitFromOutside(processor, protocol.member::hasLeft, timeoutNs);
  }
}
