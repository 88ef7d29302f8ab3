package io.fastmessages.bench;

import com.google.gson.annotations.SerializedName;
import io.fastmessages.Endpoint;
import io.fastmessages.LocalNic;
import io.fastmessages.Network;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import io.fastmessages.net.Cluster;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.Topology;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a job runs on, as the options {@code --nic}, {@code --machine}, {@code --topology}, {@code
 * --set} and {@code --seed} give it.
 *
 * @param machine a shipped machine's name or a file's path; only the simulator reads it
 * @param overrides {@code KEY=VALUE} texts, applied in order: one of {@link Settings#keys()}
 *     changes the endpoints' settings, any other key the simulated machine
 * @param topology what {@link Topology#of} takes; only the simulator reads it
 */
public record Platform(
    Nic nic, String machine, List<String> overrides, long seed, String topology) {
  /** The machine simulated when none is named. */
  public static final String DEFAULT_MACHINE = "sparc-1995";

  /** The seed used when none is given. */
  public static final long DEFAULT_SEED = 1;

  /** The kinds of NIC. Each prints as it is written on the command line. */
  public enum Nic {
    @SerializedName("sim")
    SIM,
    @SerializedName("threads")
    THREADS,
    @SerializedName("processes")
    PROCESSES,
    @SerializedName("net")
    NET;

    /** Returns whether each rank is a process of its own. */
    public boolean startsProcesses() {
      return this == PROCESSES || this == NET;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Refuses an override that is not of the form {@code KEY=VALUE}. */
  public Platform {
    overrides = List.copyOf(overrides);
    for (String override : overrides) {
      if (override.indexOf('=') < 0 || key(override).isEmpty()) {
        throw new IllegalArgumentException("--set takes KEY=VALUE, not '" + override + "'");
      }
    }
  }

  /** Describes a platform with the default topology. */
  public Platform(Nic nic, String machine, List<String> overrides, long seed) {
    this(nic, machine, overrides, seed, Topology.AUTO);
  }

  /** Returns a NIC with everything else at its default. */
  public static Platform of(Nic nic) {
    return of(nic, List.of());
  }

  /** Returns a NIC with these overrides and everything else at its default. */
  public static Platform of(Nic nic, List<String> overrides) {
    return new Platform(nic, DEFAULT_MACHINE, overrides, DEFAULT_SEED);
  }

  /** Returns whether endpoints' clocks show modelled time rather than the wall clock. */
  public boolean simulated() {
    return nic == Nic.SIM;
  }

  /** Returns whether messages go through the real memory of this computer. */
  public boolean sharesMemory() {
    return nic == Nic.THREADS || nic == Nic.PROCESSES;
  }

  /** Returns whether messages go through sockets. */
  public boolean networked() {
    return nic == Nic.NET;
  }

  /**
   * Returns a network of {@code size} ranks in this JVM.
   *
   * @throws IllegalArgumentException naming the machine, key or value that is wrong, or if the
   *     NIC's ranks are processes
   */
  public Network create(int size) {
    return switch (nic) {
      case SIM -> Myrinet.create(loadMachine(), loadTopology(size), size, settings(), seed);
      case THREADS -> SharedMemory.create(size, settings());
      case PROCESSES, NET ->
          throw new IllegalArgumentException("the ranks of --nic " + nic + " do not share a JVM");
    };
  }

  /**
   * Joins the job in a directory as this process's rank, and waits for the others.
   *
   * @throws IllegalArgumentException if the NIC's ranks share a JVM
   */
  public Endpoint join(Path directory, int rank, int size) {
    return switch (nic) {
      case PROCESSES -> SharedMemory.join(directory, rank, size, settings());
      case NET -> Cluster.join(directory, rank, size, settings().withLocalNic(LocalNic.NET));
      case SIM, THREADS ->
          throw new IllegalArgumentException("the ranks of --nic " + nic + " share one JVM");
    };
  }

  /** Returns the endpoints' settings with the overrides applied. */
  public Settings settings() {
    Settings settings = Settings.defaults();
    for (String override : overrides) {
      if (!changesMachine(override)) {
        settings = settings.with(key(override), value(override));
      }
    }
    return settings;
  }

  /** Returns the simulated machine with the overrides applied. */
  public Machine loadMachine() {
    Machine loaded = Machine.load(machine);
    for (String override : overrides) {
      if (changesMachine(override)) {
        loaded = loaded.with(key(override), value(override));
      }
    }
    return loaded;
  }

  /** Returns the simulated network's cabling for so many ranks. */
  public Topology loadTopology(int size) {
    Machine loaded = loadMachine();
    return Topology.of(
        topology, Myrinet.nodesFor(loaded, size), loaded.integer("switch.ports"), seed);
  }

  /** Returns the topology, or null if it is the default. */
  public @Nullable String chosenTopology() {
    return topology.equals(Topology.AUTO) ? null : topology;
  }

  private boolean changesMachine(String override) {
    return simulated() && !Settings.keys().contains(key(override));
  }

  /** Returns the key of a {@code KEY=VALUE} text. */
  public static String key(String override) {
    return override.substring(0, override.indexOf('=')).strip();
  }

  /** Returns the value of a {@code KEY=VALUE} text. */
  public static String value(String override) {
    return override.substring(override.indexOf('=') + 1).strip();
  }
}
