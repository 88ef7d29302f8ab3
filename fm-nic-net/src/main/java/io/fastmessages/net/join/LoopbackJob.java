package io.fastmessages.net.join;

import io.fastmessages.Settings;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.gate.Keys;
import io.fastmessages.net.tcp.TcpNic;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the NICs of all ranks of a job, in this JVM. */
public final class LoopbackJob {
  private LoopbackJob() {}

  /** Returns them in the order of their ranks. */
  public static List<TcpNic> create(int size, Settings settings) {
    Keys keys = Keys.generate(settings.encryption(), false);
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    List<TcpNic> nics = new ArrayList<>();
    Map<Integer, InetSocketAddress> addresses = new HashMap<>();
    try {
      for (int rank = 0; rank < size; rank++) {
        Gate gate = new Gate(keys, rank, size, settings.encryption());
        nics.add(new Assembler(rank, size, settings).listen(anyPort, gate));
        addresses.put(rank, nics.getLast().address());
      }
      nics.forEach(nic -> nic.start(addresses));
      return nics;
    } catch (RuntimeException e) {
      nics.forEach(nic -> nic.crash("its network could not be made"));
      throw e;
    }
  }
}
