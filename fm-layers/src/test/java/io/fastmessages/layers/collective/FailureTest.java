package io.fastmessages.layers.collective;

import static io.fastmessages.layers.collective.AlgorithmsTest.LOW;
import static io.fastmessages.layers.collective.AlgorithmsTest.network;
import static java.lang.foreign.MemorySegment.ofArray;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.tree.Tree;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static Schedule call(Group group, Kind kind, int count) {
    MemorySegment in = ofArray(new long[count * group.size()]);
    MemorySegment out = ofArray(new long[count * group.size()]);
    long bytes = 8L * count;
    Reduction sum = Op.SUM.longs();
    List<Integer> ranks = IntStream.range(0, group.size()).boxed().toList();
    return switch (kind) {
      case BARRIER -> group.barrier();
      case BROADCAST -> group.broadcast(out, bytes, 2);
      case MULTICAST -> group.multicast(out, bytes, Tree.binomial(ranks));
      case REDUCE -> group.reduce(in, out, count, sum, 2);
      case ALL_REDUCE -> group.allReduce(in, out, count, sum);
      case REDUCE_SCATTER -> group.reduceScatter(in, out, Blocks.uniform(bytes), sum);
      case SCAN -> group.scan(in, out, count, sum);
      case EXCLUSIVE_SCAN -> group.exclusiveScan(in, out, count, sum);
      case SCATTER -> group.scatter(in, out, bytes, 2);
      case GATHER -> group.gather(in, bytes, out, 2);
      case ALL_GATHER -> group.allGather(in, out, Blocks.uniform(bytes));
      case ALL_TO_ALL -> group.allToAll(in, out, bytes);
    };
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BARRIER")
  void lengthsThatDisagreeFailEveryRankByTheNextBarrier(Kind kind) {
    for (int[] counts : new int[][] {{1, 0}, {1, 20_000}, {9, 1}}) {
      for (int form = 0; form < 4; form++) {
        int odd = form % 2 == 0 ? 2 : 7;
        Thresholds thresholds = form < 2 ? LOW : AlgorithmsTest.LOW_DIRECT;
        try (Network network = network(true, 9)) {
          network.run(
              fm -> {
                Group group = new Group(Matcher.of(fm), 1, thresholds);
                Group healthy = new Group(Matcher.of(fm), 2, LOW);
                assertThatThrownBy(
                        () -> {
                          call(group, kind, counts[fm.rank() == odd ? 1 : 0]).run();
                          group.barrier().run();
                        })
                    .isInstanceOf(CollectiveException.class)
                    .hasMessageContaining("gave another length");
                assertThatThrownBy(() -> group.barrier().run()).hasMessageContaining("earlier");
                healthy.barrier().run();
              });
        }
      }
    }
  }

  @Test
  void differentCollectivesAreNamed() {
    try (Network network = network(true, 2)) {
      network.run(
          fm -> {
            Kind kind = fm.rank() == 0 ? Kind.BARRIER : Kind.ALL_REDUCE;
            assertThatThrownBy(call(Collectives.of(fm).group(), kind, 1)::run)
                .hasMessageContainingAll("barrier", "all-reduce");
          });
    }
  }

  @Test
  void aLeftoverOfAnEarlierCallIsNotTakenForData() {
    try (Network network = network(true, 2)) {
      network.run(
          fm -> {
            Collectives all = Collectives.of(fm);
            all.broadcast(new int[1], fm.rank());
            assertThatThrownBy(
                    () -> {
                      all.broadcast(new int[1], 0);
                      all.barrier();
                    })
                .isInstanceOf(CollectiveException.class);
          });
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostRankFailsEverySurvivor(boolean simulated) {
    try (Network network = network(simulated, 6)) {
      network.run(
          fm -> {
            Collectives all = Collectives.of(fm);
            Group survivors =
                fm.rank() == 5
                    ? null
                    : new Group(Matcher.of(fm), new int[] {0, 1, 2, 3, 4}, 1, LOW);
            if (survivors == null) {
              network.kill(5);
              return;
            }
            assertThatThrownBy(() -> all.allReduce(1, Op.SUM))
                .hasMessageContaining("rank 5 is lost");
            assertThat(new Collectives(survivors).allReduce(1, Op.SUM)).isEqualTo(5);
          });
    }
  }

  @Test
  void closingTheEndpointFailsACollectiveWhoseSendIsOffered() {
    try (Network network = network(false, 2)) {
      Endpoint fm = network.endpoint(0);
      Collectives all = Collectives.of(fm);
      Schedule running = all.group().broadcast(ofArray(new byte[1 << 20]), 1 << 20, 0);
      fm.register(0, _ -> fm.close());
      fm.send4(0, 0, 0, 0, 0, 0);
      assertThatThrownBy(running::run)
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("closed");
      assertThat(running.isDone()).isTrue();
    }
  }

  @Test
  void badArgumentsAreRefusedAndTheGroupGoesOn() {
    try (Network network = network(true, 2)) {
      network.run(
          fm -> {
            Collectives all = Collectives.of(fm);
            assertThatThrownBy(() -> all.broadcast(new int[1], 2))
                .hasMessage("root 2 is not from 0 to 1");
            assertThatThrownBy(() -> all.allGather(new int[2], new int[5]))
                .hasMessage("a buffer of 20 bytes is not 2 blocks of 8");
            assertThatThrownBy(() -> all.allToAll(new int[3], new int[3]))
                .hasMessageContaining("2 blocks");
            assertThatThrownBy(() -> all.allReduce(1.0, Op.XOR)).hasMessageContaining("integers");
            assertThatThrownBy(() -> all.multicast(Tree.flat(List.of(0, 9)), new byte[1]))
                .hasMessageContaining("rank 9");
            int[] both = {fm.rank(), fm.rank()};
            all.allToAll(both, both);
            assertThat(both).containsExactly(0, 1);
          });
    }
  }
}
