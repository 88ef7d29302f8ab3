package io.fastmessages.contract;

import io.fastmessages.Encryption;
import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.Topology;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The NICs that the contract suite and the properties run on. A new NIC is one more constant. */
public enum NicFixture {
  THREADS(SharedMemory::create),
  THREADS_SMALLEST_WINDOW(
      (size, settings) ->
          SharedMemory.create(size, settings.withRingBytes(Settings.MIN_RING_BYTES))),
  DIRECTORY(DirectoryNetwork::create),
  NET((size, settings) -> TcpNetwork.create(size, settings, Encryption.OFF)),
  NET_ENCRYPTED((size, settings) -> TcpNetwork.create(size, settings, Encryption.ALWAYS)),
  HYBRID(HybridNetwork::create),
  SIM(simulated("pci-1998")),
  SIM_SMALLEST_WINDOW(simulated("sparc-1995", "queues.window_packets", "2")),
  SIM_GM_LOSSY(simulated("myrinet-2000", "faults.drop_rate", "0.01")),
  SIM_UNET_LOSSY(simulated("atm-1995", "faults.drop_rate", "0.01")),
  SIM_VENDOR(simulated("sparc-1995", "lanai.program", "vendor")),
  SIM_VIA(simulated("myrinet-2000", "node.interface", "via")),
  SIM_BCL(simulated("myrinet-2000", "node.interface", "bcl")),
  SIM_KERNEL(simulated("pci-1998", "node.interface", "kernel")),
  SIM_RETURN_TO_SENDER(NicFixture::returning),
  SIM_MESH(NicFixture::mesh);

  private interface Factory {
    Network create(int size, Settings settings);
  }

  @SuppressWarnings("ImmutableEnumChecker") // The factories keep no state.
  private final Factory factory;

  NicFixture(Factory factory) {
    this.factory = factory;
  }

  /** Returns those whose names match the system property {@code fixture}, or else all. */
  static Stream<NicFixture> chosen() {
    String pattern = System.getProperty("fixture", ".*");
    return Stream.of(values()).filter(fixture -> fixture.name().matches(pattern));
  }

  /** Sockets need other threads to run, which on a busy computer takes longer than QUIET. */
  Duration stretched(Duration time) {
    boolean sockets = this == NET || this == NET_ENCRYPTED || this == HYBRID;
    return sockets && time.compareTo(Contract.QUIET) >= 0 ? time.plusMillis(100) : time;
  }

  /** Lets time pass, real or virtual, without extracting. */
  void idle(Endpoint endpoint, Duration time) {
    long end = endpoint.nanoTime() + stretched(time).toNanos();
    endpoint.compute(time);
    while (endpoint.nanoTime() < end) {
      LockSupport.parkNanos(end - endpoint.nanoTime());
    }
  }

  /** Returns a fresh job on this NIC. */
  public Network create(int size, Settings settings) {
    return factory.create(size, settings);
  }

  /** Has a switch for each rank, so that every packet crosses at least two. */
  private static Network mesh(int size, Settings settings) {
    Topology mesh = Topology.of("mesh:2x" + Math.ceilDiv(size, 2), size, 8, 1);
    return Myrinet.create(Machine.load("pci-1998"), mesh, settings, 1);
  }

  /** Has so little receive memory that most of a window comes back. */
  private static Network returning(int size, Settings settings) {
    return simulated(
            "sparc-1995",
            "protocol.flow_control",
            "return-to-sender",
            "queues.window_packets",
            "16",
            "protocol.host_bytes",
            String.valueOf(size * 1100))
        .create(size, settings);
  }

  private static Factory simulated(String name, String... keysAndValues) {
    Machine machine = Machine.load(name);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      machine = machine.with(keysAndValues[i], keysAndValues[i + 1]);
    }
    Machine changed = machine;
    return (size, settings) -> Myrinet.create(changed, size, settings, 1);
  }
}
