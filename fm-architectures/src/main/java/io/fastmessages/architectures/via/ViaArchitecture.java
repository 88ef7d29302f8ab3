package io.fastmessages.architectures.via;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.host.Architecture;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.Cluster;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Queues;
import java.util.ArrayList;
import java.util.List;

/** VIA as the simulator builds it for {@code node.interface = "via"}. Programs use {@link Via}. */
public final class ViaArchitecture implements Architecture {
  private final Queues queues;
  private final int packetBytes;
  private final int cacheBytes;
  private final List<Agent> agents = new ArrayList<>();

  /** Lays out the SRAM. The simulator calls this. */
  public ViaArchitecture(Machine machine) {
    if (machine.integer(Cluster.RANKS_KEY) != 1) {
      throw machine.refuse(Cluster.RANKS_KEY, "the interface via takes one rank on a node");
    }
    packetBytes = Architecture.packetBytesBeside(machine, Packet.DATA);
    queues = Architecture.reliableQueues(machine, Packet.DATA);
    cacheBytes = machine.integer("via.translation_entries") * TranslationCache.ENTRY_BYTES;
  }

  @Override
  public Queues queues() {
    return queues;
  }

  @Override
  public int packetBytes() {
    return packetBytes;
  }

  @Override
  public int extraSramBytes() {
    return Transfers.sramBytes(queues) + cacheBytes;
  }

  @Override
  public List<? extends Carrier> build(Node node) {
    var agent = new Agent(node.processes().getFirst());
    agents.add(agent);
    node.boot(agent.driver.program, (peer, cause) -> lose(node, peer, cause));
    return List.of(new ViaCarrier(agent));
  }

  private void lose(Node node, int peer, String cause) {
    node.lose(peer, cause);
    agents.get(node.id()).lose(peer);
    agents.get(peer).lose(node.id());
  }
}
