package io.fastmessages.cli.start;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Works out command lines for an installation whose jars are only names. */
class StartTest {
  @TempDir Path directory;
  private Path lib;

  @BeforeEach
  void install() throws IOException {
    lib = Files.createDirectories(directory.resolve("my programs/lib"));
    for (String name :
        "benchmarks fm-bench fm-bench-mpj fm-cli fm-core fm-mpi-mpj picocli".split(" ", -1)) {
      Files.writeString(lib.resolve(name + ".jar"), "1");
    }
    Files.writeString(lib.resolve("library.txt"), "lib/tomlj.jar,lib/fm-core.jar");
  }

  private Installation installation() throws IOException {
    return new Installation(lib.resolve("fm-cli.jar"));
  }

  private Map<String, String> variables(String options) {
    return Map.of(
        "XDG_CACHE_HOME", directory.resolve("caches").toString(), "FM_JAVA_OPTS", options);
  }

  private CacheDirectory cache() throws IOException {
    return new CacheDirectory(installation(), variables(""));
  }

  private List<String> line(String options, String... arguments) throws IOException {
    return new CommandJvm(installation(), List.of(arguments), variables(options)).line();
  }

  private String path(String... names) {
    return Stream.of(names)
        .map(name -> lib.resolve(name + ".jar").toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  @Test
  void keepsJmhAndTheDialectsOffTheCommandsClassPath() throws IOException {
    assertThat(line("", "machines"))
        .containsSequence("-cp", path("fm-cli", "picocli", "fm-bench", "fm-core"))
        .contains("-Dfm.library=" + path("fm-core", "tomlj"))
        .contains("-Dfm.library.mpj=" + path("fm-mpi", "fm-mpi-mpj"));
  }

  @Test
  void theUsersOptionsComeLastAndTheirCollectorStandsAlone() throws IOException {
    assertThat(line("", "run", "--help")).contains("-XX:+UseSerialGC");
    assertThat(line(" -ea  -XX:+UseZGC", "run", "--help"))
        .doesNotContain("-XX:+UseSerialGC")
        .endsWith("-ea", "-XX:+UseZGC", "io.fastmessages.cli.Fm");
  }

  @Test
  void ranksOnThreadsGetTheJvmsOwnDefaults() throws IOException {
    assertThat(line("", "run", "--nic=threads", "--help"))
        .noneMatch(word -> word.startsWith("-XX"));
  }

  @Test
  void aJarOfTheSameSizeAndDateButOtherContentGetsANewCacheInPlaceOfTheOld() throws IOException {
    CacheDirectory old = cache();
    old.create();
    Path jar = lib.resolve("fm-core.jar");
    FileTime date = Files.getLastModifiedTime(jar);
    Files.setLastModifiedTime(Files.writeString(jar, "2"), date);
    cache().create();
    cache().prune();
    assertThat(old.build()).doesNotExist();
    assertThat(cache().build()).isDirectory();
  }

  @Test
  void whatAnInterruptedFirstRunLeftIsRemovedByTheNext() throws IOException {
    assertThat(cache().isUsable(true)).isTrue();
    cache().create();
    Path left = cache().createWorkshop();
    line("", "run", "A.java");
    assertThat(left).doesNotExist();
  }

  @Test
  void theCachesOfAnInstallationLastAsLongAsItDoes() throws IOException {
    CacheDirectory first = cache();
    first.create();
    lib = Files.move(lib, Files.createDirectory(directory.resolve("other")).resolve("lib"));
    cache().create();
    cache().prune();
    assertThat(first.build()).isDirectory();
    Files.delete(directory.resolve("my programs"));
    cache().prune();
    assertThat(first.build()).doesNotExist();
  }

  @Test
  void aCacheThatCannotBeMadeIsNeitherUsedNorTriedAgain() throws IOException {
    assertThat(line("", "run", "A.java")).noneMatch(word -> word.contains("AOT"));
    Path log = cache().build().resolve("fm.aot.log");
    Files.delete(log);
    line("", "run", "A.java");
    assertThat(log).doesNotExist();
  }

  private void leaveACache() throws IOException {
    assertThat(cache().isUsable(true)).isTrue();
    cache().create();
    Files.writeString(cache().build().resolve("fm.aot"), "1");
    assertThat(line("", "run", "A.java")).anyMatch(StartTest::namesACache);
  }

  private static boolean namesACache(String word) {
    return word.startsWith("-XX:AOTCache=") || word.startsWith("-Dfm.cache=");
  }

  @Test
  void usesNoCacheBesideTheUsersOwnClassSharing() throws IOException {
    leaveACache();
    assertThat(line("-Xshare:off", "run", "A.java")).noneMatch(StartTest::namesACache);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void cachesArePrivateAndGoUnusedOnceOthersCanWriteThem() throws IOException {
    leaveACache();
    Path top = directory.resolve("caches/fast-messages");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(top)))
        .isEqualTo("rwx------");
    for (String mode : List.of("rwxrwx---", "rwx---rwx")) {
      Files.setPosixFilePermissions(top, PosixFilePermissions.fromString(mode));
      assertThat(line("", "run", "A.java")).noneMatch(StartTest::namesACache);
    }
  }

  @Test
  void startsWithNowhereToKeepCaches() throws IOException {
    Files.createFile(directory.resolve("caches"));
    assertThat(line("", "run", "A.java")).endsWith("io.fastmessages.cli.Fm");
  }
}
