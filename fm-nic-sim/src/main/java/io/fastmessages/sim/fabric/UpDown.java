package io.fastmessages.sim.fabric;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Routes that go up, then down, and so cannot wait for each other in a cycle. The switches are
 * ordered breadth first from host 0's, and down means later in that order. A packet goes down as
 * soon as it can reach its destination that way, and otherwise up by the shortest way.
 */
public final class UpDown {
  private static final int FAR = Integer.MAX_VALUE / 2;

  private final Wiring wiring;
  private final int[] order;
  private final int[] place;

  /** For each plug, the switch beyond it, or -1. */
  private final int[] beyond;

  private final Cables up;
  private final Cables down;

  /** By destination switch, once needed: for each switch, a bit for each equally good port. */
  private final AtomicReferenceArray<int[]> exits;

  /**
   * The cables that lead one way from each switch, with switches named by their place in the order.
   *
   * @param first where each switch's cables begin in the other two
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Cables(int[] first, int[] ports, int[] ends) {
    /** Finds a switch's distance through its nearest neighbours, and returns the ports to them. */
    int choose(int at, int[] distance) {
      int least = FAR;
      for (int cable = first[at]; cable < first[at + 1]; cable++) {
        least = Math.min(least, distance[ends[cable]]);
      }
      if (least == FAR) {
        return 0;
      }
      distance[at] = least + 1;
      int chosen = 0;
      for (int cable = first[at]; cable < first[at + 1]; cable++) {
        chosen |= (distance[ends[cable]] == least ? 1 : 0) << ports[cable];
      }
      return chosen;
    }
  }

  public UpDown(Wiring wiring) {
    this.wiring = wiring;
    exits = new AtomicReferenceArray<>(wiring.switches());
    beyond = new int[wiring.plugs()];
    Arrays.setAll(beyond, plug -> wiring.beyond(plug / wiring.ports, plug % wiring.ports));
    place = new int[wiring.switches()];
    Arrays.fill(place, -1);
    int[] queue = new int[wiring.switches()];
    queue[0] = wiring.switchOf(0);
    place[queue[0]] = 0;
    int found = 1;
    for (int next = 0; next < found; next++) {
      for (int neighbour : wiring.neighbours(queue[next])) {
        if (place[neighbour] < 0) {
          place[neighbour] = found;
          queue[found++] = neighbour;
        }
      }
    }
    order = Arrays.copyOf(queue, found);
    up = cables(false);
    down = cables(true);
  }

  private Cables cables(boolean leadDown) {
    var cables =
        new Cables(new int[order.length + 1], new int[beyond.length], new int[beyond.length]);
    int count = 0;
    for (int at : order) {
      for (int port = 0; port < wiring.ports; port++) {
        int next = beyond[wiring.plug(at, port)];
        if (next >= 0 && isDown(at, next) == leadDown) {
          cables.ports[count] = port;
          cables.ends[count++] = place[next];
        }
      }
      cables.first[place[at] + 1] = count;
    }
    return cables;
  }

  /** Returns whether cables lead from host 0 to this switch. */
  public boolean reaches(int atSwitch) {
    return place[atSwitch] >= 0;
  }

  /** Returns whether a cable between these switches leads down. */
  public boolean isDown(int from, int to) {
    return place[to] > place[from];
  }

  /** Appends the route between two hosts. */
  void write(int from, int to, Route route) {
    int plug = wiring.plugOf(from);
    int at = wiring.switchOf(from);
    int goal = wiring.switchOf(to);
    if (at != goal) {
      int[] table = exitsTo(goal);
      // Each choice takes a digit, the destination's first: a Clos then gives every destination
      // its own way down, and a shift of all ranks meets no contention.
      int digits = to + wiring.hosts() * from;
      while (at != goal) {
        int ports = table[at];
        int choices = Integer.bitCount(ports);
        if (choices > 1) {
          ports = Integer.expand(1 << (digits % choices), ports);
          digits /= choices;
        }
        int out = wiring.plug(at, Integer.numberOfTrailingZeros(ports));
        wiring.addTurn(route, out - plug);
        plug = wiring.end(out);
        at = beyond[out];
      }
    }
    wiring.addTurn(route, wiring.plugOf(to) - plug);
  }

  private int[] exitsTo(int goal) {
    int[] table = exits.get(goal);
    if (table == null) {
      table = new int[place.length];
      int[] distance = new int[order.length];
      Arrays.fill(distance, FAR);
      distance[place[goal]] = 0;
      for (int at = place[goal] - 1; at >= 0; at--) {
        table[order[at]] = down.choose(at, distance);
      }
      for (int at = 0; at < order.length; at++) {
        if (distance[at] == FAR) {
          table[order[at]] = up.choose(at, distance);
        }
      }
      exits.set(goal, table);
    }
    return table;
  }
}
