package io.fastmessages.sim.host;

import io.fastmessages.sim.bus.Board;
import io.fastmessages.sim.engine.Scheduler;
import io.fastmessages.sim.lanai.Queues;
import io.fastmessages.sim.recorder.Recorder;
import java.util.ArrayList;
import java.util.List;

/** The nodes of a job and the ranks on them, as an architecture builds them. */
public final class Cluster {
  /** The machine key of the number of ranks on a node. */
  public static final String RANKS_KEY = "node.ranks";

  final Board board;
  final Queues queues;
  final int extraSramBytes;
  final Scheduler scheduler;
  final Roster roster;
  final Plan plan;
  final int size;
  final int ranksPerNode;
  final List<Node> nodes = new ArrayList<>();
  private final List<SimNic> nics = new ArrayList<>();

  /** Builds so many ranks, and fills each node before the next. */
  public Cluster(Board board, Scheduler scheduler, Architecture architecture, int size) {
    this.board = board;
    this.scheduler = scheduler;
    this.size = size;
    queues = architecture.queues();
    extraSramBytes = architecture.extraSramBytes();
    ranksPerNode = board.machine().integer(RANKS_KEY);
    roster = new Roster(board.events());
    plan = Plan.of(board, architecture, size);
    while (nics.size() < size) {
      var node = new Node(this, nodes.size(), Math.min(ranksPerNode, size - nics.size()));
      nodes.add(node);
      List<? extends Carrier> carriers = architecture.build(node);
      for (HostProcess process : node.processes()) {
        process.protocol.connect(carriers.get(process.rank() % ranksPerNode));
        nics.add(new SimNic(this, process));
      }
    }
  }

  public List<SimNic> nics() {
    return nics;
  }

  public void recordWith(Recorder recorder) {
    for (Node node : nodes) {
      node.processes().forEach(process -> process.protocol.recordWith(recorder));
      node.lanai().recordWith(recorder);
    }
  }

  /** Notes that every rank is about to be killed, so that none need hear of the others. */
  public void end() {
    roster.end();
  }
}
