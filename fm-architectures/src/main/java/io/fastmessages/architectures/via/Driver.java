package io.fastmessages.architectures.via;

import io.fastmessages.WaitInterruptedException;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How the host's processor reaches the NIC, and what that costs it. */
final class Driver {
  private static final int DOORBELL_BYTES = 8;
  private static final Activity POST = Activities.hostWork("VIA posts a descriptor");
  private static final Activity TAKE = Activities.hostWork("VIA takes a descriptor");
  private static final Activity PIN = Activities.hostWork("kernel pins pages");

  final HostProcess process;
  final ViaProgram program;
  private final Node node;
  private final long postPs;
  private final long takePs;
  private final long pinPs;

  Driver(HostProcess process, ViaProgram program) {
    this.process = process;
    this.program = program;
    node = process.node();
    postPs = Picos.ofNanos(node.machine().number("host.send_ns"));
    takePs = Picos.ofNanos(node.machine().number("host.receive_ns"));
    pinPs = Picos.ofNanos(node.machine().number("via.pin_ns"));
  }

  /** Runs a call of the program's in the kernel. */
  <T> T kernelCall(Supplier<T> body) {
    return process.call(
        () -> {
          process.trap();
          process.catchUp();
          process.processor().progressed();
          return body.get();
        });
  }

  void trap(Runnable body) {
    kernelCall(
        () -> {
          body.run();
          return true;
        });
  }

  void spendPost() {
    process.spend(postPs, POST);
  }

  void spendTake() {
    process.spend(takePs, TAKE);
  }

  void spendPinning(Region region) {
    process.spend(pinPs * region.pages(), PIN);
  }

  /** Writes a doorbell in a call of the program's, which stalls meanwhile. */
  void ring(Consumer<Adapter> command) {
    process.write(DOORBELL_BYTES, () -> rung(command));
  }

  /** Writes a doorbell whatever the program is doing. */
  void ringBehind(Consumer<Adapter> command) {
    node.at(node.bus().write(node.events().now(), DOORBELL_BYTES), () -> rung(command));
  }

  private void rung(Consumer<Adapter> command) {
    program.doorbells.add(command);
    node.lanai().notice();
  }

  /** Rings a send's doorbell for the FM packet that is being sent. */
  void ringTraced(Context vi, Descriptor descriptor) {
    process.write(
        DOORBELL_BYTES,
        () -> {
          int mark = process.mark();
          rung(nic -> nic.sendPosted(vi, descriptor, mark));
        });
  }

  boolean await(BooleanSupplier done, Duration timeout, Wait reason) {
    return process.await(done, timeout, reason);
  }

  /** Waits for the NIC, which always answers soon. An interrupt is kept for the next wait. */
  void awaitNic(BooleanSupplier done) {
    boolean interrupted = false;
    try {
      while (!done.getAsBoolean()) {
        try {
          process.await(done, Nic.FOREVER, () -> "its VIA NIC");
        } catch (WaitInterruptedException e) {
          interrupted |= Thread.interrupted();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
