package io.fastmessages.cli.launch.process;

import io.fastmessages.Endpoint;
import io.fastmessages.cli.launch.process.RankCache.Kind;
import io.fastmessages.cli.program.ClassPath;
import java.io.IOException;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;

/** Goes through a rank's life once, for {@link RankCache} to record the classes that it needs. */
final class Rehearsal {
  private Rehearsal() {}

  /**
   * Exchanges messages between two ranks, and then runs {@link Script} as a job of one.
   *
   * @param args a {@link Kind}, and the class path of the Open MPI dialect
   */
  static void main(String[] args) throws IOException, InterruptedException {
    RunDirectory pair = RunDirectory.create();
    RunDirectory single = RunDirectory.create();
    try {
      Kind kind = Kind.valueOf(args[0]);
      if (kind != Kind.MEMORY) {
        pair.markNet();
      }
      if (kind == Kind.TLS) {
        System.setProperty(RankMain.SETTING + "encryption", "always");
      }
      Thread peer = Thread.ofPlatform().daemon().start(() -> exchange(RankMain.join(pair, 1, 2)));
      exchange(RankMain.join(pair, 0, 2));
      peer.join();
      pair.delete();

      single.writeArguments(0, List.of(args[1]));
      single.noteExit(0);
      long parent = ProcessHandle.current().parent().orElseThrow().pid();
      System.setProperty(RankMain.LAUNCHER, Long.toString(parent));
      System.setProperty(RankMain.DIRECTORY, single.path().toString());
      System.setProperty(RankMain.USES_MPI, "true");
      Thread.ofPlatform().daemon().start(() -> haltOnFailure(single));
      RankMain.main(new String[] {"0", "1", Script.class.getName()});
    } finally {
      pair.delete();
      single.delete();
    }
  }

  /** A rank that fails waits for its launcher, and this one has none. */
  private static void haltOnFailure(RunDirectory directory) {
    try {
      while (directory.failure().isEmpty()) {
        Thread.sleep(100);
      }
    } catch (IOException | InterruptedException _) {
      return;
    }
    directory.delete();
    Runtime.getRuntime().halt(1);
  }

  private static void exchange(Endpoint endpoint) {
    try (Endpoint fm = endpoint) {
      int[] handled = {0};
      byte[] data = new byte[100_000];
      fm.register(0, message -> handled[0] += message.receiveInt());
      fm.registerStream(1, stream -> stream.receive(data, 0, data.length, _ -> handled[0]++));
      fm.send4(1 - fm.rank(), 0, 1, 0, 0, 0);
      fm.send(1 - fm.rank(), 1, data, 0, data.length);
      fm.extractUntil(() -> handled[0] == 2);
      fm.extractUntil(() -> false, Duration.ofMillis(10));
      IO.println("rehearsed %d messages in %.1f ms".formatted(handled[0], fm.nanoTime() / 1e6));
    }
  }

  /** Calls MPI by reflection, since no dialect is on the command's class path. */
  static final class Script {
    void main(String[] args) throws ReflectiveOperationException {
      var dialect = new URLClassLoader(ClassPath.parse(args[0]).urls());
      Class<?> mpi = dialect.loadClass("mpi.MPI");
      Class<?> datatype = dialect.loadClass("mpi.Datatype");
      Class<?> op = dialect.loadClass("mpi.Op");
      mpi.getMethod("Init", String[].class).invoke(null, (Object) args);
      Object world = mpi.getField("COMM_WORLD").get(null);
      Object type = mpi.getField("DOUBLE").get(null);
      double[] data = new double[1];
      for (String call : List.of("send", "recv")) {
        world
            .getClass()
            .getMethod(call, Object.class, int.class, datatype, int.class, int.class)
            .invoke(world, data, 1, type, 0, 0);
      }
      world
          .getClass()
          .getMethod("allReduce", Object.class, int.class, datatype, op)
          .invoke(world, data, 1, type, mpi.getField("SUM").get(null));
      mpi.getMethod("Finalize").invoke(null);
    }
  }
}
