package io.fastmessages.cli.start;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The options of the JVM that runs one command. */
record CommandJvm(
    Installation installation, List<String> arguments, Map<String, String> variables) {
  /** The variables from which every JVM takes options. */
  static final List<String> JDK_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final List<String> SHARING_OPTIONS =
      List.of(
          "-Xshare:",
          "-XX:SharedArchiveFile=",
          "-XX:SharedClassListFile=",
          "-XX:DumpLoadedClassList=");

  /** Returns the options and the main class, after making the caches that the command is to use. */
  List<String> line() throws IOException {
    List<String> line = new ArrayList<>(installation.options());
    boolean terminal = Boolean.getBoolean("fm.terminal");
    line.add("-Dfm.terminal=" + terminal);

    var cache = new CacheDirectory(installation, variables);
    if (!userChoseSharing() && cache.isUsable(runsPrograms())) {
      line.addAll(forCaches(cache, terminal));
    }
    if (is("run") && nic().equalsIgnoreCase("sim")) {
      line.addAll(forSimulatedRanks());
    } else if (!hostsRanks()) {
      line.addAll(forLightWork());
    }
    line.addAll(words(variables.getOrDefault("FM_JAVA_OPTS", "")));
    line.add("io.fastmessages.cli.Fm");
    return line;
  }

  private List<String> forCaches(CacheDirectory cache, boolean terminal) {
    List<String> options = new ArrayList<>();
    var classes = new ClassCache(installation, cache);
    if (runsPrograms()) {
      classes.makeIfMissing(terminal);
    }
    options.add("-Dfm.cache=" + cache.programs());
    Path made = classes.file();
    if (made.toFile().length() > 0) {
      options.addAll(List.of("-XX:AOTCache=" + made, "-Dfm.command.cache=" + made));
      // The JVM ignores a cache that does not suit it, and must not say so on standard output.
      options.addAll(List.of("-Xlog:disable", "-Xlog:all=warning,aot*=off,cds*=off:stderr"));
    }
    return options;
  }

  private boolean is(String... command) {
    return arguments.size() >= command.length
        && arguments.subList(0, command.length).equals(List.of(command));
  }

  private boolean hostsRanks() {
    return is("bench") || is("study") || (is("run") && nic().equalsIgnoreCase("threads"));
  }

  private boolean runsPrograms() {
    boolean asksForHelp = arguments.contains("--help") || arguments.contains("-h");
    return (is("run") || is("lab", "check") || is("lab", "mark")) && !asksForHelp;
  }

  /** A glance, not a parse: an answer that is wrong costs only speed. */
  private String nic() {
    for (int i = 1; i < arguments.size(); i++) {
      if (arguments.get(i - 1).equals("--nic")) {
        return arguments.get(i);
      } else if (arguments.get(i).startsWith("--nic=")) {
        return arguments.get(i).substring("--nic=".length());
      }
    }
    return "sim";
  }

  /** They run one at a time over a large heap, and each must leave the interpreter soon. */
  private List<String> forSimulatedRanks() {
    List<String> options = new ArrayList<>(List.of("-XX:Tier0BackedgeNotifyFreqLog=3"));
    if (!userChoseCollector()) {
      options.addAll(List.of("-XX:+UseSerialGC", "-XX:NewRatio=1", "-XX:InitialRAMPercentage=5"));
    }
    if (System.getProperty("os.name").equals("Linux") && hasHugePages()) {
      options.add("-XX:+UseTransparentHugePages");
    }
    return options;
  }

  /** The optimising compiler and the default collector would cost more than they gain. */
  private List<String> forLightWork() {
    return userChoseCollector()
        ? List.of("-XX:TieredStopAtLevel=1")
        : List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  private List<String> usersOptions() {
    // The POSIX script moves the JDK's variables into this property, to keep them from this JVM.
    List<String> given = words(System.getProperty("fm.jdk.options", ""));
    given.addAll(words(variables.getOrDefault("FM_JAVA_OPTS", "")));
    for (String name : JDK_OPTIONS) {
      given.addAll(words(variables.getOrDefault(name, "")));
    }
    return given;
  }

  /** A JVM that is given one of these options and a cache as well refuses to start. */
  private boolean userChoseSharing() {
    for (String option : usersOptions()) {
      for (String prefix : SHARING_OPTIONS) {
        if (option.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean userChoseCollector() {
    for (String option : usersOptions()) {
      if (option.startsWith("-XX:+Use") && option.endsWith("GC")) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasHugePages() {
    try (var modes = new FileInputStream("/sys/kernel/mm/transparent_hugepage/enabled")) {
      return !new String(modes.readAllBytes(), StandardCharsets.UTF_8).contains("[never]");
    } catch (IOException _) {
      return false;
    }
  }

  private static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    for (var tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }
}
