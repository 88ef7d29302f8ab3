package io.fastmessages.launcher;

import io.fastmessages.Endpoint;
import io.fastmessages.JoinException;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Joins the job of a cluster's launcher, as the environment describes it. */
final class LaunchedRank {
  private static final String DIRECTORY = "FM_JOB_DIR";
  private static final String NETWORK = "FM_NETWORK";
  private static final String SETTINGS = "FM_SETTINGS";

  private LaunchedRank() {}

  /** Returns an endpoint that is closed when the JVM ends. */
  static Endpoint join(Launch launch, Map<String, String> environment) {
    Settings settings = settings(environment.getOrDefault(SETTINGS, ""));
    if (launch.size() == 1) {
      return SharedMemory.create(1, settings).endpoint(0);
    }
    String directory = environment.getOrDefault(DIRECTORY, "");
    Optional<ClusterProvider> provider =
        ServiceLoader.load(ClusterProvider.class, ClusterProvider.class.getClassLoader())
            .findFirst()
            .or(() -> ServiceLoader.load(ClusterProvider.class).findFirst());
    List<String> missing = new ArrayList<>();
    if (directory.isBlank()) {
      missing.add(
          DIRECTORY
              + " is not set: name a private directory on a file system that all hosts share"
              + (launch.launcher().equals("mpirun") ? ", and pass it with -x " + DIRECTORY : ""));
    }
    if (provider.isEmpty()) {
      missing.add("fm-nic-net is not on the class path");
    }
    if (!missing.isEmpty()) {
      throw new JoinException(
          "%s started this process as rank %d of %d, but %s"
              .formatted(
                  launch.launcher(), launch.rank(), launch.size(), String.join("; and ", missing)));
    }
    String network = environment.getOrDefault(NETWORK, "");
    Endpoint endpoint =
        provider
            .orElseThrow()
            .join(Path.of(directory), launch.id(), launch.rank(), launch.size(), settings, network);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(endpoint), "fm-leave"));
    return endpoint;
  }

  /** Reads {@code key=value} pairs, separated by commas or spaces. */
  static Settings settings(String text) {
    Settings settings = Settings.defaults();
    for (String pair : text.replaceAll("\\s*=\\s*", "=").split("[,\\s]+", -1)) {
      int equals = pair.indexOf('=');
      try {
        if (equals >= 0) {
          settings = settings.with(pair.substring(0, equals), pair.substring(equals + 1));
        } else if (!pair.isEmpty()) {
          throw new IllegalArgumentException("'" + pair + "' is not of the form key=value");
        }
      } catch (IllegalArgumentException e) {
        throw new JoinException(SETTINGS + ": " + e.getMessage(), e);
      }
    }
    return settings;
  }

  private static void leave(Endpoint endpoint) {
    try {
      endpoint.close();
    } catch (RuntimeException e) {
      // Only halting can change the exit status now, and the launcher must not report success.
      System.out.flush();
      System.err.println("fm: rank " + endpoint.rank() + " failed to close: " + e.getMessage());
      Runtime.getRuntime().halt(1);
    }
  }
}
