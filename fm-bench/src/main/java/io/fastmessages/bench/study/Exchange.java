package io.fastmessages.bench.study;

import java.util.function.IntConsumer;

/**
 * Blocking traffic of two ranks. In each round, rank 0 sends some messages and rank 1 answers once.
 */
public record Exchange(int rounds, int messages, int bytes, int replyBytes) {
  /** Returns round trips of one size. */
  public static Exchange pingPong(int rounds, int bytes) {
    return new Exchange(rounds, 1, bytes, bytes);
  }

  /** Returns a stream, and one reply at its end. */
  public static Exchange stream(int messages, int bytes, int replyBytes) {
    return new Exchange(1, messages, bytes, replyBytes);
  }

  /** Plays one rank's part, with calls that take a message's length. */
  public void play(int rank, IntConsumer send, IntConsumer receive) {
    for (int round = 0; round < rounds; round++) {
      for (int message = 0; message < messages; message++) {
        (rank == 0 ? send : receive).accept(bytes);
      }
      (rank == 0 ? receive : send).accept(replyBytes);
    }
  }
}
