package io.fastmessages.cli.start;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** The files of an unpacked archive, or of the same layout built in a checkout. It only reads. */
final class Installation {
  private final File lib;

  /** Picocli's classes are too old to be cached, and reaching them opens every jar before them. */
  private final List<String> commandJars = new ArrayList<>(List.of("fm-cli.jar", "picocli.jar"));

  /** Takes the command's own jar, which is in the directory {@code lib}. */
  Installation(Path commandJar) throws IOException {
    lib = commandJar.toAbsolutePath().normalize().toFile().getParentFile();
    String[] names = lib.list();
    if (names == null) {
      throw new FileNotFoundException(lib.toString());
    }
    Arrays.sort(names);
    for (String name : names) {
      // JMH's JVM has a jar of its own, and each form of package mpi has a class loader.
      boolean apart =
          name.equals("benchmarks.jar")
              || name.startsWith("fm-mpi-")
              || name.startsWith("fm-bench-");
      if (name.endsWith(".jar") && !name.startsWith(".") && !apart && !commandJars.contains(name)) {
        commandJars.add(name);
      }
    }
  }

  Path home() {
    return lib.getParentFile().toPath();
  }

  /** Returns the options that tell the command where its jars and a program's are. */
  List<String> options() throws IOException {
    List<String> library = new ArrayList<>();
    for (String entry : new String(read("library.txt"), StandardCharsets.UTF_8).split(",", -1)) {
      library.add(new File(entry.strip()).getName());
    }
    library.sort(null);
    return List.of(
        "-cp",
        classPath(commandJars),
        "-Dfm.library=" + classPath(library),
        "-Dfm.library.openmpi=" + classPath(List.of("fm-mpi.jar", "fm-mpi-openmpi.jar")),
        "-Dfm.library.mpj=" + classPath(List.of("fm-mpi.jar", "fm-mpi-mpj.jar")));
  }

  /**
   * Returns a number that changes with the jars. The JVM checks a cache against their sizes and
   * dates alone, but all builds of the archive bear one date, so our own jars' contents count too.
   */
  long fingerprint() throws IOException {
    var sum = new CRC32();
    for (String name : commandJars) {
      var jar = new File(lib, name);
      sum.update((name + jar.length() + " " + jar.lastModified()).getBytes(StandardCharsets.UTF_8));
      if (name.startsWith("fm-")) {
        sum.update(read(name));
      }
    }
    return sum.getValue();
  }

  private byte[] read(String name) throws IOException {
    try (var in = new FileInputStream(new File(lib, name))) {
      return in.readAllBytes();
    }
  }

  private String classPath(List<String> names) {
    List<String> entries = new ArrayList<>();
    for (String name : names) {
      entries.add(new File(lib, name).getPath());
    }
    return String.join(File.pathSeparator, entries);
  }
}
