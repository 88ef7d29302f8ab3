package io.fastmessages.cli.program;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Directories and jars, in the order in which they are searched. */
public record ClassPath(List<Path> entries) {
  /** Copies the entries. */
  public ClassPath {
    entries = List.copyOf(entries);
  }

  /** Reads a class path as {@code java -cp} does: {@code lib/*} stands for the jars in lib. */
  public static ClassPath parse(String text) {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        entries.addAll(jarsIn(absolute(entry.substring(0, entry.length() - 1))));
      } else {
        entries.add(absolute(entry));
      }
    }
    return new ClassPath(entries);
  }

  /** Returns a class path that the fm script passes as a system property. */
  public static ClassPath ofProperty(String key) {
    String text = System.getProperty(key);
    if (text == null) {
      throw new IllegalArgumentException(key + " is not set; start the command by its script");
    }
    return parse(text);
  }

  /** Returns the jars or directories that classes came from. */
  public static ClassPath holding(Class<?>... types) {
    return new ClassPath(
        Stream.of(types)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .map(place -> Path.of(URI.create(place.toString())))
            .toList());
  }

  private static Path absolute(String entry) {
    return Path.of(entry).toAbsolutePath();
  }

  private static List<Path> jarsIn(Path directory) {
    List<Path> jars = new ArrayList<>();
    if (Files.isDirectory(directory)) {
      try (DirectoryStream<Path> found = Files.newDirectoryStream(directory, "*.{jar,JAR}")) {
        found.forEach(jars::add);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot list " + directory + ": " + e, e);
      }
    }
    jars.sort(null);
    return jars;
  }

  /** Returns this class path followed by the entries of another that it lacks. */
  public ClassPath then(ClassPath next) {
    Set<Path> both = new LinkedHashSet<>(entries);
    both.addAll(next.entries);
    return new ClassPath(List.copyOf(both));
  }

  /** Returns this class path without the entries whose file names start with {@code prefix}. */
  public ClassPath without(String prefix) {
    return new ClassPath(
        entries.stream().filter(entry -> !entry.toFile().getName().startsWith(prefix)).toList());
  }

  /** Returns the entries whose file names start with one of the prefixes, in their order. */
  public ClassPath only(String... prefixes) {
    return new ClassPath(
        Stream.of(prefixes)
            .flatMap(
                prefix ->
                    entries.stream().filter(each -> each.toFile().getName().startsWith(prefix)))
            .toList());
  }

  /** Returns a text that changes with the JDK and with any of the jars. */
  public String stamp() {
    var stamp = new StringBuilder(System.getProperty("java.home")).append(Runtime.version());
    for (Path entry : entries) {
      File jar = entry.toFile();
      stamp.append('\n').append(jar).append(' ').append(jar.length());
      stamp.append(' ').append(jar.lastModified());
    }
    return stamp.toString();
  }

  /** Returns whether an entry holds a resource of this name. */
  public boolean has(String resource) {
    try (var finder = new URLClassLoader(urls(), null)) {
      return finder.findResource(resource) != null;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the class path: " + e, e);
    }
  }

  /** Returns the entries for a class loader. */
  public URL[] urls() {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      try {
        urls[i] = entries.get(i).toUri().toURL();
      } catch (MalformedURLException e) {
        throw new IllegalArgumentException("bad class path entry " + entries.get(i), e);
      }
    }
    return urls;
  }

  @Override
  public String toString() {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }
}
