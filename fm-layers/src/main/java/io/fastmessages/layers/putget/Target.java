package io.fastmessages.layers.putget;

import io.fastmessages.Endpoint;
import io.fastmessages.Message;
import io.fastmessages.MessageStream;
import io.fastmessages.PeerLostException;
import io.fastmessages.StreamHandler;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The passive side: this rank's registered memory, and the handlers that serve it. */
final class Target {
  private final Endpoint endpoint;
  private final BitSet taken = new BitSet();
  private @Nullable Memory[] regions = new Memory[1];

  /**
   * The peers whose put is landing. One still marked at its next request lost its memory midway.
   */
  private final boolean[] landing;

  private final Runnable[] aborts;
  private final StreamHandler landed;

  Target(Endpoint endpoint) {
    this.endpoint = endpoint;
    landing = new boolean[endpoint.size()];
    aborts = new Runnable[endpoint.size()];
    landed = put -> landing[put.source()] = false;
  }

  void register() {
    endpoint.registerStream(Wire.PUT, this::put);
    endpoint.register(Wire.SHORT_PUT, this::shortPut);
    endpoint.register(Wire.FLUSHED_PUT, this::flushedPut);
    endpoint.register(Wire.GET, this::get);
    for (int kind : new int[] {Wire.READ, Wire.WRITE, Wire.ADD, Wire.SWAP, Wire.FLUSH}) {
      endpoint.register(kind, request -> word(kind, request));
    }
  }

  /** Returns the lowest free number, which is the same on every rank. */
  int add(Memory memory) {
    int id = taken.nextClearBit(0);
    if (id == Wire.MAX_REGIONS) {
      throw new IllegalStateException(
          "cannot register more than " + Wire.MAX_REGIONS + " regions at a time");
    }
    if (id == regions.length) {
      regions = Arrays.copyOf(regions, 2 * id);
    }
    taken.set(id);
    regions[id] = memory;
    return id;
  }

  void remove(int id) {
    taken.clear(id);
    regions[id] = null;
  }

  private Memory at(long address) {
    return Objects.requireNonNull(regions[Wire.region(address)], "the region is not registered");
  }

  private int sourceOf(Message request) {
    int source = request.source();
    if (landing[source]) {
      landing[source] = false;
      fault(source);
    }
    return source;
  }

  private void shortPut(Message put) {
    try {
      store(put);
    } catch (RuntimeException e) {
      fault(put.source());
      throw e;
    }
  }

  private void flushedPut(Message put) {
    int source = sourceOf(put);
    try {
      store(put);
      endpoint.send4(source, Wire.WORD, 0, 0, 0, 0);
    } catch (RuntimeException e) {
      refuse(source, e);
    }
  }

  private void store(Message put) {
    long address = put.receiveLong();
    put.receiveBytes(at(address).base(), Wire.offset(address), put.remaining());
  }

  private void put(MessageStream put) {
    int source = sourceOf(put);
    if (aborts[source] == null) {
      aborts[source] = () -> landing[source] = false;
    }
    landing[source] = true;
    put.onAbort(aborts[source]);
    long address = put.receiveLong();
    Memory memory = at(address);
    if (memory.base() instanceof byte[] bytes) {
      put.receive(bytes, (int) Wire.offset(address), (int) put.remaining(), landed);
    } else {
      put.receive(memory.segment(), Wire.offset(address), put.remaining(), landed);
    }
  }

  private void get(Message request) {
    int source = sourceOf(request);
    try {
      long address = request.receiveLong();
      long length = request.receiveLong();
      long offset = Wire.offset(address);
      Memory memory = at(address);
      if (!endpoint.trySendAtOnce(source, Wire.SHORT_DATA, 0, memory.base(), offset, length)) {
        endpoint.send(source, Wire.DATA, memory.segment(), offset, length);
      }
    } catch (RuntimeException e) {
      refuse(source, e);
    }
  }

  private void word(int kind, Message request) {
    int source = sourceOf(request);
    try {
      long address = request.receiveLong();
      long operand = request.receiveLong();
      long value = kind == Wire.SWAP ? request.receiveLong() : 0;
      long word =
          kind == Wire.FLUSH ? 0 : at(address).apply(kind, Wire.offset(address), operand, value);
      endpoint.send4(source, Wire.WORD, (int) word, (int) (word >> Integer.SIZE), 0, 0);
    } catch (RuntimeException e) {
      refuse(source, e);
    }
  }

  /** Tells both ranks of a request that failed. A requester that is lost needs no reply. */
  private void refuse(int source, RuntimeException cause) {
    if (!(cause instanceof PeerLostException)) {
      fault(source);
      throw cause;
    }
  }

  private void fault(int source) {
    endpoint.send4(source, Wire.FAULT, 0, 0, 0, 0);
  }
}
