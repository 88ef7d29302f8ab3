package io.fastmessages.cli.launch.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RewriterTest {
  /** These classes are full of finally blocks, monitors and thread constructors. */
  @Test
  void theJdksConcurrencyClassesStillVerifyOnceRewritten() throws IOException {
    Path executor = Path.of(URI.create("jrt:/java.base/java/util/concurrent/Executor.class"));
    List<Path> classes;
    try (Stream<Path> files = Files.walk(executor.getParent())) {
      classes = files.filter(Files::isRegularFile).toList();
    }
    assertThat(classes).hasSizeGreaterThan(100);
    for (Path file : classes) {
      assertThat(ClassFile.of().verify(Rewriter.rewrite(Files.readAllBytes(file))))
          .as(file.toString())
          .isEmpty();
    }
  }
}
