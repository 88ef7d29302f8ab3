package io.fastmessages.sim;

import static io.fastmessages.sim.TextFile.quote;

import io.fastmessages.sim.fabric.Routes;
import io.fastmessages.sim.fabric.UpDown;
import io.fastmessages.sim.fabric.Wiring;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads a topology file, whose lines may come in any order. */
final class TopologyFile {
  private static final int MOST_MIB = 4;
  private static final Pattern SPACE = Pattern.compile("[\\h\\s\uFEFF]+");
  private static final Pattern NAME = Pattern.compile("\\w+");
  private static final Pattern WHOLE = Pattern.compile("\\d{1,9}");
  private static final Pattern COLON = Pattern.compile(" ?: ?");
  private static final Map<String, String> FORMS =
      Map.of(
          "switch", "switch NAME PORTS",
          "host", "host RANK SWITCH:PORT [speed FACTOR]",
          "cable", "cable SWITCH:PORT SWITCH:PORT",
          "route", "route FROM TO SWITCH...");

  private final Path file;
  private final int ranks;
  private final Wiring wiring;
  private final List<Line> lines = new ArrayList<>();
  private final Map<String, Switch> switches = new HashMap<>();
  private final TreeMap<Integer, Host> hosts = new TreeMap<>();
  private final Map<Routes.Pair, List<Integer>> routes = new HashMap<>();

  /** The line that first used each name, port, rank and route. */
  private final Map<String, Integer> taken = new HashMap<>();

  private record Line(int number, String kind, List<String> words) {}

  private record Switch(int number, int ports) {}

  private record Host(Line line, int atSwitch, double speed) {}

  private TopologyFile(Path file, int ranks) {
    this.file = file;
    this.ranks = ranks;
    wiring = new Wiring(ranks, Wiring.MOST_PORTS);
  }

  /** Returns the file's network with its first {@code ranks} hosts. */
  static Topology read(Path file, int ranks) {
    return new TopologyFile(file, ranks)
        .parse(TextFile.lines(file, MOST_MIB, TopologyException::new));
  }

