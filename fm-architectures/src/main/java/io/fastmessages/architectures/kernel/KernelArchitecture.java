package io.fastmessages.architectures.kernel;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.host.Architecture;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.lanai.Queues;
import io.fastmessages.sim.programs.Programs;
import java.util.ArrayList;
import java.util.List;

/**
 * A kernel on each node, over a card that moves every packet by DMA and repairs losses. That is the
 * GM-style control program's job, so the card runs it, at the lower cost of a single client.
 */
public final class KernelArchitecture implements Architecture {
  private static final List<String> CARD_STEPS =
      List.of("fetch", "send", "receive", "deliver", "ack", "complete");

  /** What a segment adds to FM's payload. */
  private static final int HEADERS_BYTES = Segment.HEADER_BYTES + Frame.HEADER_BYTES;

  private final Machine card;
  private final int packetBytes;
  private final List<Driver> drivers = new ArrayList<>();

  /** Prepares the kernels of one cluster. */
  public KernelArchitecture(Machine machine) {
    Machine tuned = machine.with("lanai.program", "gm");
    for (String step : CARD_STEPS) {
      tuned = tuned.with("gm." + step + "_instructions", machine.value("kernel.card_instructions"));
    }
    card = tuned;
    packetBytes = Architecture.packetBytesBeside(machine, HEADERS_BYTES);
  }

  @Override
  public Queues queues() {
    return Architecture.reliableQueues(card, HEADERS_BYTES);
  }

  @Override
  public int packetBytes() {
    return packetBytes;
  }

  @Override
  public List<? extends Carrier> build(Node node) {
    var driver = new Driver(node, packetBytes, drivers);
    drivers.add(driver);
    node.boot(Programs.create(card), driver);
    return driver.stacks();
  }
}
