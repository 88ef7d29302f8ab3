package io.fastmessages.concurrent;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.fastmessages.Endpoint;
import io.fastmessages.Handler;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.PeerCounters;
import io.fastmessages.StreamHandler;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** An endpoint on which each call takes a turn. The sends spell that out so as not to allocate. */
public final class LockedEndpoint implements Endpoint {
  private final Endpoint endpoint;
  private final Turns turns;

  /** Takes over an endpoint that is free or belongs to the calling thread. */
  public LockedEndpoint(Endpoint endpoint) {
    this.endpoint = endpoint;
    turns = new Turns(endpoint);
  }

  private void inTurn(Runnable call) {
    turns.take();
    try {
      call.run();
    } finally {
      turns.give();
    }
  }

  @Override
  public int rank() {
    return endpoint.rank();
  }

  @Override
  public int size() {
    return endpoint.size();
  }

  @Override
  public void register(int handlerId, Handler handler) {
    inTurn(() -> endpoint.register(handlerId, handler));
  }

  @Override
  public void registerStream(int handlerId, StreamHandler handler) {
    inTurn(() -> endpoint.registerStream(handlerId, handler));
  }

  @Override
  public void reserve(String layer, int firstId, int count) {
    inTurn(() -> endpoint.reserve(layer, firstId, count));
  }

  @Override
  public void send4(int to, int handlerId, int w0, int w1, int w2, int w3) {
    turns.take();
    try {
      endpoint.send4(to, handlerId, w0, w1, w2, w3);
    } finally {
      turns.give();
    }
  }

  @Override
  public void send(int to, int handlerId, byte[] data, int offset, int length) {
    turns.take();
    try {
      endpoint.send(to, handlerId, data, offset, length);
    } finally {
      turns.give();
    }
  }

  @Override
  public void send(int to, int handlerId, MemorySegment data, long offset, long length) {
    turns.take();
    try {
      endpoint.send(to, handlerId, data, offset, length);
    } finally {
      turns.give();
    }
  }

  @Override
  public boolean trySend(int to, int handlerId, byte[] data, int offset, int length) {
    turns.take();
    try {
      return endpoint.trySend(to, handlerId, data, offset, length);
    } finally {
      turns.give();
    }
  }

  @Override
  public boolean trySend(int to, int handlerId, MemorySegment data, long offset, long length) {
    turns.take();
    try {
      return endpoint.trySend(to, handlerId, data, offset, length);
    } finally {
      turns.give();
    }
  }

  @Override
  public OutgoingMessage beginMessage(int to, int handlerId, long length) {
    turns.take();
    try {
      return new LockedMessage(endpoint.beginMessage(to, handlerId, length), turns);
    } finally {
      turns.give();
    }
  }

  @Override
  public int extract() {
    return extract(Long.MAX_VALUE);
  }

  @Override
  public int extract(long maxBytes) {
    turns.take();
    try {
      return endpoint.extract(maxBytes);
    } finally {
      turns.give();
    }
  }

  @Override
  public void extractUntil(BooleanSupplier done) {
    turns.extractUntil(done, Turns.FOREVER);
  }

  @Override
  public boolean extractUntil(BooleanSupplier done, Duration timeout) {
    return turns.extractUntil(done, Math.clamp(NANOSECONDS.convert(timeout), 0, Turns.FOREVER - 1));
  }

  @Override
  public void checkPeer(int peer) {
    inTurn(() -> endpoint.checkPeer(peer));
  }

  @Override
  public PeerCounters counters(int peer) {
    // Without a turn, or the stalls could not be read while a send is stalled.
    return endpoint.counters(peer);
  }

  @Override
  public long nanoTime() {
    return endpoint.nanoTime();
  }

  @Override
  public void compute(Duration time) {
    inTurn(() -> endpoint.compute(time));
  }

  @Override
  public boolean isSimulated() {
    return endpoint.isSimulated();
  }

  @Override
  public void chargeCopy(long bytes) {
    inTurn(() -> endpoint.chargeCopy(bytes));
  }

  @Override
  public void wakeUp() {
    endpoint.wakeUp();
  }

  @Override
  public boolean isOpen() {
    return endpoint.isOpen();
  }

  @Override
  public void release() {
    // No thread owns the view between its calls.
  }

  @Override
  public void close() {
    endpoint.close();
  }
}
