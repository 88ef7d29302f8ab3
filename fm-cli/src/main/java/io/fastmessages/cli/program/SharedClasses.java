package io.fastmessages.cli.program;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The classes of which all ranks always see one copy: the JDK's and the library's. */
public final class SharedClasses {
  /**
   * The library's root package. Its classes come from the command's own class path, and their
   * static fields must hold nothing that belongs to one rank.
   */
  private static final String LIBRARY = "io.fastmessages.";

  private static final Map<String, Optional<Class<?>>> FOUND = new ConcurrentHashMap<>();

  private SharedClasses() {}

  /** Returns whether a binary name is in one of the library's packages. */
  public static boolean inLibrary(String name) {
    return name.startsWith(LIBRARY);
  }

  /** Returns the shared class with this binary name, uninitialised. */
  public static Optional<Class<?>> find(String name) {
    return FOUND.computeIfAbsent(name, SharedClasses::load);
  }

  private static Optional<Class<?>> load(String name) {
    ClassLoader source =
        inLibrary(name)
            ? SharedClasses.class.getClassLoader()
            : ClassLoader.getPlatformClassLoader();
    try {
      return Optional.of(Class.forName(name, false, source));
    } catch (ClassNotFoundException _) {
      return Optional.empty();
    }
  }
}
