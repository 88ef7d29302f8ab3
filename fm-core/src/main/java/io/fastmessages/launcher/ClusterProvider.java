package io.fastmessages.launcher;

import io.fastmessages.Endpoint;
import io.fastmessages.Settings;
import java.nio.file.Path;

/** The service through which a launched process finds a NIC between hosts, if it has one. */
public interface ClusterProvider {
  /**
   * Returns the rank's endpoint once all ranks have joined.
   *
   * @param launchId tells this job from others that use the directory at the same time
   * @param network an interface or a subnet to listen on, or empty to choose one
   */
  Endpoint join(
      Path directory, String launchId, int rank, int size, Settings settings, String network);
}
