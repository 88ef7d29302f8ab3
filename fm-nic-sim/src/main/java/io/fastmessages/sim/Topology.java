package io.fastmessages.sim;

import io.fastmessages.sim.fabric.Routes;
import io.fastmessages.sim.fabric.Shapes;
import io.fastmessages.sim.fabric.UpDown;
import io.fastmessages.sim.fabric.Wiring;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster is cabled, the routes through it, and how fast each host is. Hosts and switches are
 * numbered from 0, and a host's number is its rank unless {@code node.ranks} puts several on each.
 * Immutable.
 */
public final class Topology {
  /** Names one switch, or a Clos when the hosts need more. */
  public static final String AUTO = "auto";

  private static final int LEAST_PORTS = 4;
  private static final Pattern MESH = Pattern.compile("mesh:([1-9]\\d{0,3})x([1-9]\\d{0,3})");
  private static final Pattern IRREGULAR = Pattern.compile("irregular:([1-9]\\d{0,8})");

  private final String name;
  private final Wiring wiring;
  private final UpDown upDown;
  private final Routes routes;
  private final List<Double> speeds;

  Topology(String name, Wiring wiring, Routes routes, List<Double> speeds) {
    this.name = name;
    this.wiring = wiring;
    this.upDown = new UpDown(wiring);
    this.routes = routes;
    this.speeds = speeds;
  }

  /**
   * Returns {@code auto}, {@code single}, {@code clos}, {@code mesh:XxY}, {@code
   * irregular:SWITCHES} or the topology in a file.
   *
   * @param ports the size of a switch, from 4 to 32; {@code single} and a file ignore it
   * @param seed chooses the irregular network
   * @throws TopologyException naming the cause, and for a file the line
   */
  public static Topology of(String specOrFile, int hosts, int ports, long seed) {
    checkSize(hosts);
    if (ports < LEAST_PORTS || ports > Wiring.MOST_PORTS) {
      throw new TopologyException(
          "a switch has from %s to %s ports, not %s"
              .formatted(LEAST_PORTS, Wiring.MOST_PORTS, ports));
    }
    Wiring wiring;
    try {
      wiring = shape(specOrFile, hosts, ports, seed);
    } catch (IllegalArgumentException e) {
      throw new TopologyException("topology " + specOrFile + ": " + e.getMessage());
    }
    if (wiring != null) {
      Routes routes = Routes.of(wiring, Map.of());
      return new Topology(specOrFile, wiring, routes, Collections.nCopies(hosts, 1.0));
    }
    Path file = TextFile.find(specOrFile).orElseThrow(() -> notFound(specOrFile));
    return TopologyFile.read(file, hosts);
  }

  private static TopologyException notFound(String spec) {
    return new TopologyException(
        "no topology or file '%s'; give single, clos, mesh:XxY, irregular:SWITCHES or a file"
            .formatted(spec));
  }

  private static @Nullable Wiring shape(String spec, int hosts, int ports, long seed) {
    Matcher mesh = MESH.matcher(spec);
    if (mesh.matches()) {
      return Shapes.mesh(
          hosts, ports, Integer.parseInt(mesh.group(1)), Integer.parseInt(mesh.group(2)));
    }
    Matcher irregular = IRREGULAR.matcher(spec);
    if (irregular.matches()) {
      return Shapes.irregular(hosts, ports, Integer.parseInt(irregular.group(1)), seed);
    }
    return switch (spec) {
      case AUTO -> hosts <= ports ? Shapes.single(hosts) : Shapes.clos(hosts, ports);
      case "single" -> Shapes.single(hosts);
      case "clos" -> Shapes.clos(hosts, ports);
      default -> null;
    };
  }

  /**
   * Returns a copy in which each host's processor is so many times as fast as the machine's.
   *
   * @throws TopologyException unless there is one speed for each host, from 0.001 to 1000
   */
  public Topology withSpeeds(double[] speeds) {
    if (speeds.length != hosts()) {
      throw new TopologyException(hosts() + " hosts need as many speeds, not " + speeds.length);
    }
    List<Double> checked = DoubleStream.of(speeds).mapToObj(s -> checkSpeed(s, "")).toList();
    return new Topology(name, wiring, routes, checked);
  }

  static double checkSpeed(double speed, String where) {
    if (speed >= 0.001 && speed <= 1000) {
      return speed;
    }
    throw new TopologyException(where + "a speed is from 0.001 to 1000, not " + speed);
  }

  /** Returns the number of hosts. */
  public int hosts() {
    return wiring.hosts();
  }

  /** Returns the number of switches. */
  public int switches() {
    return wiring.switches();
  }

  /** Returns how many times as fast as the machine's a host's processor is. */
  public double speed(int host) {
    return speeds.get(host);
  }

  /** Returns the switch that a host is plugged into. */
  public int switchOf(int host) {
    return wiring.switchOf(host);
  }

  /** Returns the switches one cable away from a switch, each once. */
  public List<Integer> neighbours(int atSwitch) {
    return wiring.neighbours(Objects.checkIndex(atSwitch, switches()));
  }

  /** Returns whether going from a switch to its neighbour is going down, away from host 0. */
  public boolean isDown(int from, int to) {
    return upDown.isDown(from, to);
  }

  /** Returns the switches that a packet passes between two hosts. */
  public List<Integer> route(int from, int to) {
    return routes.switches(from, to);
  }

  /**
   * Returns links on which packets could wait for each other in a circle, or an empty list if the
   * routes cannot deadlock. It follows the route of every pair of hosts, so its time grows with the
   * square of their number.
   */
  public List<String> channelCycle() {
    return routes.channelCycle();
  }

  Routes routes() {
    return routes;
  }

  static int checkSize(int ranks) {
    if (ranks < 1 || ranks > Myrinet.MAX_RANKS) {
      throw new TopologyException(
          "a simulated network has from 1 to " + Myrinet.MAX_RANKS + " ranks, not " + ranks);
    }
    return ranks;
  }

  @Override
  public String toString() {
    return name;
  }
}
