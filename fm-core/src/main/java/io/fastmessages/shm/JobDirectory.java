package io.fastmessages.shm;

import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import io.fastmessages.JoinException;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.concurrent.ThreadLocalRandom;

/** The directory of one job at a time, and the names of its files. Other files are left alone. */
public record JobDirectory(Path path) {
  /** Makes the directory if need be, and refuses one that another user could tamper with. */
  public static JobDirectory prepare(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      try {
        Files.createDirectories(path, permissions(path, "rwx------"));
      } catch (FileAlreadyExistsException e) {
        throw new JoinException(e.getFile() + " is not a directory", e);
      }
    }
    JobDirectory directory = new JobDirectory(path.toRealPath());
    if (isPosix(path)) {
      directory.checkPrivate();
    }
    return directory;
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static FileAttribute<?>[] permissions(Path path, String text) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text))
        }
        : new FileAttribute<?>[0];
  }

  private void checkPrivate() throws IOException {
    PosixFileAttributes found = Files.readAttributes(path, PosixFileAttributes.class);
    if (found.permissions().contains(GROUP_WRITE) || found.permissions().contains(OTHERS_WRITE)) {
      throw new JoinException(
          "other users can write to %s (%s): give the job a directory of its own, or chmod it to 700"
              .formatted(path, PosixFilePermissions.toString(found.permissions())));
    }
    if (!Files.isWritable(path)) {
      throw new JoinException(
          "this user cannot write to %s, whose owner is %s".formatted(path, found.owner()));
    }
    UserPrincipal user = currentUser();
    if (!found.owner().equals(user)) {
      throw new JoinException(
          "the owner of %s is another user, %s, and not %s".formatted(path, found.owner(), user));
    }
  }

  /** A user in a container may have no name to look up, but does own the files that it makes. */
  private UserPrincipal currentUser() throws IOException {
    while (true) {
      Path probe =
          create(path.resolve("fm-%x.probe".formatted(ThreadLocalRandom.current().nextLong())));
      try {
        return Files.getOwner(probe);
      } catch (NoSuchFileException _) {
        // Another rank swept it away with an earlier job's files.
      } finally {
        Files.deleteIfExists(probe);
      }
    }
  }

  Path lock() {
    return path.resolve("fm.lock");
  }

  Path rings() {
    return path.resolve("fm.rings");
  }

  /** Takes the name from rings that are mapped, where the system allows it. */
  void unlinkRings() throws IOException {
    if (isPosix(path)) {
      Files.deleteIfExists(rings());
    }
  }

  Path doorbell(int rank) {
    return path.resolve("fm-" + rank + ".bell");
  }

  /** Makes an empty file for its owner alone. */
  public static Path create(Path file) throws IOException {
    return Files.createFile(file, permissions(file, "rw-------"));
  }

  /** Takes from others all rights to a file that could not be made by {@link #create}. */
  static void restrict(Path file) throws IOException {
    if (isPosix(file)) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
  }

  /**
   * Removes this user's directories beside this one whose names match, if their jobs had started
   * and all their ranks are gone. What cannot be removed is left for the next job.
   */
  public void removeAbandonedSiblings(String glob) {
    Path parent = path.resolve("..").normalize();
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, glob)) {
      UserPrincipal user = Files.getOwner(path);
      for (Path sibling : siblings) {
        new JobDirectory(sibling).removeIfAbandoned(user);
      }
    } catch (IOException | DirectoryIteratorException _) {
      // No reason for this job to fail.
    }
  }

  private void removeIfAbandoned(UserPrincipal user) {
    try {
      if (Files.isSymbolicLink(path) || !Files.getOwner(path).equals(user) || !hasStarted()) {
        return;
      }
      try (LockFile locks = LockFile.open(lock());
          FileLock gate = locks == null ? null : locks.tryGate()) {
        if (locks != null && gate != null && !locks.isAnyoneSeated()) {
          Seat.removeIfEmpty(this, locks);
          Files.delete(path);
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // Another job removed it first, or it holds somebody's files.
    }
  }

  /** Ranks put up their doorbells once all have joined. Until then, one may be about to enter. */
  private boolean hasStarted() throws IOException {
    try (DirectoryStream<Path> bells = Files.newDirectoryStream(path, "fm-*.bell")) {
      return bells.iterator().hasNext();
    }
  }

  /** Removes a job's files, except the lock file. The caller holds the gate. */
  void sweep() throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(path, "{fm.rings,fm-*.bell,fm-*.probe}")) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
  }
}
