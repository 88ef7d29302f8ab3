package io.fastmessages.cli.program;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a compilation saw of the files around the one that it was given.
 *
 * @param seen the text of each other source file, and the list of sources in each directory that
 *     was searched, since a new file can hide an imported class
 */
record SourceTree(Map<Path, String> seen) {
  SourceTree() {
    this(new HashMap<>());
  }

  /** Call it before the compiler reads, so that an edit in between makes the tree look changed. */
  void note(Path fileOrDirectory) {
    seen.computeIfAbsent(fileOrDirectory, SourceTree::content);
  }

  boolean isUnchanged() {
    return seen.entrySet().stream()
        .allMatch(each -> content(each.getKey()).equals(each.getValue()));
  }

  private static String content(Path path) {
    File file = path.toFile();
    String[] sources = file.list((_, name) -> name.endsWith(".java"));
    if (sources != null) {
      return String.join("/", Stream.of(sources).sorted().toList());
    }
    try {
      return Files.readString(path);
    } catch (IOException _) {
      return "";
    }
  }
}
