package io.fastmessages.cli.program;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.lang.model.SourceVersion;

/**
 * A source file's text, read once so that the cache and the compiler see the same.
 *
 * @param name what the compiler takes the file to be called, except in its messages
 */
record SourceFile(Path path, String text, String name) {
  private static final int MAX_MIB = 16;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  SourceFile(Path path, String text) {
    this(path, text, path.getFileName().toString());
  }

  /** Returns this file under a name that a class can have. */
  SourceFile withClassName() {
    String stem = name.replaceFirst("\\.java$", "");
    return SourceVersion.isIdentifier(stem) && !SourceVersion.isKeyword(stem)
        ? this
        : new SourceFile(
            path, text, "_" + stem.replaceAll("\\P{javaJavaIdentifierPart}", "_") + ".java");
  }

  static SourceFile read(Path path) {
    if (!Files.isRegularFile(path)) {
      throw new IllegalArgumentException("no such file: " + path);
    }
    try {
      if (Files.size(path) > MAX_MIB << 20) {
        throw new IllegalArgumentException(path + " is over the limit of " + MAX_MIB + " MiB");
      }
      String text = Files.readString(path);
      if (text.indexOf('\0') >= 0) {
        // UTF-16 without a byte order mark is valid UTF-8.
        throw new CharacterCodingException();
      }
      return new SourceFile(path, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(path + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + path + ": " + e, e);
    }
  }
}
