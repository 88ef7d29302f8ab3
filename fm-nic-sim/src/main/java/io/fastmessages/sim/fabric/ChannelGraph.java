package io.fastmessages.sim.fabric;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Which links a packet may wait for while it holds another. A link is the plug that it leaves. */
final class ChannelGraph {
  private final Wiring wiring;

  /**
   * For each link between switches, a bit for each port by which some route leaves it for another.
   */
  private final int[] awaited;

  /** Follows the route of every pair of hosts, in a network of several switches. */
  ChannelGraph(Routes routes) {
    wiring = routes.wiring;
    awaited = new int[wiring.plugs()];
    var route = new Route();
    for (int to = 0; to < wiring.hosts(); to++) {
      for (int from = 0; from < wiring.hosts(); from++) {
        routes.write(from, to, route);
        follow(wiring.plugOf(from), route);
      }
    }
  }

  private void follow(int start, Route route) {
    int held = wiring.turn(start, route, 0);
    for (int at = 1; at < route.length() - 1; at++) {
      int next = wiring.turn(wiring.end(held), route, at);
      awaited[held] |= 1 << (next % wiring.ports);
      held = next;
    }
  }

  /** Returns the names of links that wait for each other in a circle, or none. */
  List<String> cycle() {
    dropHarmless();
    int link = IntStream.range(0, awaited.length).filter(at -> awaited[at] != 0).min().orElse(-1);
    if (link < 0) {
      return List.of();
    }
    Set<Integer> seen = new LinkedHashSet<>();
    while (seen.add(link)) {
      link =
          wiring.plug(
              wiring.end(link) / wiring.ports, Integer.numberOfTrailingZeros(awaited[link]));
    }
    List<Integer> walk = new ArrayList<>(seen);
    return walk.subList(walk.indexOf(link), walk.size()).stream()
        .map(plug -> wiring.name(plug) + " -> " + wiring.name(wiring.end(plug)))
        .toList();
  }

  /** A link that waits for none is in no cycle. What is left waits for something that is left. */
  private void dropHarmless() {
    var harmless = new ArrayDeque<Integer>();
    IntStream.range(0, awaited.length).filter(at -> awaited[at] == 0).forEach(harmless::add);
    while (!harmless.isEmpty()) {
      int link = harmless.pop();
      int bit = 1 << (link % wiring.ports);
      for (int port = 0; port < wiring.ports; port++) {
        int earlier = wiring.end(wiring.plug(link / wiring.ports, port));
        if (earlier >= 0 && (awaited[earlier] & bit) != 0) {
          awaited[earlier] &= ~bit;
          if (awaited[earlier] == 0) {
            harmless.add(earlier);
          }
        }
      }
    }
  }
}
