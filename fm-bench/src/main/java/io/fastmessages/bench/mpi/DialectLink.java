package io.fastmessages.bench.mpi;

import io.fastmessages.Network;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.traffic.Link;
import io.fastmessages.bench.traffic.Port;
import io.fastmessages.job.Rank;
import io.fastmessages.launcher.ThisProcess;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Our MPI in one dialect, whose ranks find their endpoints as they do under {@code fm run}. */
public final class DialectLink implements Link {
  private final Dialect dialect;
  private final ClassLoader loader;
  private final boolean direct;
  private final Consumer<Role> join;
  private final Runnable leave;

  private DialectLink(Contender contender, Consumer<Role> join, Runnable leave) {
    dialect = contender.openMpiDialect() ? Dialect.OPEN_MPI : Dialect.MPJ;
    loader = dialect.onOurs();
    direct = contender.direct();
    this.join = join;
    this.leave = leave;
  }

  /** Returns the ranks of a network, which the link owns. */
  public static Link ofThreads(Contender contender, Network network) {
    return new DialectLink(
        contender, role -> Rank.adopt(network.endpoint(role.rank())), network::close);
  }

  /** Returns this process's one rank of the job in a directory. */
  public static Link ofProcess(Contender contender, Path directory, Platform platform) {
    return new DialectLink(
        contender,
        role -> ThisProcess.become(platform.join(directory, role.rank(), role.kind().ranks())),
        () -> ThisProcess.endpoint().close());
  }

  @Override
  public Port open(int rank, Case kind, int bytes) {
    var role = new Role(rank, kind, bytes, direct);
    join.accept(role);
    return dialect.open(loader, role);
  }

  @Override
  public void close() {
    leave.run();
  }
}
