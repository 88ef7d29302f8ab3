package io.fastmessages.architectures.unet;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.HostProcess;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries FM's frames as messages of the reliable protocol, on an endpoint of its own. */
final class UNetCarrier implements Carrier, Sequencer.Client {
  final UNet unet;

  private final HostProcess process;
  private final EndpointQueues queues;
  private final Sequencer sequencer;
  private final Map<Integer, Channel> channels = new HashMap<>();

  UNetCarrier(HostProcess process, Kernel kernel, int maxMessageBytes) {
    this.process = process;
    unet = new UNet(process, kernel, maxMessageBytes);
    queues = kernel.open(process, Kernel.FM_PORT, Sequencer.segmentBytes(maxMessageBytes));
    sequencer = new Sequencer(queues, maxMessageBytes, this);
  }

  /** Returns the channel to a rank, if either of the two has had it made. */
  private @Nullable Channel known(int rank) {
    for (int next = channels.size(); next < queues.channels.size(); next++) {
      Channel channel = queues.channels.get(next);
      channels.put(channel.rank(), channel);
    }
    return channels.get(rank);
  }

  @Override
  public boolean hasSendSlot(int toRank) {
    return sequencer.hasRoom(known(toRank));
  }

  @Override
  public void send(int toRank, Buffer frame) {
    Channel channel = known(toRank);
    sequencer.send(
        channel == null ? unet.kernel.joinForFm(queues, toRank) : channel,
        frame.memory.asSlice(frame.offset, frame.length()));
    process.node().pool().give(frame);
  }

  @Override
  public void collect() {
    sequencer.settle();
  }

  @Override
  public void received(Buffer frame) {
    sequencer.received(frame.length());
  }

  @Override
  public void close() {
    unet.exit();
  }

  @Override
  public boolean wants(MemorySegment payload) {
    return true;
  }

  @Override
  public void deliver(Channel channel, MemorySegment payload, int mark) {
    process.land(payload, 0, (int) payload.byteSize(), mark);
  }

  @Override
  public void lost(Channel channel, String cause) {
    process.lose(channel.rank(), cause);
  }
}
