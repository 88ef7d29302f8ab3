package io.fastmessages.cli.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCacheTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(0);

  @TempDir Path directory;
  private Path jar;
  private Path entry;

  @BeforeEach
  void fillCache() throws IOException {
    jar = directory.resolve("library.jar");
    new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
    compile("class A {}");
    try (Stream<Path> entries = Files.list(directory.resolve("cache"))) {
      entry = Files.setLastModifiedTime(entries.findFirst().orElseThrow(), LONG_AGO);
    }
  }

  private Compiled compile(String text) {
    return new CompileCache(directory.resolve("cache"))
        .compile(new SourceFile(directory.resolve("A.java"), text), new ClassPath(List.of(jar)));
  }

  @Test
  void anUnchangedSourceIsNotCompiledAgain() throws IOException {
    assertThat(compile("class A {}").classFiles()).containsOnlyKeys("A");
    assertThat(Files.getLastModifiedTime(entry)).isEqualTo(LONG_AGO);
  }

  @Test
  void anEditIsSeen() {
    assertThat(compile("class B {}").topLevelClasses()).containsExactly("B");
  }

  @Test
  void aProgramOfSeveralFilesIsKeptUntilOneChanges() throws IOException {
    Files.writeString(directory.resolve("B.java"), "class B {}");
    compile("class A { B b; }");
    Files.setLastModifiedTime(entry, LONG_AGO);
    assertThat(compile("class A { B b; }").classFiles()).containsOnlyKeys("A", "B");
    assertThat(Files.getLastModifiedTime(entry)).isEqualTo(LONG_AGO);

    Files.writeString(directory.resolve("B.java"), "class B { class C {} }");
    assertThat(compile("class A { B b; }").classFiles()).containsOnlyKeys("A", "B", "B$C");
  }

  @Test
  void aNewFileThatHidesAnImportedClassIsSeen() throws IOException {
    String text = "import java.util.*; class A { Random r; }";
    assertThat(compile(text).classFiles()).containsOnlyKeys("A");
    Files.writeString(directory.resolve("Random.java"), "class Random {}");
    assertThat(compile(text).classFiles()).containsOnlyKeys("A", "Random");
  }

  @Test
  void aChangedLibraryIsSeen() throws IOException {
    Files.setLastModifiedTime(jar, LONG_AGO);
    compile("class A {}");
    assertThat(Files.getLastModifiedTime(entry)).isNotEqualTo(LONG_AGO);
  }

  @Test
  void anEntryCutShortIsCompiledAgain() throws IOException {
    byte[] whole = Files.readAllBytes(entry);
    Files.write(entry, Arrays.copyOf(whole, whole.length / 2));
    assertThat(compile("class A {}").classFiles()).containsOnlyKeys("A");
    assertThat(Files.size(entry)).isGreaterThan(whole.length / 2);
  }
}
