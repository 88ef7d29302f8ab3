package io.fastmessages.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.PeerLostException;
import io.fastmessages.Settings;
import io.fastmessages.sim.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
  private final Machine sparc = Machine.load("sparc-1995");
  @TempDir private Path directory;

  private static String ring() throws IOException {
    return Files.readString(Path.of("../examples/ring.topology"));
  }

  private Topology load(String text, int hosts) throws IOException {
    return Topology.of(Files.writeString(directory.resolve("net"), text).toString(), hosts, 16, 0);
  }

  /** Each rank sends long messages to the one half way round. */
  private void sendAcross(Topology topology) {
    try (Myrinet network = Myrinet.create(sparc, topology, Settings.defaults(), 0)) {
      sendAcross(network);
    }
  }

  private static void sendAcross(Myrinet network) {
    network.run(
        endpoint -> {
          long[] received = {0};
          endpoint.register(0, message -> received[0] += message.length());
          int to = (endpoint.rank() + endpoint.size() / 2) % endpoint.size();
          endpoint.send(to, 0, new byte[2000], 0, 2000);
          endpoint.extractUntil(() -> received[0] == 2000);
        });
    assertThat(network.progress().packets()).isGreaterThanOrEqualTo(4L * network.size());
  }

  @ParameterizedTest
  @CsvSource({
    "auto,16,1,1",
    "auto,17,11,3",
    "clos,1024,320,5",
    "clos,4096,2048,7",
    "single,100,1,1",
    "mesh:8x4,32,32,11",
    "mesh:64x64,4096,4096,127"
  })
  void aShapeHasItsSwitchesAndItsLongestRoute(String spec, int hosts, int switches, int longest) {
    Topology topology = Topology.of(spec, hosts, 16, 0);
    assertThat(topology.switches()).isEqualTo(switches);
    assertThat(topology.route(hosts - 1, 0)).hasSize(longest);
    assertThat(topology.route(0, hosts - 1)).hasSize(longest);
  }

  @ParameterizedTest
  @CsvSource({"clos", "mesh:4x4", "irregular:8", "single"})
  void messagesCrossEveryShape(String spec) {
    Topology topology = Topology.of(spec, 34, 8, 3);
    assertThat(topology.channelCycle()).isEmpty();
    sendAcross(topology);
  }

  @ParameterizedTest
  @CsvSource({
    "mesh:2x2,room for 16 hosts",
    "irregular:2,room for 14 hosts",
    "irregular:99999,at most 8192 switches",
    "mesh:4,mesh:XxY",
    "torus,no topology or file 'torus'"
  })
  void aShapeThatCannotBeBuiltIsRefused(String spec, String cause) {
    assertThatThrownBy(() -> Topology.of(spec, 32, 8, 0))
        .isInstanceOf(TopologyException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void givenRoutesThatDeadlockAreReportedWithTheCycleOfLinks() throws IOException {
    String[] cycle = {
      "switch a -> switch b", "switch b -> switch c", "switch c -> switch d", "switch d -> switch a"
    };
    Topology clockwise = load(ring().replace("speed 0.5", ""), 4);
    assertThat(clockwise.channelCycle()).containsExactly(cycle);
    assertThatThrownBy(() -> sendAcross(clockwise))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContainingAll(cycle);
    sendAcross(load(ring().replace("speed 0.5", "").replace("route", "#"), 4));
  }

  @Test
  void aTraceKeepsTheCycleOfLinks() throws IOException {
    Topology clockwise = load(ring().replace("speed 0.5", ""), 4);
    try (Myrinet network = Myrinet.create(sparc, clockwise, Settings.defaults(), 0)) {
      network.startTrace();
      assertThatThrownBy(() -> sendAcross(network)).isInstanceOf(DeadlockException.class);
      Trace trace = network.trace();
      TraceChecks.assertSound(trace);
      assertThat(trace.deadlock().links())
          .map(trace.links()::get)
          .map(link -> link.from() + " -> " + link.to())
          .containsExactlyInAnyOrderElementsOf(clockwise.channelCycle());
    }
  }

  @Test
  void aSlowHostTakesLongerOverTheSameWork() throws IOException {
    long[] nanos = new long[4];
    try (Myrinet network = Myrinet.create(sparc, load(ring(), 4), Settings.defaults(), 0)) {
      network.run(
          endpoint -> {
            endpoint.compute(Duration.ofMillis(1));
            nanos[endpoint.rank()] = endpoint.nanoTime();
          });
    }
    assertThat(nanos).containsExactly(1_000_000, 1_000_000, 1_000_000, 2_000_000);
  }

  @Test
  void aNodeThatCrashesIsALostPeerFromThatTime() {
    Machine machine = sparc.with("faults.crash_rank", "1").with("faults.crash_at_us", "500");
    long[] lostAt = {0};
    try (Myrinet network = Myrinet.create(machine, 2)) {
      network.run(
          endpoint -> {
            if (endpoint.rank() == 0) {
              assertThatThrownBy(() -> endpoint.extractUntil(() -> false))
                  .isInstanceOf(PeerLostException.class)
                  .hasMessageContaining("crashed");
              lostAt[0] = endpoint.nanoTime();
            } else {
              endpoint.extractUntil(() -> false);
            }
          });
    }
    assertThat(lostAt[0]).isBetween(500_000L, 510_000L);
  }

  @Test
  void aFileSavedOnWindowsIsTheSameAndMayHaveHostsToSpare() throws IOException {
    Topology topology = load("\uFEFF" + ring().replace(" ", "\t").replace("\n", "\r\n"), 3);
    assertThat(topology.route(2, 0)).containsExactly(2, 3, 0);
    assertThatThrownBy(() -> load(ring(), 5)).hasMessageContaining("there is no host 4");
  }

  @Test
  void capitalsSpacesAtAColonAndOtherSpellingsOfASpeedAreTheSame() throws IOException {
    Topology topology =
        load(ring().toUpperCase(Locale.ROOT).replace(":", " : ").replace("0.5", "5e-1"), 4);
    assertThat(topology.route(2, 0)).containsExactly(2, 3, 0);
    assertThat(topology.speed(3)).isEqualTo(0.5);
  }

  @Test
  void whatIsNoTopologyFileIsRefusedAtOnceInAShortLine() {
    assertThatThrownBy(() -> load("# nothing", 4)).hasMessageContaining("it has no switch or host");
    assertThatThrownBy(() -> load("#".repeat(5 << 20), 4)).hasMessageEndingWith("limit of 4 MiB");
    assertThatThrownBy(() -> load(ring().replace("0.5", "1".repeat(1 << 20) + "x"), 4))
        .hasMessageEndingWith("111...'");
    assertThatThrownBy(() -> Topology.of("mesh:\0", 4, 16, 0))
        .hasMessageContaining("no topology or file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cable a:3 b:0          | port b:0 is used twice: here and on line 7
          host 4 e:0\\nswitch e 4 | host 4 is unreachable from host 0
          host 1 a:3             | rank 1 is used twice
          host 4 a:4             | a port of a is from 0 to 3
          host 4 x:0             | there is no switch
          host 4 a:3 speed 0,5   | a number such as 0.5
          host 4 a:3 speed 0     | a speed is from 0.001
          switch a 8             | the name a is used twice
          cable a:3              | cable SWITCH:PORT SWITCH:PORT
          route 0 3 a c d        | no cable joins a and c
          route 0 3 a b          | host 3 is not on switch b
          link a:3 b:3           | a line starts with switch
          """)
  void aBadLineIsRefusedWithItsNumberAndTheCause(String line, String cause) {
    assertThatThrownBy(() -> load(ring() + line.replace("\\n", "\n"), 4))
        .isInstanceOf(TopologyException.class)
        .hasMessageContainingAll("net:20: ", cause);
  }
}
