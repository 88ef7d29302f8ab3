package io.fastmessages.layers.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.Network;
import io.fastmessages.SharedMemory;
import io.fastmessages.layers.collective.Trial.Case;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.sim.Myrinet;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlgorithmsTest {
  /** Eight longs are the first large message, three a piece, and 96 a slice. */
  static final Thresholds LOW = new Thresholds(64, 64, 64, 64, 64, 24, 0);

  static final Thresholds LOW_DIRECT = new Thresholds(64, 64, 64, 64, 64, 24, 16);

  static Network network(boolean simulated, int size) {
    return simulated ? Myrinet.create("pci-1998", size) : SharedMemory.create(size);
  }

  @ParameterizedTest
  @CsvSource({
    "1,false",
    "2,false",
    "3,false",
    "4,false",
    "5,false",
    "6,false",
    "7,false",
    "8,false",
    "11,false",
    "2,true",
    "3,true",
    "5,true"
  })
  void everyAlgorithmMatchesTheReferenceEitherSideOfItsThreshold(int size, boolean direct) {
    try (Network network = network(true, size)) {
      network.run(
          fm -> {
            Group group = new Group(Matcher.of(fm), 1, direct ? LOW_DIRECT : LOW);
            int root = 0;
            for (int count : direct ? new int[] {1, 8, 101} : new int[] {0, 1, 7, 8}) {
              for (int form = 0; form < 4; form++) {
                new Trial(group, new Case(count, root++, form < 2, form % 2 == 0, count != 1))
                    .run();
              }
            }
          });
    }
  }

  @Property(tries = 25, seed = "4", shrinking = ShrinkingMode.OFF)
  void groupsOfSomeRanksInAnotherOrderMatchTheReference(
      @ForAll boolean simulated,
      @ForAll @IntRange(min = 2, max = 11) int size,
      @ForAll @IntRange(max = 40) int count,
      @ForAll @IntRange(max = 100) int root,
      @ForAll boolean inPlace,
      @ForAll boolean commutes,
      @ForAll boolean blocking) {
    int[] backwards = IntStream.range(1, size).map(i -> size - i).toArray();
    try (Network network = network(simulated, size)) {
      network.run(
          fm -> {
            Schedule meanwhile = Collectives.of(fm).startBarrier();
            if (fm.rank() > 0) {
              Group group = new Group(Matcher.of(fm), backwards, 1, simulated ? LOW : LOW_DIRECT);
              new Trial(group, new Case(count, root, inPlace, commutes, blocking)).run();
            }
            meanwhile.await();
          });
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void longMessagesMatchTheReference(boolean simulated) {
    try (Network network = network(simulated, simulated ? 3 : 5)) {
      network.run(
          fm -> {
            Group group = Collectives.of(fm).group();
            new Trial(group, new Case(17_001, 1, simulated, !simulated, simulated)).run();
          });
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 3000})
  void everyRankGetsTheSameBitsFromAFloatingPointSum(int count) {
    double[][] sums = new double[7][];
    try (Network network = network(false, sums.length)) {
      network.run(
          fm -> {
            sums[fm.rank()] = new SplittableRandom(fm.rank()).doubles(count, -1e9, 1e9).toArray();
            Collectives.of(fm).allReduce(sums[fm.rank()], Op.SUM);
          });
    }
    assertThat(Arrays.asList(sums)).allMatch(sum -> Arrays.equals(sum, sums[0]));
  }

  @Test
  void nobodyLeavesABarrierBeforeTheLastHasCome() {
    barrier(13);
  }

  @Test
  @Tag("slow")
  void fourThousandRanksCompleteABarrier() {
    barrier(4096);
  }

  private static void barrier(int size) {
    try (Network network = network(true, size)) {
      network.run(
          fm -> {
            Collectives all = Collectives.of(fm);
            fm.compute(Duration.ofMillis(fm.rank() == 5 ? 10 : 0));
            all.barrier();
            assertThat(fm.nanoTime()).isGreaterThan(10_000_000);
          });
    }
  }
}
