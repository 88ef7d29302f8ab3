package io.fastmessages.layers.putget;

import io.fastmessages.nic.Buffers;
import java.lang.foreign.MemorySegment;

/**
 * One array or segment on each rank, which every rank can read and write. Indices and counts are in
 * elements, which for a segment are bytes.
 *
 * <p>One rank's operations on another take effect in the order in which they were begun. One that
 * is out of bounds, there or here, throws {@link IndexOutOfBoundsException} and touches nothing.
 * One whose rank has left throws {@link io.fastmessages.PeerLostException} or {@link
 * io.fastmessages.PeerClosedException}.
 *
 * <p>A <i>word</i> is an element of a {@code long[]}, or eight bytes in native order at a multiple
 * of eight in a {@code byte[]} or segment. Operations on a word are atomic with one another.
 *
 * @param <A> the type of the memory, and of the buffers copied to and from it
 */
public final class Region<A> {
  private final PutGet layer;
  private final int id;
  private final A local;
  private final Memory memory;
  private final Element element;
  private final int shift;
  private final long[] lengths;
  private final int self;
  private boolean registered = true;

  Region(PutGet layer, int id, A local, Memory memory, Element element, long[] lengths) {
    this.layer = layer;
    this.id = id;
    this.local = local;
    this.memory = memory;
    this.element = element;
    this.lengths = lengths;
    shift = element.shift;
    self = layer.matcher.endpoint().rank();
  }

  /** Returns this rank's part, for plain reads and writes. */
  public A local() {
    return local;
  }

  /** Returns the number of elements in a rank's part. */
  public long length(int rank) {
    if (rank < 0 || rank >= lengths.length) {
      throw new IllegalArgumentException(
          "there is no rank %d in a job of %d".formatted(rank, lengths.length));
    }
    return lengths[rank];
  }

  /** Copies elements to a rank's part, and returns once they are there. */
  public void put(int rank, long index, A from, long fromIndex, long count) {
    finish(rank, beginPut(rank, index, from, fromIndex, count, true));
  }

  /** Starts a put. It waits only for room to send, and {@code from} is free again on return. */
  public Pending startPut(int rank, long index, A from, long fromIndex, long count) {
    return beginPut(rank, index, from, fromIndex, count, false);
  }

  private Pending beginPut(
      int rank, long index, A from, long fromIndex, long count, boolean isAwaited) {
    long address = address(rank, index, count);
    checkBuffer(from, fromIndex, count, false);
    if (rank == self) {
      return copy(from, fromIndex << shift, local, index << shift, count << shift);
    }
    return count == 0
        ? Pending.DONE
        : layer.use(rank).put(address, from, fromIndex << shift, count << shift, isAwaited);
  }

  /** Copies elements from a rank's part, and returns once they are here. */
  public void get(int rank, long index, A into, long intoIndex, long count) {
    finish(rank, startGet(rank, index, into, intoIndex, count));
  }

  /** Starts a get. That range of {@code into} belongs to the library until the get is complete. */
  public Pending startGet(int rank, long index, A into, long intoIndex, long count) {
    long address = address(rank, index, count);
    checkBuffer(into, intoIndex, count, true);
    if (rank == self) {
      return copy(local, index << shift, into, intoIndex << shift, count << shift);
    }
    return count == 0
        ? Pending.DONE
        : layer.use(rank).get(address, into, intoIndex << shift, count << shift);
  }

  /** Returns a word. */
  public long getLong(int rank, long index) {
    return onWord(Wire.READ, rank, index, 0, 0);
  }

  /** Stores a word, and returns once it is there. */
  public void putLong(int rank, long index, long value) {
    onWord(Wire.WRITE, rank, index, value, 0);
  }

  /** Adds to a word, and returns what it held before. */
  public long fetchAndAdd(int rank, long index, long addend) {
    return onWord(Wire.ADD, rank, index, addend, 0);
  }

  /** Stores {@code value} if a word holds {@code expected}, and returns what it held before. */
  public long compareAndSwap(int rank, long index, long expected, long value) {
    return onWord(Wire.SWAP, rank, index, expected, value);
  }

  /** Ends the region with a {@link PutGet#barrier}, after which its memory may be freed. */
  public void deregister() {
    checkRegistered();
    layer.barrier();
    registered = false;
    layer.target.remove(id);
  }

  private long onWord(int kind, int rank, long index, long operand, long value) {
    if (element != Element.LONG && element != Element.BYTE) {
      throw new UnsupportedOperationException(
          "a region of %ss has no words: register a long[], a byte[] or a segment"
              .formatted(element));
    }
    long address = address(rank, index, Long.BYTES >> shift);
    if (address % Long.BYTES != 0) {
      throw new IllegalArgumentException("a word's offset must be a multiple of 8, not " + index);
    }
    if (rank != self) {
      return layer.use(rank).word(kind, address, operand, value);
    }
    serveOthers();
    return memory.apply(kind, index << shift, operand, value);
  }

  private void finish(int rank, Pending operation) {
    if (rank == self) {
      serveOthers();
    } else {
      operation.await();
    }
  }

  /** A rank that spins on a lock or a flag in its own part must let the others reach it. */
  private void serveOthers() {
    layer.matcher.progress();
  }

  private Pending copy(Object from, long fromOffset, Object into, long intoOffset, long bytes) {
    layer.matcher.endpoint().chargeCopy(bytes);
    MemorySegment.copy(
        Buffers.segmentOf(from), fromOffset, Buffers.segmentOf(into), intoOffset, bytes);
    return Pending.DONE;
  }

  private long address(int rank, long index, long count) {
    checkRegistered();
    long length = length(rank);
    if ((index | count) < 0 || count > length - index) {
      throw outOfBounds(index, count, "rank " + rank + "'s part of the region", length);
    }
    return Wire.address(id, index << shift);
  }

  private void checkBuffer(Object buffer, long index, long count, boolean written) {
    long length = Buffers.byteSize(buffer) >> shift;
    if (index < 0 || count > length - index) {
      throw outOfBounds(index, count, "the local buffer", length);
    }
    Memory.check(buffer, written);
  }

  private IndexOutOfBoundsException outOfBounds(long index, long count, String where, long length) {
    return new IndexOutOfBoundsException(
        "cannot access %d %ss at index %d: %s has %d"
            .formatted(count, element, index, where, length));
  }

  private void checkRegistered() {
    if (!registered) {
      throw new IllegalStateException("the region has been deregistered");
    }
  }
}
