package io.fastmessages.architectures.bcl;

import io.fastmessages.Endpoint;
import io.fastmessages.architectures.bcl.Envelope.Kind;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A rank's port in a reconstruction of BCL-3. A send to another node traps into the kernel, which
 * checks it; a receive only polls memory. Messages from one rank to one channel arrive once and in
 * order, or their {@link Transfer} fails.
 *
 * <ul>
 *   <li>The <em>system</em> channel takes short messages into a pool that all senders share.
 *   <li>A <em>normal</em> channel takes one message into the buffer that was posted to it.
 *   <li>An <em>open</em> channel lets others read and write the buffer that is bound to it.
 * </ul>
 *
 * <p>Starting a transfer waits only while {@code bcl.send_requests} others are unfinished. The port
 * belongs to the thread that uses the endpoint, and its waits run no FM handler.
 */
public final class Bcl {
  /** The number of normal channels of a port, and of open ones. Each kind counts from 0. */
  public static final int CHANNELS = 1024;

  private static final int DOORBELL_BYTES = 4;

  private static final Activity TAKE = Activities.hostWork("library takes the event");
  private static final Wait MESSAGE = () -> "a BCL message";

  private final HostProcess process;
  private final Port port;
  private final Kernel kernel;
  private final Neighbours neighbours;
  private final Requests requests;
  private final long sramBytes;

  private final long receivePs;

  private final Map<Integer, byte[]> lastPosted = new HashMap<>();
  private final BitSet posted = new BitSet();

  Bcl(Port port, Kernel kernel, Neighbours neighbours, long sramBytes) {
    this.port = port;
    this.kernel = kernel;
    this.neighbours = neighbours;
    this.sramBytes = sramBytes;
    process = port.process;
    Machine machine = process.node().machine();

    receivePs = Picos.ofNanos(machine.number("host.receive_ns"));
    requests = new Requests(port, kernel, neighbours);
  }

  /**
   * Returns the port beside an endpoint. FM's messages and BCL's can be mixed.
   *
   * @throws IllegalArgumentException unless the job is simulated with {@code --interface bcl}
   */
  public static Bcl of(Endpoint endpoint) {
    return HostProcess.carrierOf(endpoint, BclCarrier.class, "bcl").bcl;
  }

  /** Returns the most bytes in a message of the system channel. */
  public int maxSystemBytes() {
    return port.bufferBytes;
  }

  /** Returns whether a rank is on this node, and so is reached through shared memory. */
  public boolean sharesNodeWith(int rank) {
    return neighbours.include(Nic.checkRank(rank, process.node().ranks()));
  }

  /** Sends a copy of a short message to a rank's system channel. The array is free at once. */
  public Transfer sendSystem(int to, byte[] data, int offset, int length) {
    return requests.start(Kind.SYSTEM, to, 0, 0, data, offset, length);
  }

  /**
   * Sends to a rank's normal channel, as soon as a buffer is posted there. Leave the range alone
   * until the transfer has ended.
   */
  public Transfer send(int to, int channel, byte[] data, int offset, int length) {
    return requests.start(Kind.NORMAL, to, channel, 0, data, offset, length);
  }

  /**
   * Writes a range to position {@code at} of a rank's open channel, which is not told. Leave the
   * range alone until the transfer has ended.
   */
  public Transfer write(int to, int channel, int at, byte[] data, int offset, int length) {
    return requests.start(Kind.WRITE, to, channel, at, data, offset, length);
  }

  /** Reads from position {@code at} of a rank's open channel. The range is valid at the end. */
  public Transfer read(int from, int channel, int at, byte[] into, int offset, int length) {
    return requests.start(Kind.READ, from, channel, at, into, offset, length);
  }

  /**
   * Waits for the end of every transfer that this port has started.
   *
   * @throws BclException for the oldest failure that has not been thrown yet
   */
  public void flush() {
    requests.flush();
  }

