package io.fastmessages.bench.result;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The JVM and the real hardware that a run took place on. */
public record Environment(String jvm, String os, String cpu, int cores, long memoryBytes) {
  /** Returns that of this JVM. */
  public static Environment current() {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Environment(
        System.getProperty("java.vm.name") + " " + Runtime.version(),
        system.getName() + " " + system.getVersion() + " " + system.getArch(),
        cpuModel(system.getArch()),
        system.getAvailableProcessors(),
        system.getTotalMemorySize());
  }

  /** Only Linux names the processor without a native call. */
  private static String cpuModel(String architecture) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException e) {
      return architecture;
    }
  }
}
