package io.fastmessages.architectures.via;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.HostProcess;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * FM over VIA. The first frame to a peer makes a reliable-delivery connection, which carries frames
 * that way only, so that two ranks which begin at once need no tie-break.
 *
 * <p>A real library would keep a whole window of buffers posted for each peer and read frames in
 * place. To spare the simulator's memory, a few stand for them: each is posted again as its frame
 * lands, and the host pays for the posting, but for no copy, when FM takes the frame.
 */
final class ViaCarrier implements Carrier {
  private static final int DISCRIMINATOR = -1;

  /** A doorbell is on the bus before the next packet's DMA, so these never run out. */
  private static final int RECEIVES = 3;

  private static final ViAttributes ATTRIBUTES = ViAttributes.of(Reliability.RELIABLE_DELIVERY);

  private record Held(Descriptor descriptor, int mark) {}

  /** A connection to a peer, and the sends that wait for it. */
  private record Outlet(Vi vi, ArrayDeque<Held> held) {}

  final Via via;
  private final Agent agent;
  private final Driver driver;
  private final HostProcess process;
  private final ProtectionTag tag;
  private final CompletionQueue arrivals;
  private final Map<Integer, Outlet> outlets = new HashMap<>();
  private final ArrayDeque<Region> freeBuffers = new ArrayDeque<>();

  /** Behind every receive buffer. The NIC places one packet at a time, and each lands at once. */
  private final MemorySegment landing;

  private int unmadeBuffers;

  ViaCarrier(Agent agent) {
    this.agent = agent;
    driver = agent.driver;
    process = driver.process;
    via = new Via(agent);
    tag = new ProtectionTag(agent);
    arrivals = new CompletionQueue(agent, Integer.MAX_VALUE);
    unmadeBuffers = process.node().machine().integer("queues.send_slots");
    landing = newMemory();
    agent.ownRequests = this::accept;
  }

  private MemorySegment newMemory() {
    return MemorySegment.ofArray(new byte[process.frameBytes()]);
  }

  private Region register(MemorySegment memory) {
    return agent.register(tag, memory, Set.of());
  }

  @Override
  public boolean hasSendSlot(int toRank) {
    return unmadeBuffers > 0 || !freeBuffers.isEmpty();
  }

  @Override
  public void send(int toRank, Buffer frame) {
    if (freeBuffers.isEmpty()) {
      unmadeBuffers--;
      freeBuffers.push(register(newMemory()));
    }
    Region buffer = freeBuffers.pop();
    MemorySegment.copy(frame.memory, frame.offset, buffer.memory(), 0, frame.length());
    var descriptor = Descriptor.of(buffer.slice(0, frame.length()));
    process.copy(frame.length());
    process.node().pool().give(frame);
    driver.spendPost();
    Outlet outlet = outlets.get(toRank);
    if (outlet == null) {
      outlet = connect(toRank);
    }
    outlet.vi.sends.add(descriptor);
    if (outlet.vi.state == Vi.State.CONNECT_PENDING) {
      outlet.held.add(new Held(descriptor, process.mark()));
    } else {
      driver.ringTraced(outlet.vi.context, descriptor);
    }
  }

  private Outlet connect(int peer) {
    var vi = new Vi(tag, ATTRIBUTES, null, null);
    var outlet = new Outlet(vi, new ArrayDeque<>(0));
    outlets.put(peer, outlet);
    vi.state = Vi.State.CONNECT_PENDING;
    vi.onState = _ -> release(outlet);
    vi.sends.onCompletion = _ -> sent(peer, vi.sends.remove());
    process.trap();
    driver.ring(nic -> nic.connections.request(vi.context, peer, DISCRIMINATOR));
    return outlet;
  }

  /** Posts what waited for the connection. If there is none, the NIC flushes it. */
  private void release(Outlet outlet) {
    for (Held send : outlet.held) {
      driver.ringBehind(nic -> nic.sendPosted(outlet.vi.context, send.descriptor, send.mark));
    }
    outlet.held.clear();
  }

  private void sent(int peer, Descriptor descriptor) {
    boolean hadNone = !hasSendSlot(peer);
    freeBuffers.push(descriptor.segments.getFirst().region());
    if (descriptor.status() != Status.DONE) {
      process.lose(peer, "the VIA connection to rank " + peer + " is broken");
    }
    if (hadNone) {
      process.wake();
    }
  }

  private void accept(ConnectionRequest request) {
    var vi = new Vi(tag, ATTRIBUTES, null, arrivals);
    vi.onState = _ -> {};
    vi.receives.onCompletion = mark -> landed(vi, mark);
    for (int count = 0; count < RECEIVES; count++) {
      postReceive(vi, Descriptor.of(register(landing).all()));
    }
    driver.ringBehind(
        nic -> nic.connections.accept(vi.context, request.peer(), request.connection));
  }

  private void postReceive(Vi vi, Descriptor descriptor) {
    vi.receives.add(descriptor);
    driver.ringBehind(vi.receives.doorbell(descriptor));
  }

  private void landed(Vi vi, int mark) {
    Descriptor descriptor = vi.receives.remove();
    if (descriptor.status() == Status.DONE) {
      int bytes = descriptor.length();
      postReceive(vi, descriptor);
      process.land(landing, 0, bytes, mark);
    }
  }

  @Override
  public void received(Buffer frame) {
    driver.spendPost();
  }

  @Override
  public void close() {
    agent.close();
  }
}
