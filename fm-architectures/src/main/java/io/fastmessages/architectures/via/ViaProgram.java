package io.fastmessages.architectures.via;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.GoBackN;
import io.fastmessages.sim.lanai.Lanai;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** VIA's control program; a reconstruction. Each trip round the loop does the most urgent thing. */
final class ViaProgram implements ControlProgram {
  private record Parts(Adapter nic, Receiver receiver, GoBackN link) {}

  /** The queue in SRAM that all doorbells feed. */
  final ArrayDeque<Consumer<Adapter>> doorbells = new ArrayDeque<>();

  private final Machine machine;
  private final Agent agent;
  private @Nullable Parts parts;

  ViaProgram(Machine machine, Agent agent) {
    this.machine = machine;
    this.agent = agent;
  }

  @Override
  public void boot(Lanai lanai) {
    var nic = new Adapter(lanai, machine, agent);
    parts = new Parts(nic, new Receiver(nic, lanai), new GoBackN(lanai, machine));
  }

  Adapter nic() {
    return Objects.requireNonNull(parts).nic;
  }

  @Override
  public void step(Lanai lanai) {
    Parts all = Objects.requireNonNull(parts);
    Adapter nic = all.nic;
    boolean worked = true;
    while (worked) {
      all.link.hold(lanai.sendQueue().size());
      worked =
          send(lanai, all.link, GoBackN.Ready.FRAME, nic.costs.send())
              || nic.transfers.finish()
              || receive(lanai, all.link, nic.costs.receive())
              || answerDoorbell(lanai, nic)
              || all.receiver.step()
              || nic.sender.step()
              || nic.transfers.start()
              || all.link.listen()
              || send(lanai, all.link, GoBackN.Ready.ACKNOWLEDGEMENT, nic.costs.ack())
              || keepHouse(lanai, all.link, nic.costs.ack());
    }
  }

  private static boolean send(Lanai lanai, GoBackN link, GoBackN.Ready what, int instructions) {
    if (link.ready() != what) {
      return false;
    }
    lanai.execute(instructions);
    link.send();
    return true;
  }

  private static boolean receive(Lanai lanai, GoBackN link, int instructions) {
    if (!link.receive()) {
      return false;
    }
    lanai.execute(instructions);
    return true;
  }

  private boolean answerDoorbell(Lanai lanai, Adapter nic) {
    if (doorbells.isEmpty()) {
      return false;
    }
    lanai.execute(nic.costs.doorbell());
    doorbells.remove().accept(nic);
    return true;
  }

  private static boolean keepHouse(Lanai lanai, GoBackN link, int instructions) {
    if (!link.release() && !link.expire()) {
      return false;
    }
    lanai.execute(instructions);
    return true;
  }
}
