package io.fastmessages.architectures.bcl;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.host.Architecture;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.GoBackN;
import io.fastmessages.sim.lanai.Queues;
import java.util.ArrayList;
import java.util.List;

/** Builds the nodes of a cluster with {@code node.interface = "bcl"}. Programs use {@link Bcl}. */
@SuppressWarnings("exports") // Only the simulator calls it.
public final class BclArchitecture implements Architecture {
  private final Machine machine;
  private final List<Port> ports = new ArrayList<>();
  private final List<BclProgram> programs = new ArrayList<>();

  /** Begins a cluster of this machine. */
  public BclArchitecture(Machine machine) {
    this.machine = machine;
  }

  @Override
  public Queues queues() {
    // A whole frame of FM, with its own header, is the data of one packet.
    return Architecture.reliableQueues(machine, Header.BYTES);
  }

  @Override
  public int packetBytes() {
    return Architecture.packetBytesBeside(machine, Header.BYTES);
  }

  /** Returns room for an event, and for two rings of requests for each rank: its own and FM's. */
  @Override
  public int extraSramBytes() {
    int requests = 2 * machine.integer("node.ranks") * machine.integer("bcl.send_requests");
    return BclProgram.EVENT_BYTES + requests * Kernel.REQUEST_BYTES;
  }

  @Override
  public List<? extends Carrier> build(Node node) {
    for (HostProcess process : node.processes()) {
      ports.add(new Port(process, machine.integer("bcl.system_buffers"), packetBytes()));
    }
    var program = new BclProgram(node, ports::get, queues().slotBytes() - overheadBytes());
    programs.add(program);
    long sramBytes = node.boot(program, (peer, cause) -> lose(node, peer, cause)).sram().byteSize();
    return node.processes().stream()
        .map(process -> new BclCarrier(process, ports::get, program, sramBytes))
        .toList();
  }

  private static int overheadBytes() {
    return Header.BYTES + GoBackN.TRAILER_BYTES;
  }

  private void lose(Node node, int peerNode, String cause) {
    node.lose(peerNode, cause);
    programs.get(node.id()).lose(peerNode);
    programs.get(peerNode).lose(node.id());
  }
}
