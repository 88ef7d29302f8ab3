package io.fastmessages.net;

import io.fastmessages.Endpoint;
import io.fastmessages.JoinException;
import io.fastmessages.Network;
import io.fastmessages.Settings;
import io.fastmessages.WaitInterruptedException;
import io.fastmessages.job.Rank;
import io.fastmessages.net.join.AddressJoin;
import io.fastmessages.net.join.DirectoryJoin;
import io.fastmessages.net.join.LoopbackJob;
import io.fastmessages.net.rendezvous.Deadline;
import io.fastmessages.nic.Nic;
import io.fastmessages.shm.ThreadNetwork;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.List;

/**
 * Jobs whose ranks may be on several hosts. Each {@code join} returns once all ranks have joined,
 * and throws {@link WaitInterruptedException} if the thread is interrupted before. A process that
 * ends without closing its endpoint is lost to its peers.
 */
public final class Cluster {
  /** The most ranks in a job. */
  public static final int MAX_RANKS = 1024;

  private Cluster() {}

  /** Returns a job of {@code size} ranks for the threads of this JVM, over loopback TCP. */
  public static Network create(int size) {
    return create(size, Settings.defaults());
  }

  /** As {@link #create(int)}, with other settings. */
  public static Network create(int size, Settings settings) {
    check(0, size);
    return new ThreadNetwork(
        LoopbackJob.create(size, settings).stream().map(nic -> new Rank(nic, settings)).toList());
  }

  /**
   * Joins the ranks that meet in a directory, on a file system that all their hosts share. Ranks of
   * one host use shared memory, unless {@link Settings#localNic} says otherwise.
   *
   * <p>The directory is made if need be, and serves one job at a time. Rank 0 makes the job's
   * credentials and hands them out there. No file of the job is left once all ranks have joined.
   *
   * @throws JoinException if the directory is unsafe, a rank is taken twice, the ranks differ in
   *     size, version, encryption or local NIC, or {@link Settings#joinTimeout} passes
   */
  public static Endpoint join(Path directory, int rank, int size) {
    return join(directory, rank, size, Settings.defaults());
  }

  /** As {@link #join(Path, int, int)}, with other settings. */
  public static Endpoint join(Path directory, int rank, int size, Settings settings) {
    return join(directory, "job", rank, size, settings, "");
  }

  /**
   * As {@link #join(Path, int, int, Settings)}, for one of several jobs or networks.
   *
   * @param job up to 64 letters, digits, '_' or '-'; jobs of different names can share a directory
   * @param network where to listen if the job spans hosts: an interface such as {@code ib0}, a
   *     subnet such as {@code 10.1.0.0/16}, or empty for a subnet that all hosts are on
   */
  public static Endpoint join(
      Path directory, String job, int rank, int size, Settings settings, String network) {
    check(rank, size);
    try {
      Nic nic = new DirectoryJoin(rank, size, settings).join(directory, job, network);
      return new Rank(nic, settings).endpoint();
    } catch (ClosedByInterruptException e) {
      throw Deadline.interrupted();
    } catch (IOException e) {
      throw new JoinException("rank " + rank + " cannot join in " + directory + ": " + e, e);
    }
  }

  /**
   * Joins the ranks that listen at these addresses. They may start in any order. Ranks of one host
   * then use shared memory, unless {@link Settings#localNic} says otherwise.
   *
   * @param addresses one for each rank. This rank listens at its own, which may be the wildcard
   *     address. An unresolved name is looked up until it resolves.
   * @throws JoinException if this rank cannot listen, the ranks differ in credentials, size,
   *     version or encryption, or {@link Settings#joinTimeout} passes
   */
  public static Endpoint join(
      List<InetSocketAddress> addresses, int rank, Credentials credentials) {
    return join(addresses, rank, credentials, Settings.defaults());
  }

  /** As {@link #join(List, int, Credentials)}, with other settings. */
  public static Endpoint join(
      List<InetSocketAddress> addresses, int rank, Credentials credentials, Settings settings) {
    int size = addresses.size();
    check(rank, size);
    for (InetSocketAddress address : addresses) {
      if (address.getPort() == 0 || addresses.indexOf(address) != addresses.lastIndexOf(address)) {
        throw new IllegalArgumentException("each rank needs a port of its own, unlike " + address);
      }
    }
    try {
      Nic nic = new AddressJoin(rank, size, settings).join(addresses, credentials.keys());
      return new Rank(nic, settings).endpoint();
    } catch (ClosedByInterruptException e) {
      throw Deadline.interrupted();
    } catch (IOException e) {
      throw new JoinException("rank " + rank + " cannot tell where it runs: " + e, e);
    }
  }

  private static void check(int rank, int size) {
    if (size < 1 || size > MAX_RANKS) {
      throw new IllegalArgumentException("a job has 1 to " + MAX_RANKS + " ranks, not " + size);
    }
    Nic.checkRank(rank, size);
  }
}
