package io.fastmessages.sim.recorder;

import static io.fastmessages.sim.trace.Message.NONE;

import io.fastmessages.sim.LinkUse;
import io.fastmessages.sim.Topology;
import io.fastmessages.sim.trace.Activity;
import io.fastmessages.sim.trace.Cut;
import io.fastmessages.sim.trace.Deadlock;
import io.fastmessages.sim.trace.Flow;
import io.fastmessages.sim.trace.Part;
import io.fastmessages.sim.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects a trace from the probes that the parts of a traced cluster hold; in any other they hold
 * null. Nothing here acts on the simulation. All calls need the scheduler's lock.
 */
public final class Recorder {
  /** The most slices, stages of packets and changes of counters. Each takes about 22 bytes. */
  static final int MOST_RECORDS = 10_000_000;

  private static final long NO_GAP = Long.MAX_VALUE;

  private final Activities activities = new Activities();
  final Messages messages = new Messages();
  final Marks marks = new Marks(messages, activities);
  final Counters counters = new Counters();

  private final Tracks tracks;
  private final Topology topology;
  private final int ranks;
  private final int ranksPerNode;
  private final int mostMessages;

  /** By source and destination. A row is made when it is first needed. */
  private final @Nullable Pair[][] pairs;

  private @Nullable Deadlock deadlock;

  /** The messages whose true start is known, and the latest start of one more than the limit. */
  private int timed;

  private long horizonPs;

  /** From when on something is missing, and whether that is for want of records. */
  private long gapPs = NO_GAP;

  private boolean full;

  public Recorder(Topology topology, int ranks, int ranksPerNode, int mostMessages) {
    this.ranks = ranks;
    this.ranksPerNode = ranksPerNode;
    this.topology = topology;
    this.mostMessages = mostMessages;
    tracks = new Tracks(ranks, activities);
    pairs = new Pair[ranks][0];
  }

  /** Returns the rank under which a node's shared hardware is recorded. */
  int firstRank(int node) {
    return node * ranksPerNode;
  }

  int nodeOf(int rank) {
    return rank / ranksPerNode;
  }

  Pair pair(int source, int destination) {
    if (pairs[source].length == 0) {
      pairs[source] = new Pair[ranks];
    }
    Pair pair = pairs[source][destination];
    if (pair == null) {
      pair = new Pair();
      pairs[source][destination] = pair;
    }
    return pair;
  }

  /** Counts a message, and returns its id or none if the trace is cut. */
  int addMessage(int source, int destination, int handler, long bytes, int packets, long timePs) {
    Pair pair = pair(source, destination);
    pair.messages++;
    pair.bytes += bytes;
    if ((timed > mostMessages && timePs > horizonPs) || isFull(timePs)) {
      return NONE;
    }
    int message = messages.add(source, destination, handler, bytes, packets);
    messages.setStart(message, timePs);
    return message;
  }

  /** Notes the true time of the call that sent a message, be it kept or not. */
  void started(int message, long timePs) {
    if (message == NONE) {
      gapPs = Math.min(gapPs, timePs);
      return;
    }
    messages.setStart(message, timePs);
    if (timed++ <= mostMessages) {
      horizonPs = Math.max(horizonPs, timePs);
    }
  }

  boolean isFull(long timePs) {
    if (!full && marks.count() + tracks.count() + counters.count() >= MOST_RECORDS) {
      full = true;
      gapPs = Math.min(gapPs, timePs);
    }
    return full;
  }

  private @Nullable Cut cut(long timePs) {
    if (timePs == NO_GAP) {
      return null;
    }
    boolean byMessages = messages.count() > mostMessages;
    String notice =
        String.format(
            Locale.ROOT,
            "The trace is cut at %.3f us of virtual time, where it reached its limit of %,d %s."
                + " The traffic and the links' use cover the whole run.",
            timePs / 1e6,
            byMessages ? mostMessages : MOST_RECORDS,
            byMessages ? "messages" : "records");
    return new Cut(timePs, notice);
  }

  private boolean covers(long timePs) {
    return timePs < gapPs;
  }

  /** Adds a slice. Beyond the cut, only those of the messages that were kept. */
  void slice(int rank, Part part, long fromPs, long untilPs, Activity activity, int mark) {
    if (fromPs < untilPs && !isFull(fromPs) && (mark != NONE || covers(fromPs))) {
      tracks.add(rank, part, fromPs, untilPs, activity, marks.message(mark));
    }
  }

  void change(int counter, long timePs, int by) {
    if (by != 0 && !isFull(timePs) && covers(timePs)) {
      counters.change(counter, timePs, by);
    }
  }

  /** Notes that a packet held its sender's link. */
  public void heldLink(int node, int mark, long fromPs, long untilPs) {
    slice(firstRank(node), Part.LINK, fromPs, untilPs, Activities.ON_LINK, mark);
  }

  /** Returns the mark of a packet whose head moved, and then stood before a link that was held. */
  public int blocked(int node, int mark, long fromPs, long untilPs) {
    int rank = firstRank(node);
    int moved = marks.extend(mark, fromPs, Activities.CROSS, Leg.WIRE, rank);
    return marks.extend(moved, untilPs, Activities.AWAIT_LINK, Leg.WIRE, rank);
  }

  /** Returns the mark of a packet whose head arrived, was let in, and was followed by its tail. */
  public int crossed(int node, int receiver, int mark, long headPs, long inPs, long tailPs) {
    int rank = firstRank(node);
    int arrived = marks.extend(mark, headPs, Activities.CROSS, Leg.WIRE, rank);
    int letIn =
        marks.extend(arrived, inPs, Activities.AWAIT_RECEIVE_DMA, Leg.WIRE, firstRank(receiver));
    return marks.extend(letIn, tailPs, Activities.STREAM, Leg.WIRE, rank);
  }

  /** Keeps the first deadlock; any later one follows from it. */
  public void deadlocked(Deadlock found) {
    if (deadlock == null) {
      deadlock = found;
    }
  }

  public Trace trace(String machine, List<LinkUse> links) {
    var kept = new Excerpt(messages, mostMessages, gapPs);
    long endPs =
        IntStream.range(0, kept.size())
            .mapToLong(index -> marks.end(kept.row(index)))
            .reduce(tracks.endPs(kept), Math::max);
    return new Trace(
        machine,
        topology,
        endPs,
        tracks.tracks(kept),
        new View<>(kept.size(), index -> marks.life(kept.row(index), index)),
        counters.counters(kept.cutPs),
        links,
        traffic(),
        deadlock,
        cut(kept.cutPs));
  }

  private List<Flow> traffic() {
    List<Flow> flows = new ArrayList<>();
    for (int source = 0; source < ranks; source++) {
      for (int to = 0; to < pairs[source].length; to++) {
        Pair pair = pairs[source][to];
        if (pair != null && pair.messages > 0) {
          flows.add(new Flow(source, to, pair.messages, pair.bytes));
        }
      }
    }
    return List.copyOf(flows);
  }
}
