package io.fastmessages.architectures.unet;

import io.fastmessages.PeerLostException;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * A process's own piece of the NIC: a pinned segment, and send, receive and free queues. Sending
 * and receiving never enter the kernel. Messages of a channel arrive in order or not at all: one
 * that finds no room is {@linkplain #drops counted}, and its sender is not told.
 */
public final class UNetEndpoint implements AutoCloseable {
  private static final Activity DESCRIBE = Activities.hostWork("U-Net fills a send descriptor");
  private static final Activity READ = Activities.hostWork("U-Net reads a receive descriptor");

  final EndpointQueues queues;

  private final UNet unet;
  private final HostProcess process;
  private final long descriptorPs;

  UNetEndpoint(UNet unet, EndpointQueues queues) {
    this.unet = unet;
    this.queues = queues;
    process = unet.process;
    descriptorPs = Picos.ofNanos(process.node().machine().number("unet.descriptor_ns"));
  }

  /** Returns the only memory that the NIC reads or writes for this endpoint. */
  public MemorySegment segment() {
    return queues.segment;
  }

  /**
   * Asks the kernel for a channel to a rank's port, without waiting. It opens when that endpoint
   * has asked for this one: see {@link Channel#awaitOpen}.
   */
  public Channel request(int rank, int port) {
    checkOpen();
    Nic.checkRank(rank, process.node().ranks());
    if (port < 0) {
      throw new IllegalArgumentException("a port is a number from 0, not " + port);
    }
    return unet.inKernel(() -> unet.kernel.request(queues, rank, port));
  }

  /**
   * Returns the channel to a rank's port, waiting until that endpoint has asked for this one.
   *
   * @throws PeerLostException if the rank leaves the job first
   */
  public Channel connect(int rank, int port) {
    Channel channel = request(rank, port);
    channel.awaitOpen();
    return channel;
  }

  /** Sends up to {@link UNet#INLINE_BYTES} inside the descriptor. */
  public void send(Channel channel, byte[] message) {
    channel.checkBelongsTo(queues);
    checkLength(message.length, UNet.INLINE_BYTES, "a descriptor");
    push(channel.tag(), MemorySegment.ofArray(message), 0, message.length);
  }

  /**
   * Sends a range of the segment, waiting only for room in the send queue.
   *
   * @return a ticket for {@link #awaitSent}, before which the range must not change
   */
  public long send(Channel channel, int offset, int length) {
    channel.checkBelongsTo(queues);
    checkLength(length, unet.maxMessageBytes(), "a U-Net message");
    checkRange(offset, length);
    return post(channel.tag(), offset, length);
  }

  /**
   * Writes a send descriptor unchecked, as a process without this library could. The NIC refuses it
   * unless the tag and the range are this endpoint's.
   */
  public long post(int tag, int offset, int length) {
    if (Descriptor.holds(length)) {
      // The processor itself reads a small message, and would fault.
      checkRange(offset, length);
    }
    return push(tag, queues.segment, offset, length);
  }

  private long push(int tag, MemorySegment memory, int offset, int length) {
    checkOpen();
    return process.call(
        () -> {
          process.spend(descriptorPs, DESCRIBE);
          await(queues::hasSendEntry, () -> "room in its U-Net send queue");
          int bytes = queues.writeSend(tag, memory, offset, length);
          process.write(bytes, () -> queues.postSend(Message.NONE));
          return queues.sendsWritten;
        });
  }

  /** Waits until the NIC is done with the send that gave this ticket, and with all before it. */
  public void awaitSent(long ticket) {
    if (ticket > queues.sendsWritten) {
      throw new IllegalArgumentException("no send of this endpoint has the ticket " + ticket);
    }
    await(() -> queues.sendsDone >= ticket, () -> "its NIC to send a U-Net message");
  }

  /** Puts the {@link UNet#maxMessageBytes} of the segment from this offset in the free queue. */
  public void free(int offset) {
    checkRange(offset, unet.maxMessageBytes());
    postFree(offset);
  }

  /** Writes to the free queue unchecked. The NIC refuses a buffer that is outside the segment. */
  public void postFree(int offset) {
    checkOpen();
    process.run(
        () -> {
          process.catchUp();
          if (queues.buffersWritten - queues.buffersTaken == EndpointQueues.FREE_ENTRIES) {
            throw new IllegalStateException(
                "the free queue is full: it holds " + EndpointQueues.FREE_ENTRIES + " buffers");
          }
          queues.writeFree(offset);
          process.write(Integer.BYTES, () -> queues.buffersPosted++);
        });
  }

  /** Takes the oldest message, waiting for one up to so much virtual time. Zero looks once. */
  public Optional<Arrival> receive(Duration timeout) {
    checkOpen();

    return process.call(
        () -> {
          if (!process.await(queues::hasArrival, timeout, () -> "a U-Net message")) {
            return Optional.empty();
          }
          process.spend(descriptorPs, READ);
          return Optional.of(queues.takeArrival());
        });
  }

  /** Returns what the NIC has thrown away so far. */
  public Drops drops() {
    return unet.look(queues::drops);
  }

  /** Gives the endpoint back to the kernel. Messages already sent still go out. */
  @Override
  public void close() {
    if (!queues.closed) {
      unet.inKernel(
          () -> {
            unet.kernel.close(queues);
            return queues;
          });
    }
  }

  /** Waits for a state of the hardware, without the cost of a poll if it holds already. */
  void await(BooleanSupplier done, Wait reason) {
    if (!unet.look(done::getAsBoolean)) {
      process.run(() -> process.await(done, Nic.FOREVER, reason));
    }
  }

  /** Returns a clock of what is left of a timeout. */
  Supplier<Duration> countDown(Duration timeout) {
    long startPs = process.call(process.processor()::clock);
    Duration whole = timeout.isNegative() ? Duration.ZERO : timeout;
    return () -> whole.minusNanos((process.processor().clock() - startPs) / Picos.PER_NANO);
  }

  static void checkLength(int length, int most, String holder) {
    if (length > most) {
      throw new IllegalArgumentException(holder + " holds up to " + most + " bytes, not " + length);
    }
  }

  private void checkRange(int offset, int length) {
    if (!queues.contains(offset, length)) {
      throw new IndexOutOfBoundsException(
          "%s bytes at offset %s are outside the segment of %s bytes"
              .formatted(length, offset, queues.segment.byteSize()));
    }
  }

  private void checkOpen() {
    if (queues.closed) {
      throw new IllegalStateException("the U-Net endpoint of port " + queues.port + " is closed");
    }
  }
}
