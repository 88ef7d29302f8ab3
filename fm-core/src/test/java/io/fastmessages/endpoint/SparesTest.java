package io.fastmessages.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SparesTest {
  private static final long MIB = 1 << 20;

  /** Each spare stands for a buffer of that many bytes. */
  private final Spares<Long> spares = new Spares<>(bytes -> bytes);

  @Test
  void aCollectionFreesAllButTheFirstSixteenMebibytes() {
    for (int round = 0; round < 2; round++) {
      Stream.of(10 * MIB, 200 * MIB, 6 * MIB, 1L).forEach(spares::giveBack);
      System.gc();
      assertThat(Stream.generate(spares::take).takeWhile(Objects::nonNull))
          .containsExactly(6 * MIB, 10 * MIB);
    }
  }

  @Test
  void aLargeBufferServesAgainUntilThen() {
    System.gc(); // So that none is due.
    spares.giveBack(MIB);
    spares.giveBack(200 * MIB);
    assertThat(spares.take()).isEqualTo(200 * MIB);
  }
}
