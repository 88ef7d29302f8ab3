package io.fastmessages.net.rendezvous;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fastmessages.JoinException;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.gate.Probe;
import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Waits for ranks whose addresses are known, and which may start in any order. */
public final class RollCall {
  private static final long LOOK_AGAIN_NS = 20_000_000;
  private static final String WHERE = "at the given addresses";

  private final int rank;
  private final int size;
  private final Deadline deadline;

  /** Prepares one rank's part. */
  public RollCall(int rank, int size, Deadline deadline) {
    this.rank = rank;
    this.size = size;
    this.deadline = deadline;
  }

  /**
   * Returns the ranks' addresses, resolved, once a connection to each has been accepted.
   *
   * @throws JoinException if a rank with a shorter list has started meanwhile
   */
  public Map<Integer, InetSocketAddress> awaitListeners(
      List<InetSocketAddress> addresses, Gate gate) {
    Map<Integer, InetSocketAddress> found = new HashMap<>();
    Map<Integer, Probe> listening = new HashMap<>();
    IntPredicate present = peer -> peer == rank || listening.containsKey(peer);
    try {
      while (true) {
        for (int peer = 0; peer < size; peer++) {
          if (!present.test(peer)) {
            InetSocketAddress address = resolve(addresses.get(peer));
            boolean patiently = deadline.remainingNs() > 0;
            Probe probe = new Probe(gate);
            if (probe.connect(address, patiently)) {
              found.put(peer, address);
              listening.put(peer, probe);
            }
          }
        }
        if (listening.size() == size - 1) {
          found.put(rank, resolve(addresses.get(rank)));
          return found;
        }
        listening.values().removeIf(probe -> !checkTerms(probe));
        if (!deadline.pause()) {
          throw deadline.passed(WHERE, present);
        }
      }
    } finally {
      listening.values().forEach(Probe::close);
    }
  }

  /** Throws if the peer has other terms, and returns false if it has to be asked again. */
  private boolean checkTerms(Probe probe) {
    try {
      String conflict = probe.conflict();
      if (conflict != null) {
        throw new JoinException("rank %d cannot join %s: %s".formatted(rank, WHERE, conflict));
      }
      return true;
    } catch (IOException _) {
      probe.close();
      return false;
    }
  }

  /** Looks a name up again, since a container's may exist only once it runs. */
  public static InetSocketAddress resolve(InetSocketAddress address) {
    return address.isUnresolved()
        ? new InetSocketAddress(address.getHostString(), address.getPort())
        : address;
  }

  /**
   * Sends rank 0 a short text, and returns its answer, which it gives once it has heard from all.
   * Without that, a quick rank could be gone before a slow one had seen it listen.
   *
   * @param answers turns the texts of all ranks into the answers to them, on rank 0
   */
  public String ask(Nic nic, String text, UnaryOperator<List<String>> answers) {
    String[] heard = new String[size];
    if (rank == 0) {
      heard[0] = text;
      receive(nic, 1, size, heard);
      List<String> replies = answers.apply(List.of(heard));
      for (int peer = 1; peer < size; peer++) {
        send(nic, peer, replies.get(peer));
      }
      return replies.getFirst();
    }
    // Ranks that hear from rank 0 sooner may send messages already.
    holdOthers(nic, true);
    send(nic, 0, text);
    receive(nic, 0, 1, heard);
    holdOthers(nic, false);
    return heard[0];
  }

  private void holdOthers(Nic nic, boolean held) {
    for (int peer = 1; peer < size; peer++) {
      nic.hold(peer, held);
    }
  }

  private void send(Nic nic, int to, String text) {
    byte[] bytes = text.getBytes(US_ASCII);
    OutgoingPacket packet;
    while ((packet = nic.claim(to, bytes.length)) == null) {
      if (nic.departure(to) != null) {
        throw left(nic, to);
      }
      await(nic, peer -> peer != to);
    }
    MemorySegment.copy(bytes, 0, packet.memory(), JAVA_BYTE, packet.offset(), bytes.length);
    packet.commit(0);
  }

  private void receive(Nic nic, int firstRank, int endRank, String[] texts) {
    BitSet expected = new BitSet();
    expected.set(firstRank, endRank);
    while (!expected.isEmpty()) {
      // Looked at first, so that a packet sent before the departure is still found.
      OptionalInt gone = expected.stream().filter(peer -> nic.departure(peer) != null).findFirst();
      IncomingPacket packet = nic.peek();
      if (packet == null && gone.isPresent()) {
        throw left(nic, gone.getAsInt());
      } else if (packet == null) {
        await(nic, peer -> !expected.get(peer));
      } else if (packet.header() == IncomingPacket.LOST) {
        throw left(nic, packet.source());
      } else {
        expected.clear(packet.source());
        MemorySegment text = packet.memory().asSlice(packet.offset(), packet.length());
        texts[packet.source()] = new String(text.toArray(JAVA_BYTE), US_ASCII);
        packet.release();
      }
    }
  }

  private void await(Nic nic, IntPredicate present) {
    if (deadline.remainingNs() <= 0) {
      throw deadline.passed(WHERE, present);
    }
    nic.await(LOOK_AGAIN_NS, () -> "the job to start");
  }

  private JoinException left(Nic nic, int peer) {
    Departure departure = nic.departure(peer);
    return new JoinException(
        "rank %d cannot join rank %d: %s"
            .formatted(rank, peer, departure == null ? "it is lost" : departure.cause()));
  }
}
