package io.fastmessages.cli.start;

import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * An installation's part of the user's cache directory.
 *
 * <pre>
 * fast-messages/
 *   INSTALLATION/    one for each pair of installation and JDK
 *     origin         their two paths
 *     lock
 *     BUILD/         what was made from one state of their files
 * </pre>
 */
final class CacheDirectory {
  private static final String ORIGIN = "origin";

  private final String origin;
  private final Path root;
  private final Path own;
  private final Path build;

  CacheDirectory(Installation installation, Map<String, String> variables) throws IOException {
    origin = installation.home() + "\n" + System.getProperty("java.home");
    root = usersCaches(variables).resolve("fast-messages").toAbsolutePath();
    own = root.resolve(Integer.toHexString(origin.hashCode()));
    int jdk = System.getProperty("java.vm.version").hashCode();
    build = own.resolve(Long.toHexString(installation.fingerprint() << 32 ^ jdk));
  }

  private static Path usersCaches(Map<String, String> variables) {
    String system = System.getProperty("os.name");
    String chosen = variables.getOrDefault("XDG_CACHE_HOME", "");
    if (chosen.isEmpty() && system.startsWith("Windows")) {
      chosen = variables.getOrDefault("LOCALAPPDATA", "");
    }
    if (!chosen.isEmpty()) {
      return Path.of(chosen);
    }
    String home = variables.getOrDefault("HOME", "");
    return Path.of(
        home.isEmpty() ? System.getProperty("user.home") : home,
        system.startsWith("Mac") ? "Library/Caches" : ".cache");
  }

  /**
   * Returns whether the caches may be used, after making their top directory if asked to. They hold
   * code that the command runs, so nobody else may be able to write there.
   */
  boolean isUsable(boolean make) {
    if (!root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return true;
    }
    try {
      if (make && !Files.exists(root)) {
        var ownerOnly = PosixFilePermissions.fromString("rwx------");
        Files.createDirectories(root, PosixFilePermissions.asFileAttribute(ownerOnly));
      }
      PosixFileAttributes found = Files.readAttributes(root, PosixFileAttributes.class);
      String user = System.getProperty("user.name");
      // A user in a container may have no name.
      boolean owned =
          user.equals("?") ? Files.isWritable(root) : found.owner().getName().equals(user);
      return owned
          && !found.permissions().contains(GROUP_WRITE)
          && !found.permissions().contains(OTHERS_WRITE);
    } catch (IOException _) {
      return false;
    }
  }

  /** Returns the directory for all that depends on the present jars and JDK. */
  Path build() {
    return build;
  }

  /** Returns the directory that the command itself keeps things in. */
  Path programs() {
    return build.resolve("programs");
  }

  /** Makes the directories, and returns the file to lock while filling them. */
  Path create() throws IOException {
    Files.createDirectories(build);
    Path note = own.resolve(ORIGIN);
    if (!Files.exists(note)) {
      Files.writeString(note, origin);
    }
    return own.resolve("lock");
  }

  /** Returns a directory to make a cache in, while holding the lock. */
  Path createWorkshop() throws IOException {
    return Files.createDirectory(own.resolve(Start.uniqueName()));
  }

  /**
   * Removes this installation's earlier builds, any workshop that Ctrl-C left behind, and the
   * caches of installations that are gone.
   */
  void prune() throws IOException {
    for (File other : children(own.toFile())) {
      if (other.isDirectory() && !other.equals(build.toFile())) {
        delete(other);
      }
    }
    for (File other : children(root.toFile())) {
      Path note = other.toPath().resolve(ORIGIN);
      if (Files.exists(note)
          && Files.readAllLines(note).stream().map(Path::of).anyMatch(Files::notExists)) {
        delete(other);
      }
    }
  }

  /** Removes what it can: Windows keeps a file that another command still has mapped. */
  static void delete(File file) {
    if (!Files.isSymbolicLink(file.toPath())) {
      for (File child : children(file)) {
        delete(child);
      }
    }
    file.delete();
  }

  private static File[] children(File directory) {
    File[] children = directory.listFiles();
    return children == null ? new File[0] : children;
  }
}