  /**
   * Offers a buffer for the next message to a normal channel, from any rank. It traps, to pin the
   * buffer, unless that is the channel's last one again.
   *
   * @throws IllegalStateException if the message for the last post has not been received
   */
  @SuppressWarnings("ReferenceEquality") // The same memory, not the same bytes.
  public void post(int channel, byte[] buffer) {
    checkChannel(channel);
    MemorySegment memory = MemorySegment.ofArray(buffer);
    process.run(
        () -> {
          if (posted.get(channel)) {
            throw new IllegalStateException(
                "normal channel " + channel + " has a buffer: receive its message first");
          }
          Runnable offer = () -> port.normal(channel).give(memory);
          if (lastPosted.get(channel) == buffer) {
            process.write(DOORBELL_BYTES, offer);
          } else {
            register(buffer, offer);
            lastPosted.put(channel, buffer);
          }
          posted.set(channel);
        });
  }

  /**
   * Lets every rank read and write a buffer through an open channel.
   *
   * @throws IllegalStateException if the channel has one
   */
  public void bind(int channel, byte[] buffer) {
    checkChannel(channel);
    var binding = new Port.Binding(MemorySegment.ofArray(buffer));
    process.run(
        () -> {
          if (port.open.containsKey(channel)) {
            throw new IllegalStateException(
                "open channel " + channel + " has a buffer: unbind it first");
          }
          register(buffer, () -> port.open.put(channel, binding));
        });
  }

  private void register(byte[] buffer, Runnable known) {
    kernel.enter();
    kernel.pin(buffer, 0, buffer.length);
    kernel.describe(buffer.length, known);
    process.catchUp();
  }

  /**
   * Takes an open channel's buffer back, once the transfers that have begun in it are through.
   *
   * @throws IllegalStateException if it has none
   */
  public void unbind(int channel) {
    checkChannel(channel);
    process.run(
        () -> {
          Port.Binding binding = port.open.get(channel);
          if (binding == null) {
            throw new IllegalStateException("open channel " + channel + " has no buffer");
          }
          kernel.enter();
          process.write(DOORBELL_BYTES, () -> port.open.remove(channel));
          process.await(
              () -> binding.users == 0, Nic.FOREVER, () -> "the users of open channel " + channel);
        });
  }

  /**
   * Waits for the next message on the system channel or any normal one.
   *
   * @throws BclException once for each node that is lost, after what had come from it
   */
  public Arrival receive() {
    return receive(Duration.ofNanos(Nic.FOREVER)).orElseThrow();
  }

  /** As {@link #receive()}, for up to so much virtual time. */
  public Optional<Arrival> receive(Duration timeout) {
    return process.call(
        () ->
            process.await(() -> !port.events.isEmpty(), timeout, MESSAGE)
                ? Optional.of(take(port.events.remove()))
                : Optional.empty());
  }

  /** As {@link #receive()}, with one look. */
  public Optional<Arrival> poll() {
    return receive(Duration.ZERO);
  }

  private Arrival take(Port.Event event) {
    process.spend(receivePs, TAKE);
    process.processor().progressed();
    return switch (event) {
      case Port.Lost(int node) ->
          throw new BclException("receive from node " + node, BclException.Reason.PEER_LOST);
      case Port.Landed(Envelope message, MemorySegment _) when message.kind() == Kind.NORMAL -> {
        posted.clear(message.channel());
        yield new Arrival.OnNormal(message.source(), message.channel(), message.length());
      }
      case Port.Landed(Envelope message, MemorySegment buffer) -> {
        byte[] data = buffer.asSlice(0, message.length()).toArray(ValueLayout.JAVA_BYTE);
        process.copy(data.length);
        process.write(DOORBELL_BYTES, () -> port.supply(message).give(buffer));
        yield new Arrival.OnSystem(message.source(), data);
      }
    };
  }

  /** Returns what this port has used so far. */
  public Usage usage() {
    return process.call(
        () ->
            new Usage(
                kernel.traps,
                kernel.pagesPinned,
                port.refusals,
                port.poolBytes(),
                port.mostBuffersInUse,
                sramBytes));
  }

  static void checkChannel(int channel) {
    if (channel < 0 || channel >= CHANNELS) {
      throw new IllegalArgumentException(
          "there is no channel " + channel + ": they run from 0 to " + (CHANNELS - 1));
    }
  }
}
