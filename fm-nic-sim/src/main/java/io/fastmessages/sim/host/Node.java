package io.fastmessages.sim.host;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.BufferPool;
import io.fastmessages.sim.bus.HostSide;
import io.fastmessages.sim.bus.IoBus;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.Lanai;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LANai, its I/O bus and the processes that share them. The wire knows nodes, not ranks. */
public final class Node {
  private final Cluster cluster;
  private final int id;
  private final IoBus bus;
  private final List<HostProcess> processes;
  private @Nullable Lanai lanai;

  Node(Cluster cluster, int id, int ranks) {
    this.cluster = cluster;
    this.id = id;
    bus = new IoBus(cluster.board.machine());
    processes = IntStream.range(0, ranks).mapToObj(_ -> new HostProcess(cluster, this)).toList();
  }

  public int id() {
    return id;
  }

  /** Returns the size of the job. */
  public int ranks() {
    return cluster.size;
  }

  /** Returns the number of nodes in the job. */
  public int nodes() {
    return Math.ceilDiv(cluster.size, cluster.ranksPerNode);
  }

  public int nodeOf(int rank) {
    return rank / cluster.ranksPerNode;
  }

  public List<HostProcess> processes() {
    return processes;
  }

  public Machine machine() {
    return cluster.board.machine();
  }

  public EventQueue events() {
    return cluster.board.events();
  }

  public BufferPool pool() {
    return cluster.board.pool();
  }

  public IoBus bus() {
    return bus;
  }

  public Lanai lanai() {
    return Objects.requireNonNull(lanai, "the LANai has not booted");
  }

  /** Boots a program that addresses host memory itself. A free send slot wakes each process. */
  public Lanai boot(ControlProgram program) {
    return boot(program, new Unqueued());
  }

  /** Boots a program with the host that it is to reach. */
  public Lanai boot(ControlProgram program, HostSide host) {
    lanai =
        new Lanai(cluster.board, id, cluster.queues, cluster.extraSramBytes, program, bus, host);
    return lanai;
  }

  /** Has the ranks of this node and of another find each other lost. */
  public void lose(int peerNode, String cause) {
    for (HostProcess near : processes) {
      for (HostProcess far : cluster.nodes.get(peerNode).processes) {
        if (near.rank() != far.rank()) {
          near.lose(far.rank(), cause);
        }
      }
    }
  }

  /** Has the hardware do something at a virtual time. */
  public void at(long timePs, Runnable action) {
    events().schedule(Event.of(action), timePs, id);
  }

  private final class Unqueued implements HostSide {
    @Override
    public void sendSlotFreed() {
      processes.forEach(HostProcess::wake);
    }

    @Override
    public void peerLost(int peerNode, String cause) {
      lose(peerNode, cause);
    }
  }
}
