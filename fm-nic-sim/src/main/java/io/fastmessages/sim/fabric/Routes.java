package io.fastmessages.sim.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The route from each host to each: the user's where there is one, and otherwise up, then down. */
public final class Routes {
  /** The mapper's probes grow with the square of the switches. */
  private static final int MOST_SWITCHES_MAPPED = 32;

  final Wiring wiring;
  private final UpDown upDown;
  private final Map<Pair, List<Integer>> given;

  /** A sending and a receiving host. */
  public record Pair(int from, int to) {}

  Routes(Wiring wiring, UpDown upDown, Map<Pair, List<Integer>> given) {
    this.wiring = wiring;
    this.upDown = upDown;
    this.given = given;
  }

  /**
   * Routes a small network from the mapper's map, and a large one, to the same effect, directly.
   *
   * @param given for some pairs, the switches to pass
   */
  public static Routes of(Wiring wiring, Map<Pair, List<Integer>> given) {
    boolean mapped = wiring.switches() > 1 && wiring.switches() <= MOST_SWITCHES_MAPPED;
    Wiring map = mapped ? Mapper.map(wiring.hosts(), probe -> wiring.follow(0, probe)) : wiring;
    return new Routes(wiring, new UpDown(map), given);
  }

  boolean canDeadlock() {
    return !given.isEmpty();
  }

  void write(int from, int to, Route route) {
    route.clear();
    List<Integer> switches = given.isEmpty() ? null : given.get(new Pair(from, to));
    if (switches == null) {
      upDown.write(from, to, route);
      return;
    }
    int plug = wiring.plugOf(from);
    for (int i = 1; i < switches.size(); i++) {
      int out = wiring.plugTowards(switches.get(i - 1), switches.get(i));
      wiring.addTurn(route, out - plug);
      plug = wiring.end(out);
    }
    wiring.addTurn(route, wiring.plugOf(to) - plug);
  }

  /** Returns the switches that a packet passes. */
  public List<Integer> switches(int from, int to) {
    var route = new Route();
    write(from, to, route);
    List<Integer> switches = new ArrayList<>();
    int plug = wiring.plugOf(from);
    for (int at = 0; at < route.length(); at += wiring.bytesPerTurn) {
      switches.add(plug / wiring.ports);
      plug = wiring.end(wiring.turn(plug, route, at));
    }
    return List.copyOf(switches);
  }

  /** Returns links of which some route takes each just before the next, in a circle, or none. */
  public List<String> channelCycle() {
    return wiring.switches() == 1 ? List.of() : new ChannelGraph(this).cycle();
  }
}
