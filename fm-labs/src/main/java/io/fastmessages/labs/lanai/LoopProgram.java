package io.fastmessages.labs.lanai;

import io.fastmessages.labs.CheckFailure;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.lanai.Queues;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A control program written as the FM paper writes them: one endless loop. It is made of seven
 * operations, and each takes the time of a fixed number of instructions, so the loop's shape alone
 * decides its speed. The DMA engines work on while an operation runs, and it takes effect at its
 * end.
 */
public abstract class LoopProgram implements ControlProgram {
  /** After so many operations that moved nothing, a LANai without work waits for news. */
  private static final int IDLE_OPERATIONS = 256;

  /** After so many, a program that leaves work undone is stuck. */
  private static final int STUCK_OPERATIONS = 10_000;

  private static final Cleaner CLEANER = Cleaner.create();

  private static final AtomicBoolean EVER_BOOTED = new AtomicBoolean();

  private enum Operation {
    READ_HOST_COUNTER(11),
    CAN_SEND(8),
    SEND(13),
    CAN_RECEIVE(4),
    RECEIVE(9),
    CAN_DELIVER(4),
    DELIVER(7);

    final int instructions;

    Operation(int instructions) {
      this.instructions = instructions;
    }
  }

  // No field refers to the LANai, so the loop's thread does not keep its network alive.
  private final Coroutine<Operation> loop = new Coroutine<>();
  private Operation running = Operation.READ_HOST_COUNTER;
  private boolean begun;
  private int knownUnsent;
  private boolean arrived;
  private int fruitless;

  /** Makes the program of one LANai. */
  protected LoopProgram() {}

  /** The program. It never returns. */
  protected abstract void run();

  /** Learns how many packets the host has put in the send queue so far: 11 instructions. */
  protected final void readHostCounter() {
    loop.ask(Operation.READ_HOST_COUNTER);
  }

  /** Returns whether a known packet is unsent and the send engine is idle: 8 instructions. */
  protected final boolean canSend() {
    return loop.ask(Operation.CAN_SEND);
  }

  /** Starts the send engine on the oldest unsent packet: 13 instructions. */
  protected final void send() {
    require(loop.ask(Operation.SEND), "send()", "canSend()");
  }

  /** Returns whether the receive engine has taken a whole packet from the link: 4 instructions. */
  protected final boolean canReceive() {
    return loop.ask(Operation.CAN_RECEIVE);
  }

  /** Adds that packet to the receive queue; the engine restarts given room: 9 instructions. */
  protected final void receive() {
    require(loop.ask(Operation.RECEIVE), "receive()", "canReceive()");
  }

  /** Returns whether the receive queue has a packet and the host engine is idle: 4 instructions. */
  protected final boolean canDeliver() {
    return loop.ask(Operation.CAN_DELIVER);
  }

  /** Starts the host engine on the oldest packet of the receive queue: 7 instructions. */
  protected final void deliver() {
    require(loop.ask(Operation.DELIVER), "deliver()", "canDeliver()");
  }

  static boolean hasEverBooted() {
    return EVER_BOOTED.get();
  }

  private static void require(boolean done, String action, String test) {
    CheckFailure.require(done, "Your program called %s when %s was not true.", action, test);
  }

  private void runForEver() {
    run();
    throw new CheckFailure("run() returned, but a control program must loop for ever.");
  }

  @Override
  public final Queues queues(Machine machine) {
    return Queues.of(machine, Queues.Payload.WRITTEN_BY_HOST);
  }

  @Override
  public final void boot(Lanai lanai) {
    EVER_BOOTED.set(true);
    loop.prepare(this::runForEver);
    CLEANER.register(lanai, loop::abandon);
  }

  @Override
  public final void step(Lanai lanai) {
    serveEngines(lanai);
    if (fruitless >= IDLE_OPERATIONS) {
      List<String> work = work(lanai);
      if (work.isEmpty()) {
        return;
      }
      if (fruitless >= STUCK_OPERATIONS) {
        throw new CheckFailure(
            "The LANai of rank %d has moved no packet in %d operations, although %s. Every path"
                + " through your loop must come round to that.",
            lanai.rank(), fruitless, String.join(" and ", work));
      }
    }
    running = loop.resume(begun && perform(lanai));
    begun = true;
    lanai.execute(running.instructions);
    // The alarm brings the next step as soon as those instructions are over.
    lanai.setAlarm(lanai.nanoTime() + 1);
  }

  private void serveEngines(Lanai lanai) {
    if (lanai.sendDma().acknowledge()) {
      lanai.sendQueue().remove();
    }
    if (lanai.hostDma().acknowledge()) {
      lanai.receiveQueue().remove();
    }
    arrived |= lanai.receiveDma().acknowledge() && lanai.receiveDma().intact();
    listen(lanai);
  }

  private void listen(Lanai lanai) {
    if (!arrived && lanai.receiveDma().idle() && !lanai.receiveQueue().isFull()) {
      lanai.receiveDma().start(lanai.receiveQueue().free());
    }
  }

  /** Returns the answer of a test, or whether an action was possible. */
  private boolean perform(Lanai lanai) {
    fruitless++;
    boolean possible =
        switch (running) {
          case READ_HOST_COUNTER -> true;
          case CAN_SEND, SEND -> knownUnsent > 0 && lanai.sendDma().idle();
          case CAN_RECEIVE, RECEIVE -> arrived;
          case CAN_DELIVER, DELIVER -> deliverable(lanai);
        };
    if (possible) {
      act(lanai);
    }
    return possible;
  }

  private void act(Lanai lanai) {
    switch (running) {
      case CAN_SEND, CAN_RECEIVE, CAN_DELIVER -> {}
      case READ_HOST_COUNTER ->
          knownUnsent = lanai.sendQueue().size() - (lanai.sendDma().idle() ? 0 : 1);
      case SEND -> {
        lanai.sendDma().startFrame(lanai.sendQueue().first());
        knownUnsent--;
        fruitless = 0;
      }
      case RECEIVE -> {
        lanai.receiveQueue().add();
        arrived = false;
        listen(lanai);
        fruitless = 0;
      }
      case DELIVER -> {
        lanai.hostDma().toHost(lanai.receiveQueue().first());
        fruitless = 0;
      }
    }
  }

  private static boolean deliverable(Lanai lanai) {
    return lanai.hostDma().idle() && !lanai.receiveQueue().isEmpty();
  }

  private List<String> work(Lanai lanai) {
    List<String> work = new ArrayList<>();
    if (lanai.sendDma().idle() && !lanai.sendQueue().isEmpty()) {
      work.add("a packet waits for " + (knownUnsent > 0 ? "send()" : "readHostCounter()"));
    }
    if (arrived) {
      work.add("a packet waits for receive()");
    }
    if (deliverable(lanai)) {
      work.add("a packet waits for deliver()");
    }
    return work;
  }
}
