package io.fastmessages.cli.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The start of the command line of a child JVM, which is of the same JDK as this one. */
public final class Jvm {
  private Jvm() {}

  /** Returns a list to add to, with the options that use an ahead-of-time cache if there is one. */
  public static List<String> command(@Nullable String cache) {
    List<String> java = new ArrayList<>();
    java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // A JVM that is killed would leave its file of performance counters behind.
    java.add("-XX:+PerfDisableSharedMem");
    if (cache != null) {
      java.add("-XX:AOTCache=" + cache);
      // The JVM ignores a cache that does not suit it, and must not say so on standard output.
      java.addAll(List.of("-Xlog:disable", "-Xlog:all=warning,aot*=off,cds*=off:stderr"));
    }
    return java;
  }
}
