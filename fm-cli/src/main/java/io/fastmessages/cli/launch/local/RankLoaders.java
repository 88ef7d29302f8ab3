package io.fastmessages.cli.launch.local;

import io.fastmessages.cli.launch.MainMethod;
import io.fastmessages.cli.launch.sharing.SharedCode;
import io.fastmessages.cli.program.Dialect;
import io.fastmessages.cli.program.Program;
import io.fastmessages.cli.program.SharedClasses;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes each rank's class loader. It defines the rank's own copy of the program's classes, and so
 * of their static fields, or hands out those of a {@link SharedCode}. The command's libraries other
 * than {@link SharedClasses} are hidden, so a program may bring its own version of them. Each class
 * is looked up and rewritten once. All ranks see one copy of the dialect of MPI.
 */
public final class RankLoaders {
  private final Program program;
  private final Map<String, Optional<byte[]>> classFiles = new ConcurrentHashMap<>();
  private final Map<String, byte[]> replacements;
  private final int holders;
  private final @Nullable Loader common;

  /** Gives each loader its own copy. */
  RankLoaders(Program program) {
    this.program = program;
    replacements = Map.of();
    holders = 0;
    common = null;
  }

  /** Gives all loaders the same copy. */
  RankLoaders(Program program, SharedCode code) {
    this.program = program;
    replacements = code.classFiles();
    holders = code.holders();
    common = new Loader(null);
  }

  /**
   * Returns the name of the class in which a program starts, and runs none of its code.
   *
   * @throws IllegalArgumentException if it has no main method
   */
  public static String mainClassOf(Program program) {
    ClassLoader loader = new RankLoaders(program).create(null);
    return MainMethod.find(program.mainCandidates(), loader).type().getName();
  }

  /** Returns a loader for one rank's process, or with null for code that belongs to no rank. */
  ClassLoader create(@Nullable RankProcess process) {
    return new Loader(process);
  }

  /** Returns how many instances of {@code RankStatics} a rank can have. */
  int holders() {
    return holders;
  }

  /** Returns the process that a class loader belongs to, or null. */
  static @Nullable RankProcess ownerOf(@Nullable ClassLoader loader) {
    return loader instanceof Loader own ? own.process : null;
  }

  private Optional<byte[]> findOwn(String name) {
    return Optional.ofNullable(replacements.get(name))
        .or(() -> Optional.ofNullable(program.classFile(name)))
        .map(Rewriter::rewrite);
  }

  private final class Loader extends ClassLoader {
    private final @Nullable RankProcess process;

    Loader(@Nullable RankProcess process) {
      // This parent is only for ServiceLoader, which finds some of the JDK's providers through it.
      super(ClassLoader.getSystemClassLoader());
      this.process = process;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (common != null && !equals(common)) {
        return common.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      Optional<Class<?>> shared = SharedClasses.find(name);
      Dialect dialect = program.dialect();
      if (shared.isEmpty() && dialect != null) {
        shared = dialect.find(name);
      }
      if (shared.isPresent()) {
        return shared.get();
      }
      byte[] classFile =
          classFiles
              .computeIfAbsent(name, RankLoaders.this::findOwn)
              .orElseThrow(() -> new ClassNotFoundException(name));
      return defineClass(name, classFile, 0, classFile.length);
    }

    @Override
    public @Nullable URL getResource(String name) {
      URL own = program.resource(name);
      return own != null ? own : ClassLoader.getPlatformClassLoader().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return program.resources(name);
    }
  }
}
