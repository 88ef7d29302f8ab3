package io.fastmessages.cli.program;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's classes come from.
 *
 * @param own the program's class path
 * @param library the library's jars and those they need
 * @param cache the directory for what makes the next start faster, or null
 */
public record Places(ClassPath own, ClassPath library, @Nullable Path cache) {
  /** SLF4J warns of a second provider, so a program that brings one does not get the library's. */
  public Places {
    if (own.has("META-INF/services/org.slf4j.spi.SLF4JServiceProvider")
        || own.has("org/slf4j/impl/StaticLoggerBinder.class")) {
      library = library.without("slf4j-simple");
    }
  }

  /** Returns the program's class path followed by the library's. */
  public ClassPath classPath() {
    return own.then(library);
  }
}
