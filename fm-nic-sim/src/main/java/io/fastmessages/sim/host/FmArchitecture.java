package io.fastmessages.sim.host;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.Queues;
import io.fastmessages.sim.programs.Programs;
import java.util.List;

/** FM's own: one process owns the LANai, which runs {@code lanai.program}. */
final class FmArchitecture implements Architecture {
  private final ControlProgram first;
  private final Queues queues;

  FmArchitecture(Machine machine) {
    if (machine.integer(Cluster.RANKS_KEY) > 1) {
      throw machine.refuse(
          Cluster.RANKS_KEY, "FM gives a LANai to one process; choose another " + KEY);
    }
    first = Programs.create(machine);
    queues = first.queues(machine);
  }

  @Override
  public Queues queues() {
    return queues;
  }

  @Override
  public int packetBytes() {
    return queues.packetBytes();
  }

  @Override
  public List<FmCarrier> build(Node node) {
    return List.of(
        new FmCarrier(node, queues, node.id() == 0 ? first : Programs.create(node.machine())));
  }
}
