package io.fastmessages.sim.host;

import io.fastmessages.Endpoint;
import io.fastmessages.WaitInterruptedException;
import io.fastmessages.job.Rank;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Processor;
import io.fastmessages.sim.engine.Scheduler;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.recorder.HostProbe;
import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One rank's processor as a host library uses it. A native call runs inside {@link #call} or {@link
 * #run}; hardware events use {@link #wake}, {@link #interrupt}, {@link #land} and {@link #lose}.
 */
public final class HostProcess {
  private static final Activity TRAP = Activities.hostWork("trap into the kernel");
  private static final Activity INTERRUPT = Activities.hostWork("interrupt");

  final Protocol protocol;
  final Scheduler scheduler;

  private final Node node;
  private final Processor processor;
  private final double copyBytePs;
  private final long trapPs;
  private final long interruptPs;

  HostProcess(Cluster cluster, Node node) {
    Machine machine = cluster.board.machine();
    this.node = node;
    scheduler = cluster.scheduler;
    processor = scheduler.addProcessor(Picos.ofNanos(machine.number("host.poll_ns")));
    copyBytePs = Picos.period(machine.number("host.copy_mbps"));
    trapPs = Picos.ofNanos(machine.number("kernel.trap_ns"));
    interruptPs = Picos.ofNanos(machine.number("kernel.interrupt_ns"));
    protocol = new Protocol(cluster, this, processor);
  }

  /**
   * Returns the carrier under an endpoint.
   *
   * @throws IllegalArgumentException if the endpoint is not on the interface of this name
   */
  public static <C extends Carrier> C carrierOf(Endpoint endpoint, Class<C> type, String name) {
    if (Rank.nicOf(endpoint).orElse(null) instanceof SimNic nic && type.isInstance(nic.carrier())) {
      return type.cast(nic.carrier());
    }
    throw new IllegalArgumentException(
        "this needs a simulated endpoint whose machine has %s = \"%s\" (--nic sim --interface %s)"
            .formatted(Architecture.KEY, name, name));
  }

  public int rank() {
    return processor.rank();
  }

  public Node node() {
    return node;
  }

  public Processor processor() {
    return processor;
  }

  /** Returns the length of FM's largest frame. */
  public int frameBytes() {
    return Frame.HEADER_BYTES + protocol.plan.packetBytes() + protocol.plan.trailerBytes();
  }

  public boolean hasLeft() {
    return protocol.member.hasLeft();
  }

  /**
   * Runs a call of the rank's program inside the simulation. Calls may nest.
   *
   * @throws IllegalStateException if the rank has left the job
   */
  public <T extends @Nullable Object> T call(Supplier<T> body) {
    if (scheduler.isLockedByCaller()) {
      return body.get();
    }
    processor.enter();
    try {
      protocol.checkOpen();
      return body.get();
    } finally {
      processor.exit();
    }
  }

  /** Is {@link #call} without a result. */
  public void run(Runnable body) {
    call(
        () -> {
          body.run();
          return true;
        });
  }

  public void spend(long timePs, Activity activity) {
    processor.spend(timePs, activity);
  }

  /** Spends a copy in host memory. */
  public void copy(long bytes) {
    processor.spend(Picos.times(bytes, copyBytePs), Activities.COPY);
  }

  /** Spends the way into the kernel and back. */
  public void trap() {
    processor.spend(trapPs, TRAP);
  }

  /** Must come before a look at, or a change to, anything that hardware or another rank sees. */
  public void catchUp() {
    processor.catchUp();
  }

  /** Writes so many bytes across the bus, and runs {@code arrived} once they are there. */
  public void write(int bytes, Runnable arrived) {
    processor.catchUp();
    long now = processor.clock();
    long written = node.bus().write(now, bytes);
    if (protocol.probe != null) {
      protocol.probe.wrote(now, node.bus().takenAt(), written);
    }
    processor.stallUntil(written);
    processor.progressed();
    processor.catchUp();
    arrived.run();
  }

  /**
   * Polls until {@code done}, which is asked again after each {@link #wake}, or until the timeout.
   *
   * @param reason what a deadlock report says that the rank waits for
   * @return whether it is done
   * @throws IllegalStateException if the rank is killed
   */
  public boolean await(BooleanSupplier done, long timeoutNs, Wait reason) {
    long deadline = processor.deadline(timeoutNs);
    processor.poll();
    while (true) {
      protocol.checkOpen();
      protocol.carrier.collect();
      if (done.getAsBoolean()) {
        processor.progressed();
        return true;
      }
      if (processor.clock() >= deadline) {
        processor.polledInVain();
        return false;
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new WaitInterruptedException(reason.describe());
      }
      processor.await(deadline, reason, true);
    }
  }

  /** Is {@link #await(BooleanSupplier, long, Wait)} for a timeout of any length or sign. */
  public boolean await(BooleanSupplier done, Duration timeout, Wait reason) {
    return await(done, TimeUnit.NANOSECONDS.convert(timeout), reason);
  }

  /** Returns the mark in a trace of the FM packet that is being sent. */
  public int mark() {
    return protocol.probe == null ? Message.NONE : protocol.probe.sending();
  }

  /** Has a waiting program look again. */
  public void wake() {
    processor.wake();
  }

  /**
   * Takes the processor from the program, after any earlier interrupt, for {@code
   * kernel.interrupt_ns} and some work on the packet with this mark. Then {@code done} gets the
   * packet's new mark.
   */
  public void interrupt(long workPs, Activity activity, int mark, IntConsumer done) {
    steal(workPs, activity, stolen(interruptPs, INTERRUPT, mark), done);
  }

  /** Is {@link #interrupt} for more work of a handler that has the processor already. */
  public void steal(long workPs, Activity activity, int mark, IntConsumer done) {
    int after = stolen(workPs, activity, mark);
    node.at(processor.stolenUntil(), () -> done.accept(after));
  }

  private int stolen(long timePs, Activity activity, int mark) {
    long from = processor.steal(timePs);
    HostProbe probe = protocol.probe;
    return probe == null ? mark : probe.stolen(mark, from, processor.stolenUntil(), activity);
  }

  /**
   * Gives FM a frame of the node's pool that has reached host memory, whatever the program does.
   */
  public void land(Buffer frame) {
    protocol.intake.land(frame);
  }

  /** Is {@link #land(Buffer)} for a frame in the carrier's own memory, at no cost. */
  public void land(MemorySegment memory, long offset, int bytes, int mark) {
    Buffer frame = protocol.pool.take(bytes);
    MemorySegment.copy(memory, offset, frame.memory, frame.offset, bytes);
    frame.mark = mark;
    land(frame);
  }

  /** Has this rank and another find each other lost, after the frames that have landed. */
  public void lose(int rank, String cause) {
    protocol.losses.breakOff(rank, cause);
  }
}