  private Topology parse(List<String> texts) {
    for (int i = 0; i < texts.size(); i++) {
      split(i + 1, texts.get(i));
    }
    if (lines.isEmpty()) {
      throw new TopologyException(
          file
              + ": it has no switch or host; write them as "
              + FORMS.get("switch")
              + " and "
              + FORMS.get("host"));
    }
    each("switch", this::addSwitch);
    each("host", this::addHost);
    each("cable", this::addCable);
    each("route", this::addRoute);
    List<Double> speeds = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      Host host = hosts.get(rank);
      if (host == null) {
        throw new TopologyException(
            "%s: there is no host %s, and %s ranks need hosts 0 to %s"
                .formatted(file, rank, ranks, ranks - 1));
      }
      speeds.add(host.speed());
    }
    var upDown = new UpDown(wiring);
    hosts.forEach(
        (rank, host) -> {
          if (!upDown.reaches(host.atSwitch())) {
            throw refuse(host.line(), "host " + rank + " is unreachable from host 0");
          }
        });
    return new Topology(file.toString(), wiring, Routes.of(wiring, routes), speeds);
  }

  private void split(int number, String text) {
    int comment = text.indexOf('#');
    String statement =
        SPACE.matcher(comment < 0 ? text : text.substring(0, comment)).replaceAll(" ").strip();
    if (!statement.isEmpty()) {
      List<String> words = List.of(COLON.matcher(statement).replaceAll(":").split(" "));
      var line = new Line(number, words.getFirst().toLowerCase(Locale.ROOT), words);
      if (!FORMS.containsKey(line.kind())) {
        throw refuse(
            line, "a line starts with switch, host, cable, route or #, not " + quote(words.get(0)));
      }
      lines.add(line);
    }
  }

  private void each(String kind, Consumer<Line> action) {
    lines.stream().filter(line -> line.kind().equals(kind)).forEach(action);
  }

  private void addSwitch(Line line) {
    List<String> words = line.words();
    requireForm(line, words.size() == 3);
    String name = words.get(1);
    if (!NAME.matcher(name).matches()) {
      throw refuse(line, "a name is made of a-z, A-Z, 0-9 and _, unlike " + quote(name));
    }
    take(line, "the name " + name);
    if (switches.size() == Wiring.MOST_SWITCHES) {
      throw refuse(line, "a network has at most " + Wiring.MOST_SWITCHES + " switches");
    }
    int ports = whole(line, words.get(2), "the number of ports", 1, Wiring.MOST_PORTS);
    switches.put(name, new Switch(wiring.addSwitch(name), ports));
  }

  private void addHost(Line line) {
    List<String> words = line.words();
    boolean hasSpeed = words.size() == 5 && words.get(3).equalsIgnoreCase("speed");
    requireForm(line, words.size() == 3 || hasSpeed);
    int rank = rank(line, words.get(1));
    take(line, "rank " + rank);
    int plug = plug(line, words.get(2));
    double speed = hasSpeed ? speed(line, words.get(4)) : 1;
    hosts.put(rank, new Host(line, plug / Wiring.MOST_PORTS, speed));
    if (rank < ranks) {
      wiring.addHost(rank, plug);
    }
  }

  private double speed(Line line, String word) {
    Number speed =
        Decimals.parse(word)
            .orElseThrow(() -> refuse(line, "a speed is a number such as 0.5, not " + quote(word)));
    return Topology.checkSpeed(speed.doubleValue(), where(line));
  }

  private void addCable(Line line) {
    requireForm(line, line.words().size() == 3);
    int plug = plug(line, line.words().get(1));
    int other = plug(line, line.words().get(2));
    if (plug / Wiring.MOST_PORTS == other / Wiring.MOST_PORTS) {
      throw refuse(line, "the cable joins a switch to itself");
    }
    wiring.addCable(plug, other);
  }

  private void addRoute(Line line) {
    List<String> words = line.words();
    requireForm(line, words.size() >= 4);
    var pair = new Routes.Pair(rank(line, words.get(1)), rank(line, words.get(2)));
    take(line, "the route from " + pair.from() + " to " + pair.to());
    List<Integer> way = new ArrayList<>();
    for (int i = 3; i < words.size(); i++) {
      int next = named(line, words.get(i)).number();
      if (i > 3 && wiring.plugTowards(way.getLast(), next) < 0) {
        throw refuse(line, "no cable joins " + words.get(i - 1) + " and " + words.get(i));
      }
      way.add(next);
    }
    requireHostOn(line, pair.from(), words.get(3));
    requireHostOn(line, pair.to(), words.getLast());
    routes.put(pair, way);
  }

  private void requireHostOn(Line line, int rank, String name) {
    Host host = hosts.get(rank);
    if (host == null || host.atSwitch() != named(line, name).number()) {
      throw refuse(line, "host " + rank + " is not on switch " + name);
    }
  }

  private int plug(Line line, String word) {
    int colon = word.indexOf(':');
    requireForm(line, colon > 0);
    String name = word.substring(0, colon);
    Switch at = named(line, name);
    int port = whole(line, word.substring(colon + 1), "a port of " + name, 0, at.ports() - 1);
    take(line, "port " + name + ":" + port);
    return wiring.plug(at.number(), port);
  }

  private Switch named(Line line, String name) {
    Switch found = switches.get(name);
    if (found == null) {
      throw refuse(line, "there is no switch " + quote(name));
    }
    return found;
  }

  private int rank(Line line, String word) {
    return whole(line, word, "a rank", 0, Myrinet.MAX_RANKS - 1);
  }

  private int whole(Line line, String word, String what, int least, int most) {
    int value = WHOLE.matcher(word).matches() ? Integer.parseInt(word) : -1;
    if (value < least || value > most) {
      throw refuse(line, "%s is from %s to %s, not %s".formatted(what, least, most, quote(word)));
    }
    return value;
  }

  private void take(Line line, String what) {
    Integer other = taken.putIfAbsent(what, line.number());
    if (other != null) {
      throw refuse(line, what + " is used twice: here and on line " + other);
    }
  }

  private void requireForm(Line line, boolean holds) {
    if (!holds) {
      throw refuse(line, "write it as: " + FORMS.get(line.kind()));
    }
  }

  private String where(Line line) {
    return TextFile.where(file, line.number());
  }

  private TopologyException refuse(Line line, String cause) {
    return new TopologyException(where(line) + cause);
  }
}
