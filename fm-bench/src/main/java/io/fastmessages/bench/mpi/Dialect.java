package io.fastmessages.bench.mpi;

import io.fastmessages.bench.process.Installation;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The benchmark's calls in one dialect of MPI. Every implementation has a package {@code mpi}, so
 * none is in {@code benchmarks.jar}: a loader takes one from the modules installed beside this one.
 */
enum Dialect {
  OPEN_MPI("openmpi", "OpenMpiPort"),
  MPJ("mpj", "MpjPort");

  private final String suffix;
  private final String port;

  Dialect(String suffix, String port) {
    this.suffix = suffix;
    this.port = "io.fastmessages.bench." + suffix + "." + port;
  }

  /** Returns a loader of these calls on our MPI. */
  ClassLoader onOurs() {
    return on(Dialect.class.getClassLoader(), Installation.module("fm-mpi-" + suffix));
  }

  /** Returns a loader of these calls on the implementation in the given jars. */
  ClassLoader on(ClassLoader parent, Path... implementation) {
    if (parent.getResource("mpi/MPI.class") != null) {
      throw new IllegalStateException("another package mpi on the class path would be measured");
    }
    return loader(
        parent,
        Stream.concat(
            Stream.of(Installation.module("fm-bench-" + suffix)), Stream.of(implementation)));
  }

  /** Initialises MPI on the calling thread, which becomes a rank. */
  MpiPort open(ClassLoader loader, Role role) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return loader
          .loadClass(port)
          .asSubclass(MpiPort.class)
          .getConstructor(Role.class)
          .newInstance(role)
          .prepared();
    } catch (InvocationTargetException e) {
      throw new IllegalStateException("cannot start MPI: " + e.getCause(), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot load " + port + ": " + e, e);
    }
  }

  static ClassLoader loader(ClassLoader parent, Stream<Path> entries) {
    return new URLClassLoader(entries.map(Dialect::url).toArray(URL[]::new), parent);
  }

  private static URL url(Path entry) {
    try {
      return entry.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
