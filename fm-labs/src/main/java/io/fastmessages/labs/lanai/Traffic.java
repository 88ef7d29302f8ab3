package io.fastmessages.labs.lanai;

import io.fastmessages.Endpoint;
import io.fastmessages.FastMessages;
import io.fastmessages.labs.CheckFailure;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;

/** What the hosts do while a control program is timed. Each pattern is for four ranks. */
public enum Traffic {
  /** Ranks 0 and 1 bounce a message. The figure is half a round trip. */
  PINGPONG,

  /** Rank 0 sends to the others in turn. The figure is the time per message. */
  SCATTER,

  /** The others send to rank 0. The figure is the time per message. */
  GATHER,

  /** Ranks 2 and 3 flood rank 0, which sends to rank 1. The figure is the longest one-way time. */
  CROSSFIRE,

  /** Every rank sends messages of many sizes to every other. The figure is rank 0's whole time. */
  MIXED;

  /** The ranks that each pattern needs. */
  static final int RANKS = 4;

  private static final int DATA = 0;
  private static final int ROUNDS = 20;
  private static final int MESSAGES_PER_PEER = 100;
  private static final int PROBES = 5;
  private static final int MIXED_PER_PEER = 10;
  private static final int MIXED_BYTES = 1500;
  private static final int START_SPREAD_NS = 5_000;

  /**
   * Plays the pattern that a program's arguments name, under {@code fm run}, and prints its figure.
   */
  public static void run(String[] args) {
    CheckFailure.require(
        LoopProgram.hasEverBooted(),
        "The LANais are not running your program. Add --set lanai.program=Firmware.");
    String name = args.length > 0 ? args[0] : "pingpong";
    List<String> names =
        Stream.of(values()).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    CheckFailure.require(names.contains(name), "There is no traffic '%s', only %s.", name, names);
    values()[names.indexOf(name)]
        .play(FastMessages.join(), 1)
        .ifPresent(ns -> System.out.printf(Locale.ROOT, "%s: %.2f us%n", name, ns / 1e3));
  }

  /**
   * Plays one rank's part. The seed staggers the ranks' starts, and draws the mixed sizes.
   *
   * @return the figure in nanoseconds, on the one rank that measures it
   */
  OptionalDouble play(Endpoint fm, long seed) {
    CheckFailure.require(fm.size() == RANKS, "This traffic needs four ranks: pass -n 4.");
    var random = new Random(seed * RANKS + fm.rank());
    var part = new Part(fm);
    fm.compute(Duration.ofNanos(random.nextInt(START_SPREAD_NS)));
    return switch (this) {
      case PINGPONG -> part.pingPong();
      case SCATTER -> part.scatter();
      case GATHER -> part.gather();
      case CROSSFIRE -> part.crossfire();
      case MIXED -> part.mixed(random);
    };
  }

  private static final class Part {
    private final Endpoint fm;
    private int received;
    private long longestNs;

    Part(Endpoint fm) {
      this.fm = fm;
      fm.register(
          DATA,
          message -> {
            received++;
            if (fm.rank() == 1) {
              longestNs = Math.max(longestNs, fm.nanoTime() - message.receiveInt());
            }
          });
    }

    OptionalDouble pingPong() {
      long start = fm.nanoTime();
      for (int round = 1; round <= ROUNDS && fm.rank() < 2; round++) {
        if (fm.rank() == 0) {
          send(1, 1);
          await(round);
        } else {
          await(round);
          send(0, 1);
        }
      }
      return figureOn(0, (fm.nanoTime() - start) / (2.0 * ROUNDS));
    }

    OptionalDouble scatter() {
      int total = (RANKS - 1) * MESSAGES_PER_PEER;
      if (fm.rank() == 0) {
        for (int i = 0; i < total; i++) {
          send(1 + i % (RANKS - 1), 1);
        }
      } else {
        await(MESSAGES_PER_PEER);
      }
      return figureOn(RANKS - 1, (double) fm.nanoTime() / total);
    }

    OptionalDouble gather() {
      int total = (RANKS - 1) * MESSAGES_PER_PEER;
      if (fm.rank() == 0) {
        await(total);
      } else {
        send(0, MESSAGES_PER_PEER);
      }
      return figureOn(0, (double) fm.nanoTime() / total);
    }

    OptionalDouble crossfire() {
      int flood = 2 * MESSAGES_PER_PEER;
      switch (fm.rank()) {
        case 0 -> {
          for (int probe = 1; probe <= PROBES; probe++) {
            await(probe * flood / (PROBES + 1));
            send(1, 1);
          }
          await(flood);
        }
        case 1 -> await(PROBES);
        default -> send(0, MESSAGES_PER_PEER);
      }
      return figureOn(1, (double) longestNs);
    }

    OptionalDouble mixed(Random random) {
      byte[] payload = new byte[MIXED_BYTES];
      int total = (RANKS - 1) * MIXED_PER_PEER;
      for (int i = 0; i < total; i++) {
        int to = (fm.rank() + 1 + i % (RANKS - 1)) % RANKS;
        fm.send(to, DATA, payload, 0, random.nextInt(Integer.BYTES, MIXED_BYTES));
      }
      await(total);
      return figureOn(0, (double) fm.nanoTime());
    }

    /** Sends messages of 16 bytes that start with the time, which all simulated hosts share. */
    private void send(int to, int count) {
      for (int i = 0; i < count; i++) {
        fm.send4(to, DATA, (int) fm.nanoTime(), 0, 0, 0);
      }
    }

    private void await(int count) {
      fm.extractUntil(() -> received >= count);
    }

    private OptionalDouble figureOn(int rank, double ns) {
      return fm.rank() == rank ? OptionalDouble.of(ns) : OptionalDouble.empty();
    }
  }
}
