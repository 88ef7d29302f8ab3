package io.fastmessages.architectures.via;

import io.fastmessages.architectures.via.ViaException.Code;
import io.fastmessages.nic.Nic;
import io.fastmessages.sim.trace.Message;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A VI's send queue or receive queue. Descriptors complete in the order of their posting. */
public final class WorkQueue {
  /** The most descriptors on a queue. */
  public static final int MOST_DESCRIPTORS = 65_536;

  final @Nullable CompletionQueue completions;
  final ArrayDeque<Descriptor> posted = new ArrayDeque<>(0);

  /** Where the library's own VIs take each completion at once, with its mark in a trace. */
  @Nullable IntConsumer onCompletion;

  private final Vi vi;
  private final Driver driver;
  private final boolean sends;

  WorkQueue(Vi vi, Driver driver, boolean sends, @Nullable CompletionQueue completions) {
    this.vi = vi;
    this.driver = driver;
    this.sends = sends;
    this.completions = completions;
  }

  /** Returns the VI that this queue is part of. */
  public Vi vi() {
    return vi;
  }

  /**
   * Hands a descriptor to the NIC with a doorbell, without the kernel. What is wrong with its
   * contents shows in its {@link Descriptor#status}.
   *
   * @throws ViaException if it is already posted, or this queue or its completion queue is full
   */
  public void post(Descriptor descriptor) {
    driver.process.run(
        () -> {
          check(descriptor);
          driver.spendPost();
          add(descriptor);
          driver.ring(doorbell(descriptor));
        });
  }

  private void check(Descriptor descriptor) {
    vi.checkOpen();
    descriptor.checkNotPosted();
    for (DataSegment segment : descriptor.segments) {
      if (!segment.region().tag.agent.equals(vi.tag.agent)) {
        throw new ViaException(Code.INVALID_PARAMETER, "a data segment is another rank's memory");
      }
    }
    if (posted.size() == MOST_DESCRIPTORS) {
      throw new ViaException(
          Code.ERROR_RESOURCE, "a work queue holds " + MOST_DESCRIPTORS + " descriptors");
    }
    if (completions != null) {
      completions.reserve();
    }
  }

  void add(Descriptor descriptor) {
    descriptor.posted = true;
    descriptor.memory.set(DescriptorFormat.WORD, DescriptorFormat.STATUS, Status.PENDING.bits);
    posted.add(descriptor);
  }

  Consumer<Adapter> doorbell(Descriptor descriptor) {
    return sends
        ? nic -> nic.sendPosted(vi.context, descriptor, Message.NONE)
        : nic -> nic.receivePosted(vi.context, descriptor);
  }

  /** Takes the oldest descriptor, if one look finds it complete. */
  public Optional<Descriptor> poll() {
    return await(Duration.ZERO);
  }

  /**
   * Waits for the oldest descriptor to complete, well or badly, and takes it.
   *
   * @throws ViaException if none is posted
   */
  public Descriptor take() {
    if (posted.isEmpty()) {
      throw new ViaException(Code.INVALID_STATE, "no descriptor is posted, so none can complete");
    }
    return await(Duration.ofNanos(Nic.FOREVER)).orElseThrow();
  }

  /** Takes the oldest descriptor, waiting up to so much virtual time for it to complete. */
  public Optional<Descriptor> await(Duration timeout) {
    return driver.process.call(
        () -> {
          if (!driver.await(this::isDone, timeout, () -> sends ? "a VIA send" : "a VIA receive")) {
            return Optional.empty();
          }
          driver.spendTake();
          return Optional.of(remove());
        });
  }

  private boolean isDone() {
    return !posted.isEmpty() && posted.element().status() != Status.PENDING;
  }

  Descriptor remove() {
    Descriptor descriptor = posted.remove();
    descriptor.posted = false;
    return descriptor;
  }

  void completed(int mark) {
    if (onCompletion != null) {
      onCompletion.accept(mark);
      return;
    }
    if (completions != null) {
      completions.entries.add(this);
    }
    driver.process.wake();
  }
}
