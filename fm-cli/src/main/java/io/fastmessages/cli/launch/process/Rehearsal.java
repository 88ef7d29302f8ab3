package io.fastmessages.cli.launch.process;

import io.fastmessages.Endpoint;
import io.fastmessages.FastMessages;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Goes through a rank's life once, for {@link RankCache} to record the classes that it needs. */
final class Rehearsal {
  private Rehearsal() {}

  /** Runs {@link Script} as rank 0 of two, on the network NIC if the argument is true. */
  static void main(String[] args) throws IOException, InterruptedException {
    RunDirectory directory = RunDirectory.create();
    try {
      if (Boolean.parseBoolean(args[0])) {
        directory.markNet();
      }
      directory.writeArguments(0, List.of());
      System.setProperty(RankMain.DIRECTORY, directory.path().toString());
      long parent = ProcessHandle.current().parent().orElseThrow().pid();
      System.setProperty(RankMain.LAUNCHER, Long.toString(parent));
      directory.noteExit(0);
      // A rank that fails waits for its launcher, and this one has none.
      Thread.ofPlatform().daemon().start(() -> haltOnFailure(directory));
      Thread peer =
          Thread.ofPlatform().daemon().start(() -> exchange(RankMain.join(directory, 1, 2)));
      RankMain.main(new String[] {"0", "2", Script.class.getName()});
      peer.join();
    } finally {
      directory.delete();
    }
  }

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

  static final class Script {
    void main() {
      exchange(FastMessages.join());
    }
  }
}
