package io.fastmessages.cli.launch.process;

import io.fastmessages.Encryption;
import io.fastmessages.bench.Platform;
import io.fastmessages.cli.launch.Jvm;
import io.fastmessages.cli.launch.local.RankLoaders;
import io.fastmessages.cli.program.Places;
import io.fastmessages.cli.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The command line that starts a program as one rank, in a JVM of its own: see {@link RankMain}.
 */
public final class RankCommand {
  private final Program program;
  private final String mainClass;
  private final List<String> arguments;
  private final Platform platform;
  private final List<String> switches;
  private final RankCache cache;
  private final @Nullable String cacheFile;

  /**
   * Prepares the command.
   *
   * @param platform the NIC, and the settings, of which the last for a key counts
   * @param switches the system properties that are to be true
   * @param places where the program's classes and the library's come from
   * @throws IllegalArgumentException if the program has no main method
   */
  public RankCommand(
      Program program,
      List<String> arguments,
      Platform platform,
      List<String> switches,
      Places places)
      throws InterruptedException {
    this.program = program;
    mainClass = RankLoaders.mainClassOf(program);
    this.arguments = List.copyOf(arguments);
    this.platform = platform;
    this.switches = List.copyOf(switches);
    cache = RankCache.of(cacheKind(platform), places.own(), places.library());
    cacheFile =
        places.cache() == null ? null : cache.in(places.cache()).map(Path::toString).orElse(null);
  }

  private static RankCache.Kind cacheKind(Platform platform) {
    if (platform.nic() != Platform.Nic.NET) {
      return RankCache.Kind.MEMORY;
    }
    return platform.settings().encryption() == Encryption.ALWAYS
        ? RankCache.Kind.TLS
        : RankCache.Kind.TCP;
  }

  /** Puts the program in the job's directory, and returns each rank's command line. */
  IntFunction<List<String>> install(RunDirectory directory, int size) throws IOException {
    if (platform.nic() == Platform.Nic.NET) {
      directory.markNet();
    }
    for (int rank = 0; rank < size; rank++) {
      directory.writeArguments(rank, program.arguments(rank, size, arguments));
    }
    List<String> java = jvm();
    java.add(
        "@" + directory.writeClassPath(cache.jars().then(program.export(directory.classes()))));
    for (String setting : platform.overrides()) {
      String[] parts = setting.split("=", 2);
      java.add("-D" + RankMain.SETTING + parts[0].strip() + "=" + parts[1].strip());
    }
    switches.forEach(key -> java.add("-D" + key + "=true"));
    java.add("-D" + RankMain.USES_MPI + "=" + (program.dialect() != null));
    java.add("-D" + RankMain.DIRECTORY + "=" + directory.path());
    java.add("-D" + RankMain.LAUNCHER + "=" + ProcessHandle.current().pid());
    java.add(RankMain.class.getName());
    return rank -> {
      List<String> line = new ArrayList<>(java);
      line.addAll(List.of("" + rank, "" + size, mainClass));
      return line;
    };
  }

  /** Nothing here chooses a compiler or a collector: ranks run as fast as under plain java. */
  private List<String> jvm() {
    List<String> java = Jvm.command(cacheFile);
    java.add("-Dstdout.encoding=" + System.out.charset());
    java.add("-Dstderr.encoding=" + System.err.charset());
    String options = System.getenv().getOrDefault("FM_JAVA_OPTS", "").strip();
    if (!options.isEmpty()) {
      java.addAll(List.of(options.split("\\s+")));
    }
    return java;
  }
}
