package io.fastmessages.sim;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.NodeProgram;
import io.fastmessages.Settings;
import io.fastmessages.job.Rank;
import io.fastmessages.nic.Nic;
import io.fastmessages.sim.bus.Board;
import io.fastmessages.sim.bus.BufferPool;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.engine.Run;
import io.fastmessages.sim.engine.Scheduler;
import io.fastmessages.sim.fabric.Fabric;
import io.fastmessages.sim.host.Architecture;
import io.fastmessages.sim.host.Catalog;
import io.fastmessages.sim.host.Cluster;
import io.fastmessages.sim.host.SimNic;
import io.fastmessages.sim.lanai.Queues;
import io.fastmessages.sim.recorder.Recorder;
import io.fastmessages.sim.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A simulated Myrinet cluster, with {@code node.ranks} ranks on each node. Under {@link #run}, or
 * driven by one thread, the same program, machine and seed give the same results and the same
 * virtual times.
 */
public final class Myrinet implements Network {
  /** The most ranks of a simulated cluster. */
  public static final int MAX_RANKS = 4096;

  /** The messages that {@link #startTrace()} keeps. */
  public static final int TRACE_MESSAGES = 100_000;

  private final Machine machine;
  private final Topology topology;
  private final Scheduler scheduler;
  private final Fabric fabric;
  private final Cluster cluster;
  private final List<Rank> ranks = new ArrayList<>();
  private final AtomicBoolean spent = new AtomicBoolean();
  private @Nullable Recorder recorder;

  private Myrinet(Machine machine, Topology topology, int size, Settings settings, long seed) {
    this.topology = topology;
    this.machine = machine;
    Architecture architecture = Catalog.create(machine);
    Queues queues = architecture.queues();
    requireSram(machine, queues, architecture.extraSramBytes());
    var events = new EventQueue(size, seed);
    scheduler = new Scheduler(events, patience(machine));
    fabric = new Fabric(events, machine, topology.routes(), queues.slotBytes(), seed);
    var board = new Board(machine, events, fabric, new BufferPool());
    cluster = new Cluster(board, scheduler, architecture, size);
    int ranksPerNode = machine.integer(Cluster.RANKS_KEY);
    for (SimNic nic : cluster.nics()) {
      ranks.add(new Rank(nic, settings));
      scheduler.setSpeed(nic.rank(), topology.speed(nic.rank() / ranksPerNode));
    }
    scheduleCrash(events);
  }

  private void scheduleCrash(EventQueue events) {
    int rank = machine.integer("faults.crash_rank");
    if (rank >= size()) {
      throw machine.refuse("faults.crash_rank", "there is no rank " + rank + " among " + size());
    }
    if (rank >= 0) {
      long time = Picos.ofNanos(1e3 * machine.number("faults.crash_at_us"));
      events.schedule(Event.of(() -> rank(rank).kill("its node crashed")), time, rank);
    }
  }

  /**
   * Returns a cluster of one of {@link Machine#names}, or of the machine in a file.
   *
   * @throws MachineException if the machine cannot be read or built
   */
  public static Myrinet create(String machineNameOrFile, int size) {
    return create(Machine.load(machineNameOrFile), size);
  }

  /** Returns a cluster with the default settings and seed 0. */
  public static Myrinet create(Machine machine, int size) {
    return create(machine, size, Settings.defaults(), 0);
  }

  /** Returns a cluster whose seed decides which node goes first when two act at one instant. */
  public static Myrinet create(Machine machine, int size, Settings settings, long seed) {
    int ports = machine.integer("switch.ports");
    Topology topology = Topology.of(Topology.AUTO, nodesFor(machine, size), ports, seed);
    return create(machine, topology, size, settings, seed);
  }

  /** Returns a cluster that fills each host of a topology. The seed also draws the faults. */
  public static Myrinet create(Machine machine, Topology topology, Settings settings, long seed) {
    int size = topology.hosts() * machine.integer(Cluster.RANKS_KEY);
    return create(machine, topology, size, settings, seed);
  }

  /** Returns so many ranks on a topology of the {@linkplain #nodesFor nodes that they need}. */
  public static Myrinet create(
      Machine machine, Topology topology, int size, Settings settings, long seed) {
    int nodes = nodesFor(machine, size);
    if (nodes != topology.hosts()) {
      throw new TopologyException(
          "%s ranks need %s hosts, not %s".formatted(size, nodes, topology.hosts()));
    }
    return new Myrinet(machine, topology, size, settings, seed);
  }

  /** Returns the values of {@code node.interface} that are installed, {@code fm} first. */
  public static List<String> interfaces() {
    return Catalog.names();
  }

  /** Returns the nodes that so many ranks take, each node being filled before the next. */
  public static int nodesFor(Machine machine, int size) {
    return Math.ceilDiv(Topology.checkSize(size), machine.integer(Cluster.RANKS_KEY));
  }

  private static void requireSram(Machine machine, Queues queues, int extraBytes) {
    int code = machine.integer("lanai.code_bytes") + extraBytes;
    int sram = machine.integer("lanai.sram_bytes");
    if (code + queues.sramBytes() > sram) {
      throw machine.refuse(
          "lanai.sram_bytes",
          "%s bytes cannot hold %s of code and %s + %s queue slots of %s, which need %s"
              .formatted(
                  sram,
                  code,
                  queues.sendSlots(),
                  queues.receiveSlots(),
                  queues.slotBytes(),
                  code + queues.sramBytes()));
    }
  }

  private static Scheduler.Patience patience(Machine machine) {
    return new Scheduler.Patience(
        TimeUnit.MILLISECONDS.toNanos(machine.integer("simulator.grace_ms")),
        TimeUnit.MILLISECONDS.toNanos(machine.integer("simulator.watchdog_ms")),
        machine.integer("simulator.polling_ms") * Picos.PER_MILLI);
  }

  /** Returns the machine that is simulated. */
  public Machine machine() {
    return machine;
  }

  /** Returns how the cluster is cabled. */
  public Topology topology() {
    return topology;
  }

  @Override
  public int size() {
    return ranks.size();
  }

  @Override
  public Endpoint endpoint(int rank) {
    return rank(rank).endpoint();
  }

  private Rank rank(int rank) {
    return ranks.get(Nic.checkRank(rank, size()));
  }

  /**
   * {@inheritDoc}
   *
   * @throws DeadlockException if the ranks can make no more progress
   */
  @Override
  public void run(NodeProgram program) {
    if (spent.getAndSet(true)) {
      throw new IllegalStateException("this network has run or is closed: create another");
    }
    new Run(scheduler, ranks, program, () -> killAll("a rank failed")).execute();
  }

  @Override
  public void kill(int rank) {
    rank(rank).kill("the rank was killed");
  }

  /** Returns how far the simulation has come. Any thread may ask, during a run or after it. */
  public Progress progress() {
    scheduler.lock();
    try {
      return new Progress(scheduler.events().now() / Picos.PER_NANO, fabric.delivered());
    } finally {
      scheduler.unlock();
    }
  }

  /** Returns the use so far of every link, the hosts' first. Any thread may ask. */
  public List<LinkUse> links() {
    scheduler.lock();
    try {
      return fabric.use();
    } finally {
      scheduler.unlock();
    }
  }

  /** Records a {@link #trace} of up to {@link #TRACE_MESSAGES} messages. */
  public void startTrace() {
    startTrace(TRACE_MESSAGES);
  }

  /**
   * Records a {@link #trace}, which changes no virtual time. It is {@linkplain Trace#cut cut} after
   * the earliest so many messages, or after ten million records: a packet takes up to about fifty.
   *
   * @throws IllegalStateException if the cluster has been used or is traced already
   */
  public void startTrace(int mostMessages) {
    if (mostMessages < 1) {
      throw new IllegalArgumentException("a trace keeps at least 1 message, not " + mostMessages);
    }
    scheduler.locked(
        () -> {
          if (recorder != null || spent.get() || scheduler.hasBeenUsed()) {
            throw new IllegalStateException("start a trace once, before the cluster is used");
          }
          var started =
              new Recorder(topology, size(), machine.integer(Cluster.RANKS_KEY), mostMessages);
          recorder = started;
          scheduler.recordWith(started);
          fabric.recordWith(started);
          cluster.recordWith(started);
        });
  }

  /**
   * Returns what was recorded. Ask once the ranks have stopped, be it by a failure or a deadlock.
   *
   * @throws IllegalStateException if no trace was started
   */
  public Trace trace() {
    scheduler.lock();
    try {
      if (recorder == null) {
        throw new IllegalStateException("there is no trace: call startTrace before the run");
      }
      return recorder.trace(machine.name(), fabric.use());
    } finally {
      scheduler.unlock();
    }
  }

  @Override
  public void close() {
    spent.set(true);
    killAll("its network was closed");
  }

  private void killAll(String cause) {
    scheduler.locked(
        () -> {
          cluster.end();
          ranks.forEach(rank -> rank.kill(cause));
        });
  }
}
