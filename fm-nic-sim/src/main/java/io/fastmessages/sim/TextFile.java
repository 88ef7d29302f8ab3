package io.fastmessages.sim;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The lines of a machine or topology file, and how messages cite them. */
final class TextFile {
  private static final int MOST_QUOTED = 60;

  private TextFile() {}

  /** Returns the file of this name, if there is one. */
  static Optional<Path> find(String name) {
    try {
      return Optional.of(Path.of(name)).filter(path -> !name.isEmpty() && !Files.notExists(path));
    } catch (InvalidPathException e) {
      // Such as "mesh:4" on Windows.
      return Optional.empty();
    }
  }

  /** Reads UTF-8 with any line ends. A problem is thrown as what {@code refusal} makes of it. */
  static List<String> lines(Path file, int mostMiB, Function<String, MachineException> refusal) {
    if (Files.isDirectory(file)) {
      throw refusal.apply(file + ": a directory, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((mostMiB << 20) + 1);
      if (bytes.length > mostMiB << 20) {
        throw refusal.apply(file + ": larger than the limit of " + mostMiB + " MiB");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList();
    } catch (CharacterCodingException e) {
      throw refusal.apply(file + ": not UTF-8 text; save it as UTF-8");
    } catch (AccessDeniedException e) {
      throw refusal.apply(file + ": no permission to read it");
    } catch (IOException e) {
      throw refusal.apply(file + ": cannot be read: " + e.getMessage());
    }
  }

  /** Returns the start of a message about a line. */
  static String where(Object file, int line) {
    return file + ":" + line + ": ";
  }

  /** Returns a user's words in quotes, cut to what fits in a message. */
  static String quote(String words) {
    boolean fits = words.length() <= MOST_QUOTED;
    return "'" + (fits ? words : words.substring(0, MOST_QUOTED) + "...") + "'";
  }
}
