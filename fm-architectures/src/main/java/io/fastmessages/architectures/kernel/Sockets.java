package io.fastmessages.architectures.kernel;

import io.fastmessages.PeerLostException;
import io.fastmessages.architectures.kernel.Segment.Kind;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferPool;
import io.fastmessages.sim.host.Fields;
import io.fastmessages.sim.host.HostProcess;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** One process's socket layer: its system calls, and what interrupts do to its connections. */
final class Sockets {
  private record Address(int peer, int port) {}

  private record Blocked(String what, int peer, int port) implements Wait {
    @Override
    public String describe() {
      return "%s on its socket to rank %s, port %s".formatted(what, peer, port);
    }
  }

  private final Stack stack;
  private final HostProcess process;
  private final BufferPool pool;
  private final Map<Address, Connection> connections = new LinkedHashMap<>();
  private final Map<Integer, String> lostNodes = new HashMap<>();

  /** The bytes that one window update stands for. */
  private final int updateBytes;

  Sockets(Stack stack) {
    this.stack = stack;
    process = stack.process;
    pool = process.node().pool();
    updateBytes = stack.bufferBytes / 2;
  }

  private Connection connection(int peer, int port) {
    return connections.computeIfAbsent(
        new Address(peer, port), _ -> new Connection(peer, port, stack.bufferBytes));
  }

  private void systemCall() {
    process.trap();
    process.catchUp();
  }

  Connection connect(int peer, int port) {
    systemCall();
    Connection connection = connection(peer, port);
    if (connection.connected) {
      throw new IllegalStateException(
          "rank %s has already used port %s to rank %s".formatted(process.rank(), port, peer));
    }
    connection.connected = true;
    connection.loss = lostNodes.getOrDefault(process.node().nodeOf(peer), connection.loss);
    signal(connection, Kind.OPEN);
    return connection;
  }

  void write(Connection to, byte[] data, int offset, int length) {
    checkOpen(to);
    systemCall();
    for (int sent = 0; sent < length; ) {
      process.await(
          () -> to.ended() || (to.window > 0 && stack.hasRoom()),
          Nic.FOREVER,
          new Blocked("room", to.peer, to.port));
      checkNotLost(to);
      if (to.peerClosed) {
        throw new IllegalStateException(
            "rank %s has closed its socket on port %s".formatted(to.peer, to.port));
      }
      int bytes = Math.min(length - sent, Math.min(to.window, stack.segmentBytes));
      Buffer segment = stack.segment(Kind.STREAM, to.peer, to.port, bytes);
      long into = segment.offset + Segment.DATA;
      MemorySegment.copy(data, offset + sent, segment.memory, ValueLayout.JAVA_BYTE, into, bytes);
      to.window -= bytes;
      sent += bytes;
      stack.output(segment);
    }
  }

  int read(Connection from, byte[] data, int offset, int length) {
    checkOpen(from);
    if (length == 0) {
      return 0;
    }
    process.await(
        () -> from.ended() || !from.received.isEmpty(),
        Nic.FOREVER,
        new Blocked("bytes", from.peer, from.port));
    // The return from the kernel is what lies between an arrival and its reader.
    systemCall();
    if (from.received.isEmpty()) {
      checkNotLost(from);
      return -1;
    }
    int bytes = from.take(data, offset, length, pool);
    process.copy(bytes);
    for (; from.unreported >= updateBytes; from.unreported -= updateBytes) {
      signal(from, Kind.WINDOW);
    }
    return bytes;
  }

  void close(Connection connection) {
    systemCall();
    signal(connection, Kind.CLOSE);
    connection.close(pool);
  }

  private void signal(Connection to, Kind kind) {
    if (!to.ended()) {
      stack.output(stack.segment(kind, to.peer, to.port, 0));
    }
  }

  private static void checkOpen(Connection connection) {
    if (connection.closed) {
      throw new IllegalStateException(
          "the socket to rank %s, port %s is closed".formatted(connection.peer, connection.port));
    }
  }

  private static void checkNotLost(Connection connection) {
    if (connection.loss != null) {
      throw new PeerLostException(connection.peer, connection.loss);
    }
  }

  /** Takes over a segment at the end of its interrupt. */
  void input(Buffer segment) {
    Connection from =
        connection(Fields.get(segment, Segment.FROM), Fields.get(segment, Segment.PORT));
    Kind kind = Segment.kind(segment);
    switch (kind) {
      case WINDOW -> from.window += updateBytes;
      case CLOSE -> from.peerClosed = from.loss == null;
      case RESET -> from.lose("it ended without closing its socket on port " + from.port);
      case OPEN, STREAM, FM -> {}
    }
    if (process.hasLeft()) {
      reset(from);
    }
    if (kind == Kind.STREAM && !from.closed && !from.ended()) {
      from.received.add(segment);
    } else {
      pool.give(segment);
    }
    process.wake();
  }

  /** Resets the sockets that the process has left open. */
  void exit() {
    connections.values().forEach(this::reset);
  }

  private void reset(Connection to) {
    if (!to.closed && !to.ended()) {
      stack.outputAfterExit(stack.segment(Kind.RESET, to.peer, to.port, 0));
    }
    to.close(pool);
  }

  /** Breaks every connection to a node that the card has given up. */
  void lose(int peerNode, String cause) {
    lostNodes.put(peerNode, cause);
    for (Connection connection : connections.values()) {
      if (process.node().nodeOf(connection.peer) == peerNode) {
        connection.lose(cause);
      }
    }
    process.wake();
  }
}
