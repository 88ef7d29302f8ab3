package io.fastmessages.bench.study;

import io.fastmessages.Network;
import io.fastmessages.architectures.bcl.Bcl;
import io.fastmessages.architectures.bcl.Usage;
import io.fastmessages.bench.Platform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Experiments with BCL's own calls, each on a fresh network and in virtual time. */
public record BclTraffic(Platform platform) {
  private static final int ROUNDS = 20;
  private static final int STREAMED = 4;
  private static final int FLOODED = 8;

  /** Takes {@code myrinet-2000} with BCL and these {@code KEY=VALUE} overrides. */
  public static BclTraffic with(long seed, String... overrides) {
    List<String> all = new ArrayList<>(List.of("node.interface=bcl"));
    all.addAll(List.of(overrides));
    return new BclTraffic(new Platform(Platform.Nic.SIM, "myrinet-2000", all, seed));
  }

  /** Returns half a round trip on the system channel. */
  public double latencyUs(int bytes) {
    byte[] data = new byte[bytes];
    long[] ns =
        Stopwatch.eachRank(
            platform.create(2),
            fm -> {
              Bcl bcl = Bcl.of(fm);
              Exchange.pingPong(ROUNDS, bytes)
                  .play(
                      fm.rank(),
                      length -> bcl.sendSystem(1 - fm.rank(), data, 0, length),
                      _ -> bcl.receive());
              return fm.nanoTime();
            });
    return ns[0] / 2e3 / ROUNDS;
  }

  /** Returns the bandwidth of messages to one normal channel, after one that pins the buffers. */
  public double oneWayMbps(int bytes) {
    long[] receivedNs = new long[STREAMED + 1];
    try (Network network = platform.create(2)) {
      network.run(
          fm -> {
            Bcl bcl = Bcl.of(fm);
            byte[] buffer = new byte[bytes];
            for (int i = 0; i <= STREAMED; i++) {
              if (fm.rank() == 0) {
                bcl.send(1, 0, buffer, 0, bytes).await();
              } else {
                bcl.post(0, buffer);
                bcl.receive();
                receivedNs[i] = fm.nanoTime();
              }
            }
          });
    }
    return 1e3 * STREAMED * bytes / (receivedNs[STREAMED] - receivedNs[0]);
  }

  /** Has all other nodes flood rank 0, which starts late, and returns what it used. */
  Usage flood(int nodes) {
    List<Usage> used = new ArrayList<>();
    try (Network network = platform.create(nodes)) {
      network.run(
          fm -> {
            Bcl bcl = Bcl.of(fm);
            if (fm.rank() == 0) {
              fm.compute(Duration.ofMillis(1));
              for (int i = 0; i < FLOODED * (nodes - 1); i++) {
                bcl.receive();
              }
              used.add(bcl.usage());
            } else {
              for (int i = 0; i < FLOODED; i++) {
                bcl.sendSystem(0, new byte[16], 0, 16);
              }
              bcl.flush();
            }
          });
    }
    return used.getFirst();
  }
}
