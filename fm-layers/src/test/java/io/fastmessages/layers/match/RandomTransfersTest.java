package io.fastmessages.layers.match;

import static io.fastmessages.layers.match.Matcher.ANY_SOURCE;
import static io.fastmessages.layers.match.Matcher.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomTransfersTest {
  private static final int RANKS = 3;
  private static final int MESSAGES = 20;

  private static byte[] message(long seed, int from, int to, int index) {
    Random random = new Random(seed + 7919L * (index + 100L * (from * RANKS + to)));
    return Nics.payload(random.nextLong(), random.nextInt(1 << random.nextInt(16)));
  }

  @Property(tries = 60, seed = "11", shrinking = ShrinkingMode.OFF)
  void everyMessageArrivesWholeAndInOrderWhateverItsBufferAndProtocol(
      @ForAll Nics nic, @ForAll long seed) {
    Random random = new Random(seed);
    MatchOptions options =
        MatchOptions.defaults()
            .withTechniques(random.nextInt(4) > 0, random.nextInt(4) > 0, random.nextInt(4) > 0)
            .withLimits(1 << random.nextInt(17), 0);
    nic.run(RANKS, options, matcher -> exchange(matcher, seed));
  }

  private static void exchange(Matcher matcher, long seed) {
    int rank = matcher.endpoint().rank();
    Random random = new Random(seed + rank);
    matcher.endpoint().register(1, _ -> {});
    List<Runnable> checks = new ArrayList<>();
    int[] sent = new int[RANKS];
    int[] posted = new int[RANKS];
    while (checks.size() < 2 * RANKS * MESSAGES) {
      int peer = random.nextInt(RANKS);
      int action = random.nextInt(5);
      if (action < 2 && sent[peer] < MESSAGES) {
        checks.add(
            send(matcher, random, peer, sent[peer], message(seed, rank, peer, sent[peer]++))
                ::await);
      } else if (action < 4 && posted[peer] < MESSAGES) {
        checks.add(
            receive(
                matcher, random, peer, posted[peer], message(seed, peer, rank, posted[peer]++)));
      } else {
        matcher.progress();
        if (sent[peer] < MESSAGES) {
          // This throws if the matcher has left a message open.
          matcher.endpoint().trySend(peer, 1, new byte[0], 0, 0);
        }
      }
    }
    checks.forEach(Runnable::run);
    assertThat(matcher.unexpectedBytes()).isZero();
  }

  private static Transfer send(Matcher matcher, Random random, int to, int tag, byte[] data) {
    Packer packer = (at, into, offset, n) -> System.arraycopy(data, (int) at, into, offset, n);
    return switch (random.nextInt(4)) {
      case 0 -> matcher.startSend(to, 5, tag, data, 0, data.length);
      case 1 -> matcher.startSend(to, 5, tag, MemorySegment.ofArray(data), 0, data.length);
      case 2 -> matcher.startSend(to, 5, tag, packer, 0, data.length);
      default -> matcher.startSynchronousSend(to, 5, tag, data, 0, data.length);
    };
  }

  private static Runnable receive(Matcher matcher, Random random, int from, int tag, byte[] data) {
    int room = random.nextInt(6) == 0 ? data.length / 2 : data.length + random.nextInt(3);
    int bytes = Math.min(room, data.length);
    int wanted = random.nextBoolean() ? tag : ANY_TAG;
    byte[] into = new byte[room + 3];
    int[] unpacked = {0};
    Unpacker unpacker =
        (at, piece, offset, n) -> {
          assertThat(at).isEqualTo(unpacked[0]);
          System.arraycopy(piece, offset, into, 3 + (int) at, n);
          unpacked[0] += n;
        };
    Transfer transfer =
        switch (random.nextInt(3)) {
          case 0 -> matcher.startReceive(from, 5, wanted, into, 3, room);
          case 1 -> matcher.startReceive(from, 5, wanted, MemorySegment.ofArray(into), 3, room);
          default -> matcher.startReceive(from, 5, wanted, unpacker, 0, room);
        };
    return () -> {
      Status status = transfer.await();
      assertThat(List.of(status.source(), status.tag(), status.bytes(), status.truncated()))
          .isEqualTo(List.of(from, tag, (long) bytes, room < data.length));
      assertThat(Arrays.mismatch(into, 3, 3 + bytes, data, 0, bytes)).isEqualTo(-1);
    };
  }

  @Property(tries = 30, seed = "12")
  void theQueuesFindWhatAScanFromTheOldestFinds(@ForAll long seed, @ForAll boolean receives) {
    Random random = new Random(seed);
    MatchQueue queue = new MatchQueue(receives);
    List<Transfer> model = new ArrayList<>();
    for (int step = 0; step < 2000; step++) {
      boolean adds = random.nextInt(5) < 3;
      boolean wild = adds == receives;
      int context = random.nextInt(2);
      int source = wild && random.nextInt(6) == 0 ? ANY_SOURCE : random.nextInt(6);
      int tag = wild && random.nextInt(6) == 0 ? ANY_TAG : random.nextInt(6);
      if (adds) {
        model.add(new Transfer(null).begin(source, context, tag, Pieces.NONE, 0, 0));
        queue.add(model.getLast());
        continue;
      }
      Transfer oldest =
          model.stream()
              .filter(entry -> entry.context == context)
              .filter(entry -> entry.peer == source || Math.min(entry.peer, source) == ANY_SOURCE)
              .filter(entry -> entry.tag == tag || Math.min(entry.tag, tag) == ANY_TAG)
              .findFirst()
              .orElse(null);
      model.remove(oldest);
      assertThat(queue.take(context, source, tag)).isSameAs(oldest);
    }
  }
}
