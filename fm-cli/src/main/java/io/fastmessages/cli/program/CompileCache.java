package io.fastmessages.cli.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Keeps each source file's last compilation as a zip file, together with all that it depended on.
 * An entry that differs in any of that, or cannot be read or written, only costs a compilation.
 */
final class CompileCache {
  // No class can have these names.
  private static final String INPUTS = "fm-inputs";
  private static final String TOP_LEVEL = "fm-top-level";
  private static final String SEEN = "fm-seen ";

  private final Path directory;

  CompileCache(Path directory) {
    this.directory = directory;
  }

  Compiled compile(SourceFile source, ClassPath classPath) {
    if (classPath.entries().stream().anyMatch(Files::isDirectory)) {
      // A directory's time stamp says nothing of the classes below it.
      return SourceCompiler.compile(source, classPath);
    }
    byte[] inputs = inputs(source, classPath);
    String name = Integer.toHexString(source.path().toAbsolutePath().toString().hashCode());
    Path entry = directory.resolve(name + ".zip");
    return load(entry, inputs)
        .orElseGet(() -> store(entry, inputs, SourceCompiler.compile(source, classPath)));
  }

  private static byte[] inputs(SourceFile source, ClassPath classPath) {
    return String.join("\n", classPath.stamp(), source.path().toUri().toString(), source.text())
        .getBytes(UTF_8);
  }

  private static Optional<Compiled> load(Path entry, byte[] inputs) {
    Map<String, byte[]> contents = new TreeMap<>();
    var tree = new SourceTree();
    try (var zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(entry)))) {
      for (ZipEntry next = zip.getNextEntry(); next != null; next = zip.getNextEntry()) {
        if (next.getName().startsWith(SEEN)) {
          Path path = Path.of(URI.create(next.getName().substring(SEEN.length())));
          tree.seen().put(path, new String(zip.readAllBytes(), UTF_8));
        } else {
          contents.put(next.getName(), zip.readAllBytes());
        }
      }
    } catch (IOException _) {
      return Optional.empty();
    }
    byte[] topLevel = contents.remove(TOP_LEVEL);
    if (topLevel == null
        || !Arrays.equals(contents.remove(INPUTS), inputs)
        || !tree.isUnchanged()) {
      return Optional.empty();
    }
    List<String> topLevelClasses = new String(topLevel, UTF_8).lines().toList();
    return Optional.of(new Compiled(topLevelClasses, contents, tree));
  }

  private Compiled store(Path entry, byte[] inputs, Compiled compiled) {
    try {
      var bytes = new ByteArrayOutputStream();
      try (var zip = new ZipOutputStream(bytes)) {
        for (Map.Entry<String, byte[]> classFile : compiled.classFiles().entrySet()) {
          put(zip, classFile.getKey(), classFile.getValue());
        }
        for (Map.Entry<Path, String> seen : compiled.tree().seen().entrySet()) {
          put(zip, SEEN + seen.getKey().toUri(), seen.getValue().getBytes(UTF_8));
        }
        put(zip, TOP_LEVEL, String.join("\n", compiled.topLevelClasses()).getBytes(UTF_8));
        // Last, so that a file cut short never matches.
        put(zip, INPUTS, inputs);
      }
      Path draft = Files.createTempFile(Files.createDirectories(directory), null, null);
      Files.move(Files.write(draft, bytes.toByteArray()), entry, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException _) {
      // A read-only installation runs without a cache.
    }
    return compiled;
  }

  private static void put(ZipOutputStream zip, String name, byte[] content) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(content);
  }
}
