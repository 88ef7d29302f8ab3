package io.fastmessages.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * How much a NIC accepts for a peer that does not extract, found by trying.
 *
 * @param bytes of one long message
 * @param requests messages of {@link #REQUEST_BYTES}
 * @param replies messages of {@link #REPLY_BYTES}
 */
record Window(int bytes, int requests, int replies) {
  static final int REQUEST_BYTES = 16;
  static final int REPLY_BYTES = 200;

  private static final Map<NicFixture, Window> MEASURED = new ConcurrentHashMap<>();

  static Window of(NicFixture nic) {
    return MEASURED.computeIfAbsent(
        nic, _ -> new Window(bytes(nic), count(nic, REQUEST_BYTES), count(nic, REPLY_BYTES)));
  }

  /** Sends copies of a message to rank {@code to} until refused, and returns how many went. */
  static int fill(NicFixture nic, Endpoint sender, int to, byte[] message) {
    return untilRefused(
        nic, sender, () -> sender.trySend(to, Contract.DATA, message, 0, message.length) ? 1 : 0);
  }

  private static int count(NicFixture nic, int length) {
    try (Network network = nic.create(2, Settings.defaults())) {
      return fill(nic, network.endpoint(0), 1, new byte[length]);
    }
  }

  private static int bytes(NicFixture nic) {
    try (Network network = nic.create(2, Settings.defaults())) {
      OutgoingMessage message = network.endpoint(0).beginMessage(1, Contract.DATA, 1L << 40);
      byte[] piece = new byte[4096];
      return untilRefused(
          nic, network.endpoint(0), () -> message.trySendPiece(piece, 0, piece.length));
    }
  }

  /** A refusal counts only if it is repeated after the NIC has had time to move its queues on. */
  private static int untilRefused(NicFixture nic, Endpoint sender, Supplier<Integer> attempt) {
    int total = 0;
    int taken;
    do {
      taken = attempt.get();
      if (taken == 0) {
        nic.idle(sender, Contract.QUIET);
        taken = attempt.get();
      }
      total += taken;
      assertThat(total).as("accepted for a peer that does not extract").isLessThan(1 << 27);
    } while (taken > 0);
    return total;
  }
}
