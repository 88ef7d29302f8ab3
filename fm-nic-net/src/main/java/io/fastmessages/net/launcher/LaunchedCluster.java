package io.fastmessages.net.launcher;

import io.fastmessages.Endpoint;
import io.fastmessages.Settings;
import io.fastmessages.launcher.ClusterProvider;
import io.fastmessages.net.Cluster;
import java.nio.file.Path;

/** What {@code FastMessages.join()} calls under srun, mpirun or mpiexec. */
public final class LaunchedCluster implements ClusterProvider {
  /** For the service loader. */
  public LaunchedCluster() {}

  @Override
  public Endpoint join(
      Path directory, String launchId, int rank, int size, Settings settings, String network) {
    return Cluster.join(directory, launchId, rank, size, settings, network);
  }
}
