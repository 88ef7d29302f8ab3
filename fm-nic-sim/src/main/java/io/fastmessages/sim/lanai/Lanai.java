package io.fastmessages.sim.lanai;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Board;
import io.fastmessages.sim.bus.HostSide;
import io.fastmessages.sim.bus.IoBus;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.recorder.LanaiProbe;
import io.fastmessages.sim.recorder.LanaiProbe.Transfer;
import io.fastmessages.sim.recorder.Recorder;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A Myrinet interface as its {@link ControlProgram} sees it: a slow processor, SRAM that holds a
 * send queue and a receive queue, and three DMA engines. Java statements take no virtual time; the
 * program says what they cost with {@link #execute}.
 */
public final class Lanai {
  private static final int MOST_STEPS_IN_AN_INSTANT = 100_000;

  final EventQueue events;
  final double linkBytePs;
  final double sramBytePs;

  /** Null, like the backlog, where the SRAM is fast enough for all its users at once. */
  final @Nullable SramBus sramBus;

  private final @Nullable Backlog backlog;
  private final HostSide host;
  private final int rank;
  private final ControlProgram program;
  private final Queues queues;
  private final double instructionPs;
  private final long dmaStartPs;
  private final MemorySegment sram;
  private final SlotQueue sendQueue;
  private final SlotQueue receiveQueue;
  private final SendDma sendDma;
  private final ReceiveDma receiveDma;
  private final HostDma hostDma;
  private final Event nextStep =
      new Event() {
        @Override
        protected void fire() {
          run();
        }
      };

  private final Event alarm = Event.of(this::ring);

  /** How far the processor has come, if it never waits for the SRAM. */
  private long clock;

  /** The part of the step that the backlog has been given ends here. */
  private long backlogged;

  /** Null unless the cluster is traced. */
  @Nullable LanaiProbe probe;

  private boolean rang;
  private boolean stepping;
  private boolean acted;
  private boolean halted;

  /** Plugs a LANai into the fabric's next port and boots it. The simulator calls this. */
  public Lanai(
      Board board,
      int rank,
      Queues queues,
      int extraSramBytes,
      ControlProgram program,
      IoBus bus,
      HostSide host) {
    Machine machine = board.machine();
    this.events = board.events();
    this.queues = queues;
    this.rank = rank;
    this.program = program;
    this.host = host;
    double cyclePs = Picos.period(machine.number("lanai.mhz"));
    instructionPs = cyclePs * machine.number("lanai.cycles_per_instruction");
    dmaStartPs = Picos.times(machine.integer("lanai.dma_start_cycles"), cyclePs);
    linkBytePs = Picos.period(machine.number("link.mbps"));
    double bytesPerCycle = machine.number("lanai.sram_bytes_per_cycle");
    sramBytePs = bytesPerCycle == 0 ? 0 : cyclePs / bytesPerCycle;
    sramBus = bytesPerCycle == 0 ? null : new SramBus(events, rank);
    sram =
        Arena.ofAuto()
            .allocate(
                extraSramBytes == 0
                    ? queues.sramBytes()
                    : (long) extraAddress(queues) + extraSramBytes,
                Long.BYTES);
    int slot = queues.slotBytes();
    sendQueue =
        new SlotQueue(
            "send queue", 0, queues.sendSlots(), slot, this::frameQueued, this::frameSent);
    int base = queues.sendSlots() * slot;
    receiveQueue =
        new SlotQueue(
            "receive queue",
            base,
            queues.receiveSlots(),
            slot,
            () -> received(1),
            () -> received(-1));
    // In the order of their claim on the SRAM.
    receiveDma = new ReceiveDma(this, board.fabric());
    sendDma = new SendDma(this, board.fabric());
    hostDma = new HostDma(this, bus, board.pool(), host);
    backlog = sramBus == null ? null : new Backlog(events, rank, sramBus, this::stretchDone);
    board.fabric().attach(receiveDma.port, sendDma::finish);
    events.schedule(nextStep, 0, rank);
    program.boot(this);
  }

  /** Starts to record this LANai. The simulator calls this. */
  public void recordWith(Recorder recorder) {
    probe = new LanaiProbe(recorder, rank, queues.slotBytes(), sram.byteSize());
  }

  /** Tells a trace whose past the slot at an address now holds. Transfers add to it. */
  public void mark(int address, int mark) {
    if (probe != null) {
      probe.written(address, mark);
    }
  }

  /** Returns the past in a trace of what the slot at an address holds. */
  public int markAt(int address) {
    return probe == null ? Message.NONE : probe.markAt(address);
  }

  /** Returns where the SRAM begins that an architecture has beside the queues. */
  public int extraAddress() {
    return extraAddress(queues);
  }

  private static int extraAddress(Queues queues) {
    return (int) Math.ceilDiv(queues.sramBytes(), queues.slotBytes()) * queues.slotBytes();
  }

  /** Returns the rank of this LANai's host. */
  public int rank() {
    return rank;
  }

  /** Returns the layout of the SRAM. */
  public Queues queues() {
    return queues;
  }

  /** Returns the part of the SRAM that holds the queues. Addresses are offsets into it. */
  public MemorySegment sram() {
    return sram;
  }

  /** Returns the queue that the host fills and the program empties. */
  public SlotQueue sendQueue() {
    return sendQueue;
  }

  /** Returns the queue between the link and the host, which is all the program's. */
  public SlotQueue receiveQueue() {
    return receiveQueue;
  }

  /** Returns the engine from SRAM to the link. */
  public SendDma sendDma() {
    return sendDma;
  }

  /** Returns the engine from the link to SRAM. */
  public ReceiveDma receiveDma() {
    return receiveDma;
  }

  /** Returns the engine between SRAM and the host. */
  public HostDma hostDma() {
    return hostDma;
  }

  /** Spends the time of so many instructions. A DMA started afterwards begins that much later. */
  public void execute(int instructions) {
    if (instructions < 0) {
      throw new IllegalArgumentException("cannot execute " + instructions + " instructions");
    }
    clock += Picos.times(instructions, instructionPs);
  }

  /** Returns the virtual time at which this step began. */
  public long nanoTime() {
    return events.now() / Picos.PER_NANO;
  }

  /** Sets the one alarm to a {@link #nanoTime}, or turns it off with {@link Long#MAX_VALUE}. */
  public void setAlarm(long timeNs) {
    rang = false;
    if (timeNs < Picos.HORIZON / Picos.PER_NANO) {
      events.schedule(alarm, Math.max(0, timeNs) * Picos.PER_NANO, rank);
    } else {
      events.cancel(alarm);
    }
  }

  /** Returns true, once, when the alarm's time has come. Like a DMA's end, that is acting. */
  public boolean alarmRang() {
    boolean result = rang;
    acted |= rang;
    rang = false;
    return result;
  }

  private void ring() {
    rang = true;
    notice();
  }

  /** Tells the host that a peer cannot be reached. The two ranks then find each other lost. */
  public void reportLost(int peer, String cause) {
    host.peerLost(peer, cause);
  }

  private void frameQueued() {
    if (probe != null) {
      probe.sendQueueChanged(events.now(), 1);
    }
    notice();
  }

  private void frameSent() {
    if (probe != null) {
      probe.sendQueueChanged(events.now(), -1);
    }
    acted = true;
    host.sendSlotFreed();
  }

  private void received(int frames) {
    if (probe != null) {
      probe.receiveQueueChanged(events.now(), frames);
    }
    acted = true;
  }

  private void stretchDone() {
    if (probe != null) {
      probe.executed(events.now());
    }
  }

  private void recordStretch(LanaiProbe recording, @Nullable Transfer command, int address) {
    recording.stretchEnds(command, address, clock);
    if (backlog == null || clock == events.now()) {
      recording.executed(clock);
    }
  }

  void acknowledged(Transfer transfer, int address) {
    acted = true;
    if (probe != null && transfer == Transfer.RECEIVE) {
      probe.arrivalSeen(address, clock);
    }
  }

  void startDma(Event start, Transfer transfer, int address) {
    acted = true;
    if (probe != null) {
      recordStretch(probe, transfer, address);
    }
    afterInstructions(start, dmaStartPs);
  }

  private void afterInstructions(Event event, long delayPs) {
    if (backlog == null || clock == events.now()) {
      events.schedule(event, clock + delayPs, rank);
    } else {
      backlog.add((double) (clock - backlogged), event, delayPs);
      backlogged = clock;
    }
  }

  /** Has the program look at the hardware as soon as the processor is free: a doorbell. */
  public void notice() {
    if (stepping || nextStep.scheduled() || (backlog != null && !backlog.isEmpty())) {
      return;
    }
    if (backlog == null && clock > events.now()) {
      events.schedule(nextStep, clock, rank);
    } else {
      run();
    }
  }

  private void run() {
    if (halted) {
      return;
    }
    clock = events.now();
    backlogged = clock;
    stepping = true;
    if (probe != null) {
      probe.stepBegins(clock);
    }
    try {
      int steps = 0;
      do {
        if (++steps > MOST_STEPS_IN_AN_INSTANT) {
          throw new IllegalStateException("it keeps acting without executing an instruction");
        }
        acted = false;
        program.step(this);
      } while (acted && clock == events.now());
    } catch (RuntimeException | Error e) {
      halted = true;
      throw new IllegalStateException(
          "control program %s failed on rank %s: %s"
              .formatted(program.getClass().getName(), rank, e),
          e);
    } finally {
      stepping = false;
    }
    if (probe != null) {
      recordStretch(probe, null, 0);
    }
    // A backlog always ends in a step, which sees the news that came meanwhile.
    if (acted || (backlog != null && clock > events.now())) {
      afterInstructions(nextStep, 0);
    }
  }
}
