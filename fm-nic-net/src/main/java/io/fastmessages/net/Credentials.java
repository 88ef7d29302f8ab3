package io.fastmessages.net;

import io.fastmessages.net.gate.Keys;
import io.fastmessages.net.rendezvous.PrivateFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * The secret that makes a process a member of one job. Generate it once for each job and give it to
 * every rank, in a file or through a store of secrets, never on a command line. Whoever holds it
 * can act as any rank. Instances are immutable, and {@link #toString} shows nothing of the secret.
 */
public final class Credentials {
  private static final Set<PosixFilePermission> OWNER =
      PosixFilePermissions.fromString("rwx------");

  private final Keys keys;

  private Credentials(Keys keys) {
    this.keys = keys;
  }

  /** Returns fresh credentials. They do not expire, so the hosts' clocks need not agree. */
  public static Credentials generate() {
    return new Credentials(Keys.generate());
  }

  /**
   * Reads what {@link #save} wrote.
   *
   * @throws IOException if the file cannot be read, holds no credentials, or has POSIX permissions
   *     that let in anybody but its owner
   */
  public static Credentials load(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (posix != null) {
      Set<PosixFilePermission> granted = posix.readAttributes().permissions();
      if (!OWNER.containsAll(granted)) {
        throw new IOException(
            "cannot use the credentials in %s: other users have access (%s); chmod 600 the file"
                .formatted(file, PosixFilePermissions.toString(granted)));
      }
    }
    try (InputStream in = Files.newInputStream(file)) {
      return fromBytes(in.readNBytes(Keys.MAX_ENCODED_BYTES + 1));
    } catch (IllegalArgumentException e) {
      throw new IOException("cannot use " + file + ": " + e.getMessage(), e);
    }
  }

  /**
   * Reads what {@link #toBytes} returned.
   *
   * @throws IllegalArgumentException if the bytes are no credentials
   */
  public static Credentials fromBytes(byte[] bytes) {
    return new Credentials(Keys.decode(bytes));
  }

  /**
   * Writes a new file that only its owner can read. A reader sees all of it or no file.
   *
   * @throws java.nio.file.FileAlreadyExistsException if the file exists
   */
  public void save(Path file) throws IOException {
    // With POSIX permissions the JDK makes it owner-only, so it is at no moment open to others.
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".credentials", ".tmp");
    try {
      Files.write(PrivateFile.restrict(draft), toBytes());
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Returns the secret itself, as ASCII text, for a store of secrets. */
  public byte[] toBytes() {
    return keys.encode();
  }

  Keys keys() {
    return keys;
  }

  @Override
  public String toString() {
    return "Credentials[hidden]";
  }
}
