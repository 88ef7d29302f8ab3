package io.fastmessages.net.join;

import io.fastmessages.LocalNic;
import io.fastmessages.Settings;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.gate.Keys;
import io.fastmessages.net.rendezvous.Meeting;
import io.fastmessages.net.rendezvous.RollCall;
import io.fastmessages.net.rendezvous.Site;
import io.fastmessages.net.tcp.TcpNic;
import io.fastmessages.nic.Nic;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the NIC of a rank that knows all addresses. The ranks meet over TCP and tell rank 0 where
 * they run. It names each one's neighbours, who then change over to shared memory.
 */
public final class AddressJoin {
  private final int rank;
  private final int size;
  private final Settings settings;
  private final Assembler assembler;

  /** Starts the time that joining may take. */
  public AddressJoin(int rank, int size, Settings settings) {
    this.rank = rank;
    this.size = size;
    this.settings = settings;
    assembler = new Assembler(rank, size, settings);
  }

  /** Returns once all ranks have joined. */
  public Nic join(List<InetSocketAddress> addresses, Keys keys) throws IOException {
    try {
      String memory = settings.localNic() == LocalNic.NET ? "rank" + rank : Site.here("").memory();
      Gate gate = new Gate(keys, rank, size, settings.encryption());
      TcpNic tcp = assembler.listen(RollCall.resolve(addresses.get(rank)), gate);
      RollCall rollCall = new RollCall(rank, size, assembler.deadline);
      tcp.start(rollCall.awaitListeners(addresses, gate));
      List<String> answer = List.of(rollCall.ask(tcp, memory, this::answers).split(" ", -1));
      assembler.awaitWatches(tcp);
      List<Integer> near = answer.stream().skip(1).map(Integer::valueOf).toList();
      return near.size() == 1 ? tcp : changeOver(tcp, answer.getFirst(), near);
    } catch (IOException | RuntimeException e) {
      assembler.abandon();
      throw e;
    }
  }

  /** Returns, for each rank, the job's id and its neighbours. */
  private List<String> answers(List<String> memories) {
    String jobId = Meeting.newToken();
    return IntStream.range(0, size)
        .mapToObj(
            peer ->
                Assembler.neighbours(peer, memories).stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" ", jobId + " ", "")))
        .toList();
  }

  private Nic changeOver(TcpNic tcp, String jobId, List<Integer> near) {
    Nic shm = assembler.sharedMemory(jobId, near);
    // Every neighbour is past the roll call now, and so has no more use for its connections here.
    if (near.size() == size) {
      tcp.close();
      return shm;
    }
    for (int peer : near) {
      if (peer != rank) {
        tcp.hold(peer, true); // For good, so that nobody hears of this as a loss.
        tcp.sever(peer, "it is reached through shared memory");
      }
    }
    return Assembler.combine(shm, near, tcp);
  }
}
