package io.fastmessages.sim.host;

import io.fastmessages.nic.Wait;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferPool;
import io.fastmessages.sim.bus.BufferQueue;
import io.fastmessages.sim.bus.HostSide;
import io.fastmessages.sim.bus.IoBus;
import io.fastmessages.sim.engine.Errands;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.lanai.Queues;
import io.fastmessages.sim.recorder.HostProbe;
import java.lang.foreign.MemorySegment;

/** FM's own carrier: it writes frames into the LANai's send queue, which delivers them whole. */
final class FmCarrier implements Carrier, HostSide {
  static final Wait SEND_SLOT = () -> "room in its LANai's send queue";

  private final BufferQueue toFetch = new BufferQueue();
  private final BufferQueue posted = new BufferQueue();
  private final int rank;
  private final Processor processor;
  private final EventQueue events;
  private final BufferPool pool;
  private final IoBus bus;
  private final Lanai lanai;
  private final Event publish;
  private final HostProcess process;
  private final boolean writesPayload;
  private final Writes writes;

  FmCarrier(Node node, Queues queues, ControlProgram program) {
    process = node.processes().getFirst();
    rank = process.rank();
    processor = process.processor();
    events = node.events();
    pool = node.pool();
    writesPayload = queues.payload() == Queues.Payload.WRITTEN_BY_HOST;
    writes = new Writes();
    bus = node.bus();
    lanai = node.boot(program, this);
    publish = Event.of(this::publish);
  }

  /** Spends what it takes to put a payload where the LANai can fetch it, if it will. */
  void stage(int payloadBytes) {
    if (!writesPayload) {
      process.copy(payloadBytes);
    }
  }

  private boolean hasSendSlot() {
    return !publish.scheduled() && !lanai.sendQueue().isFull();
  }

  @Override
  public boolean hasSendSlot(int to) {
    return hasSendSlot();
  }

  @Override
  public void send(int to, Buffer frame) {
    processor.stallUntil(write(frame, processor.clock(), false));
  }

  /** Waits for a slot and sends, in virtual time, while the program's thread runs on. */
  void sendWhenDue(Buffer frame) {
    writes.frames.add(frame);
    writes.add();
  }

  private final class Writes extends Errands {
    private final BufferQueue frames = new BufferQueue();

    Writes() {
      super(processor, events);
    }

    @Override
    protected long perform(long now) {
      return hasSendSlot() ? write(frames.remove(), now, false) : BLOCKED;
    }

    @Override
    public String describe() {
      return SEND_SLOT.describe();
    }
  }

  /** Sends a frame whatever the program is doing, ahead of the program's next one. */
  void post(Buffer frame) {
    posted.add(frame);
    writePosted();
  }

  private void writePosted() {
    if (!posted.isEmpty() && hasSendSlot()) {
      write(posted.remove(), events.now(), true);
    }
  }

  private void publish() {
    lanai.sendQueue().add();
    sendSlotFreed();
  }

  private long write(Buffer frame, long time, boolean isPosted) {
    int bytes = writesPayload ? frame.length() : Frame.HEADER_BYTES;
    MemorySegment.copy(frame.memory, frame.offset, lanai.sram(), lanai.sendQueue().free(), bytes);
    if (bytes < frame.length()) {
      toFetch.add(frame);
    } else {
      pool.give(frame);
    }
    long written = bus.write(time, bytes);
    HostProbe probe = processor.probe();
    if (probe != null) {
      int mark =
          isPosted
              ? probe.posted(frame.mark, time, bus.takenAt(), written)
              : probe.wrote(time, bus.takenAt(), written);
      lanai.mark(lanai.sendQueue().free(), mark);
    }
    events.schedule(publish, written, rank);
    return written;
  }

  @Override
  public void deliver(Buffer frame) {
    process.protocol.intake.land(frame);
  }

  @Override
  public Buffer fetch() {
    if (toFetch.isEmpty()) {
      throw new IllegalStateException(
          "the control program of rank " + rank + " fetched a payload that its host did not leave");
    }
    return toFetch.remove();
  }

  @Override
  public void sendSlotFreed() {
    writePosted();
    writes.retry();
    if (process.protocol.awaitingSlot && hasSendSlot()) {
      processor.wake();
    }
  }

  @Override
  public void peerLost(int peer, String cause) {
    process.lose(peer, cause);
  }
}
