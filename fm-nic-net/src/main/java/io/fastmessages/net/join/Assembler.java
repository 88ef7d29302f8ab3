package io.fastmessages.net.join;

import io.fastmessages.JoinException;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.hybrid.HybridNic;
import io.fastmessages.net.rendezvous.Deadline;
import io.fastmessages.net.rendezvous.Site;
import io.fastmessages.net.tcp.TcpNic;
import io.fastmessages.nic.Nic;
import io.fastmessages.shm.JobDirectory;
import io.fastmessages.shm.Joiner;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Opens the parts of one rank's NIC, all within one timeout, and can undo that. */
final class Assembler {
  private static final String MEMORY_DIRECTORIES = "fm-" + "[0-9a-f]".repeat(16) + "-[0-9]*";

  final Deadline deadline;

  private final int rank;
  private final int size;
  private final Settings settings;
  private final List<Nic> opened = new ArrayList<>();

  Assembler(int rank, int size, Settings settings) {
    this.rank = rank;
    this.size = size;
    this.settings = settings;
    deadline = new Deadline(rank, size, settings);
  }

  /**
   * Returns the ranks that share rings with one, itself included. A crowded host has several such
   * groups.
   *
   * @param memories for each rank, a name that those have in common which can share memory
   */
  static List<Integer> neighbours(int rank, List<String> memories) {
    List<Integer> all =
        IntStream.range(0, memories.size())
            .filter(other -> memories.get(other).equals(memories.get(rank)))
            .boxed()
            .toList();
    int first = all.indexOf(rank) / SharedMemory.MAX_RANKS * SharedMemory.MAX_RANKS;
    return all.subList(first, Math.min(all.size(), first + SharedMemory.MAX_RANKS));
  }

  TcpNic listen(InetSocketAddress address, Gate gate) {
    String failure = "rank " + rank + " cannot listen at " + address + ": ";
    if (address.isUnresolved()) {
      throw new JoinException(failure + "the host's name is unknown");
    }
    try {
      TcpNic nic = TcpNic.bind(rank, size, address, gate, settings);
      opened.add(nic);
      return nic;
    } catch (UncheckedIOException e) {
      throw new JoinException(failure + e.getCause(), e);
    }
  }

  void awaitWatches(TcpNic nic) {
    if (!nic.awaitWatches(deadline.remaining())) {
      throw new JoinException(
          "rank " + rank + " met all ranks, but some did not answer within join_timeout_ms");
    }
  }

  /** Returns once all the neighbours have joined too. A job's id is 16 random hex digits. */
  Nic sharedMemory(String jobId, List<Integer> near) {
    Path directory = Site.memoryDirectory().resolve("fm-" + jobId + "-" + near.getFirst());
    Settings inTime = settings.withJoinTimeout(deadline.remaining());
    Nic nic = Joiner.joinNic(directory, near.indexOf(rank), near.size(), inTime);
    opened.add(nic);
    if (rank == near.getFirst()) {
      new JobDirectory(directory).removeAbandonedSiblings(MEMORY_DIRECTORIES);
    }
    return nic;
  }

  static Nic combine(Nic shm, List<Integer> near, TcpNic tcp) {
    return HybridNic.of(shm, near.stream().mapToInt(Integer::intValue).toArray(), tcp);
  }

  void abandon() {
    opened.forEach(nic -> nic.crash("it failed to join"));
  }
}
