package io.fastmessages.sim.programs;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.GoBackN;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.lanai.Queues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A control program in the manner of Myricom's GM; a reconstruction. It makes the opposite choices
 * to FM's: every payload moves by DMA, so the host does next to nothing, and the LANai does not
 * trust the wire. Each trip round the loop handles one event, the most urgent.
 */
final class GmProgram implements ControlProgram {
  private final Machine machine;
  private final int fetchInstructions;
  private final int sendInstructions;
  private final int receiveInstructions;
  private final int deliverInstructions;
  private final int ackInstructions;
  private final int completeInstructions;
  private final HostTransfers transfers = new HostTransfers();
  private @Nullable GoBackN reliability;

  GmProgram(Machine machine) {
    this.machine = machine;
    fetchInstructions = machine.integer("gm.fetch_instructions");
    sendInstructions = machine.integer("gm.send_instructions");
    receiveInstructions = machine.integer("gm.receive_instructions");
    deliverInstructions = machine.integer("gm.deliver_instructions");
    ackInstructions = machine.integer("gm.ack_instructions");
    completeInstructions = machine.integer("gm.complete_instructions");
  }

  @Override
  public Queues queues(Machine machine) {
    return Queues.of(machine, Queues.Payload.FETCHED_BY_DMA).withTrailer(GoBackN.TRAILER_BYTES);
  }

  @Override
  public void boot(Lanai lanai) {
    reliability = new GoBackN(lanai, machine);
  }

  @Override
  public void step(Lanai lanai) {
    GoBackN link = Objects.requireNonNull(reliability);
    transfers.finish(lanai);
    link.hold(transfers.fetched());
    link.listen();
    if (send(lanai, link)
        || receive(lanai, link)
        || transfers.start(lanai, fetchInstructions, deliverInstructions)) {
      return;
    }
    if (link.release()) {
      transfers.frameRemoved();
      lanai.execute(completeInstructions);
    } else if (link.expire()) {
      lanai.execute(ackInstructions);
    }
  }

  private boolean send(Lanai lanai, GoBackN link) {
    GoBackN.Ready ready = link.ready();
    if (ready == GoBackN.Ready.NOTHING) {
      return false;
    }
    lanai.execute(ready == GoBackN.Ready.FRAME ? sendInstructions : ackInstructions);
    link.send();
    return true;
  }

  private boolean receive(Lanai lanai, GoBackN link) {
    boolean arrived = link.receive();
    if (arrived) {
      lanai.execute(receiveInstructions);
    }
    return arrived;
  }
}
