package io.fastmessages.net.join;

import io.fastmessages.LocalNic;
import io.fastmessages.Settings;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.gate.Keys;
import io.fastmessages.net.rendezvous.Meeting;
import io.fastmessages.net.rendezvous.Site;
import io.fastmessages.net.tcp.TcpNic;
import io.fastmessages.nic.Nic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Builds a rank's NIC from what the ranks tell each other in a directory: first where they run,
 * then, if they need a network, the credentials and their addresses.
 */
public final class DirectoryJoin {
  private final int rank;
  private final int size;
  private final Settings settings;
  private final Assembler assembler;

  /** Starts the time that joining may take. */
  public DirectoryJoin(int rank, int size, Settings settings) {
    this.rank = rank;
    this.size = size;
    this.settings = settings;
    assembler = new Assembler(rank, size, settings);
  }

  /** Returns once all ranks have joined. */
  public Nic join(Path directory, String job, String network) throws IOException {
    Site here = Site.here(network);
    List<String> terms =
        List.of(
            "version " + Gate.VERSION,
            "size " + size,
            "encryption " + settings.encryption().name().toLowerCase(Locale.ROOT),
            "local_nic " + settings.localNic().name().toLowerCase(Locale.ROOT));
    try (Meeting meeting = new Meeting(directory, job, rank, size, assembler.deadline, terms)) {
      List<Site> sites = meeting.exchange(here.line()).stream().map(Site::parse).toList();
      List<Integer> near =
          settings.localNic() == LocalNic.NET
              ? List.of(rank)
              : Assembler.neighbours(rank, sites.stream().map(Site::memory).toList());
      if (near.size() == size && size > 1) {
        meeting.adjourn();
        return assembler.sharedMemory(meeting.id(), near);
      }
      TcpNic tcp = connect(meeting, here.listenAddress(sites), near.size() > 1 ? near : List.of());
      meeting.adjourn();
      assembler.awaitWatches(tcp);
      if (near.size() == 1) {
        return tcp;
      }
      return Assembler.combine(assembler.sharedMemory(meeting.id(), near), near, tcp);
    } catch (IOException | RuntimeException e) {
      assembler.abandon();
      throw e;
    }
  }

  private TcpNic connect(Meeting meeting, InetAddress listenOn, List<Integer> unserved)
      throws IOException {
    boolean spansHosts = !listenOn.isLoopbackAddress();
    byte[] own =
        rank == 0 ? Keys.generate(settings.encryption(), spansHosts).encode() : new byte[0];
    String made = Base64.getEncoder().encodeToString(own);
    Keys keys = Keys.decode(Base64.getDecoder().decode(meeting.exchange(made).getFirst()));
    Gate gate = new Gate(keys, rank, size, settings.encryption());
    TcpNic tcp = assembler.listen(new InetSocketAddress(listenOn, 0), gate);
    List<String> lines =
        meeting.exchange(listenOn.getHostAddress() + " " + tcp.address().getPort());
    Map<Integer, InetSocketAddress> peers = new HashMap<>();
    for (int peer = 0; peer < size; peer++) {
      String[] words = lines.get(peer).split(" ", 2);
      peers.put(
          peer, new InetSocketAddress(InetAddress.ofLiteral(words[0]), Integer.parseInt(words[1])));
    }
    unserved.forEach(peers::remove);
    tcp.start(peers);
    return tcp;
  }
}
