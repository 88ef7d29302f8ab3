package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.OBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CollectivesTest {

  @ParameterizedTest
  @EnumSource
  void receiveCountsMayExceedWhatIsSent(Nic nic) {
    nic.run(
        3,
        rank -> {
          int[] some = rank == 1 ? new int[] {1, 2} : new int[] {0, 0, 9};
          COMM_WORLD.Bcast(some, 0, some.length, INT, 1);
          assertThat(some).isEqualTo(rank == 1 ? new int[] {1, 2} : new int[] {1, 2, 9});
          int[] own = new int[3];
          int[] counts = rank == 1 ? new int[] {0, 1, 2} : null;
          COMM_WORLD.Scatterv(
              new int[] {4, 5, 6}, 0, counts, new int[] {0, 0, 1}, INT, own, 0, 100, INT, 1);
          assertThat(own).isEqualTo(new int[][] {{0, 0, 0}, {4, 0, 0}, {5, 6, 0}}[rank]);
          int[] all = new int[6];
          int[] room = rank == 1 ? new int[] {2, 2, 2} : null;
          COMM_WORLD.Gatherv(own, 0, rank, INT, all, 0, room, new int[] {0, 2, 4}, INT, 1);
          assertThat(all).isEqualTo(rank == 1 ? new int[] {0, 0, 4, 0, 5, 6} : new int[6]);
          String[] words = rank == 1 ? new String[] {"a"} : new String[3];
          COMM_WORLD.Bcast(words, 0, words.length, OBJECT, 1);
          assertThat(words[0]).isEqualTo("a");
        });
  }

  @Test
  void aBroadcastIsTheSameWhetherOrNotItsDataRidesWithTheLength() {
    Nic.SIMULATOR.run(
        3,
        rank -> {
          for (int sent : new int[] {0, 10, 11}) {
            int[] expected = IntStream.range(0, 13).map(i -> i > 0 && i <= sent ? i : 0).toArray();
            int[] data = rank == 2 ? expected.clone() : new int[13];
            COMM_WORLD.Bcast(data, 1, rank == 2 ? sent : 12, INT, 2);
            assertThat(data).isEqualTo(expected);
          }
          if (rank == 0) {
            assertThatThrownBy(() -> COMM_WORLD.Bcast(new int[2], 0, 1, INT, 2))
                .hasMessageContaining("rank 2 broadcast 8 bytes");
          } else {
            COMM_WORLD.Bcast(new int[2], 0, 2, INT, 2);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void blocksMoveBetweenOffsets(Nic nic) {
    nic.run(
        3,
        rank -> {
          int[] one = {0, rank == 1 ? 8 : 0};
          COMM_WORLD.Bcast(one, 1, 1, INT, 1);
          assertThat(one).containsExactly(0, 8);
          int[] all = rank == 2 ? new int[4] : null;
          COMM_WORLD.Gather(
              new int[] {0, rank + 1}, 1, 1, INT, all, 1, 1, rank == 2 ? INT : null, 2);
          assertThat(all).isEqualTo(rank == 2 ? new int[] {0, 1, 2, 3} : null);
          COMM_WORLD.Scatter(all, 1, 1, INT, one, 1, 1, INT, 2);
          assertThat(one).containsExactly(0, rank + 1);
          int[] everywhere = new int[4];
          COMM_WORLD.Allgather(one, 1, 1, INT, everywhere, 1, 1, INT);
          assertThat(everywhere).containsExactly(0, 1, 2, 3);
          COMM_WORLD.Alltoall(
              new int[] {0, rank, 10 + rank, 20 + rank}, 1, 1, INT, everywhere, 1, 1, INT);
          assertThat(everywhere).containsExactly(0, 10 * rank, 10 * rank + 1, 10 * rank + 2);
        });
  }

  @ParameterizedTest
  @EnumSource
  void displacementsCountFromTheOffset(Nic nic) {
    nic.run(
        3,
        rank -> {
          int[] counts = {0, 1, 2};
          int[] places = {0, 3, 0};
          int[] all = new int[5];
          COMM_WORLD.Gatherv(
              new int[] {0, rank, rank}, 1, rank, INT, all, 1, counts, places, INT, 0);
          assertThat(all).isEqualTo(rank == 0 ? new int[] {0, 2, 2, 0, 1} : new int[5]);
          int[] own = new int[3];
          COMM_WORLD.Scatterv(all, 1, counts, places, INT, own, 1, rank, INT, 0);
          COMM_WORLD.Allgatherv(own, 1, rank, INT, all, 1, counts, places, INT);
          assertThat(all).containsExactly(0, 2, 2, 0, 1);
          int[] got = new int[7];
          COMM_WORLD.Alltoallv(
              all,
              1,
              counts,
              places,
              INT,
              got,
              1,
              new int[] {rank, rank, rank},
              new int[] {0, 2, 4},
              INT);
          assertThat(got)
              .isEqualTo(
                  List.of(
                          new int[7],
                          new int[] {0, 1, 0, 1, 0, 1, 0},
                          new int[] {0, 2, 2, 2, 2, 2, 2})
                      .get(rank));
        });
  }

  @ParameterizedTest
  @EnumSource
  void oneArrayMayBeBothBuffers(Nic nic) {
    nic.run(
        4,
        rank -> {
          for (int block : new int[] {1, 20_000}) {
            for (int root : new int[] {0, 2}) {
              int[] whole = IntStream.range(0, 4 * block).toArray();
              int[] data = rank == root ? whole.clone() : new int[4 * block];
              COMM_WORLD.Scatter(data, 0, block, INT, data, 0, block, INT, root);
              assertThat(data[block - 1]).isEqualTo((rank + 1) * block - 1);
              int[] copy = data.clone();
              COMM_WORLD.Gather(data, 0, block, INT, data, 0, block, INT, root);
              assertThat(data).isEqualTo(rank == root ? whole : copy);
              COMM_WORLD.Allgather(copy, 0, block, INT, copy, 0, block, INT);
              assertThat(copy).isEqualTo(whole);
              COMM_WORLD.Alltoall(copy, 0, block, INT, copy, 0, block, INT);
              assertThat(copy)
                  .isEqualTo(
                      IntStream.range(0, 4 * block).map(i -> rank * block + i % block).toArray());
              data = whole.clone();
              COMM_WORLD.Allreduce(data, 0, data, 0, data.length, INT, MPI.SUM);
              COMM_WORLD.Scan(data, 0, data, 0, data.length, INT, MPI.SUM);
              COMM_WORLD.Reduce(data, 0, data, 0, data.length, INT, MPI.SUM, root);
              int factor = rank == root ? 40 : 4 * (rank + 1);
              assertThat(data).isEqualTo(IntStream.of(whole).map(i -> i * factor).toArray());
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void predefinedOperationsReduce(Nic nic) {
    nic.run(
        3,
        rank -> {
          Op[] ops = {MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR};
          int[] numbers = new int[7];
          byte[] bytes = new byte[7];
          char[] chars = new char[7];
          for (int i = 0; i < ops.length; i++) {
            COMM_WORLD.Allreduce(new int[] {3, 5, 7}, rank, numbers, i, 1, INT, ops[i]);
            COMM_WORLD.Allreduce(new byte[] {3, 5, 7}, rank, bytes, i, 1, MPI.BYTE, ops[i]);
            COMM_WORLD.Allreduce(new char[] {3, 5, 7}, rank, chars, i, 1, MPI.CHAR, ops[i]);
          }
          assertThat(numbers).containsExactly(7, 3, 15, 105, 1, 7, 1);
          assertThat(bytes).containsExactly(numbers);
          assertThat(new String(chars).chars().toArray()).isEqualTo(numbers);
          Op[] logical = {MPI.LAND, MPI.LOR, MPI.LXOR};
          boolean[] truths = new boolean[3];
          for (int i = 0; i < 3; i++) {
            COMM_WORLD.Allreduce(
                new boolean[] {rank > 0}, 0, truths, i, 1, MPI.BOOLEAN, logical[i]);
          }
          assertThat(truths).containsExactly(false, true, false);
          double[] best = new double[4];
          double[] pair = {rank == 0 ? 1.5 : 2.5, rank};
          COMM_WORLD.Allreduce(pair, 0, best, 0, 1, MPI.DOUBLE2, MPI.MAXLOC);
          COMM_WORLD.Allreduce(pair, 0, best, 2, 1, MPI.DOUBLE2, MPI.MINLOC);
          assertThat(best).containsExactly(2.5, 1, 1.5, 0);
          int[] share = new int[3];
          COMM_WORLD.Reduce_scatter(
              new int[] {0, 1, 2, 3}, 1, share, 1, new int[] {1, 0, 2}, INT, MPI.SUM);
          assertThat(share)
              .isEqualTo(List.of(new int[] {0, 3, 0}, new int[3], new int[] {0, 6, 9}).get(rank));
        });
  }

  @ParameterizedTest
  @EnumSource
  void aUserOperationThatDoesNotCommuteKeepsTheOrderOfRanks(Nic nic) {
    nic.run(
        5,
        rank -> {
          Op join =
              new Op(
                  new User_function() {
                    @Override
                    public void Call(
                        Object in, int from, Object inOut, int to, int count, Datatype type) {
                      for (int i = 0; i < count; i++) {
                        if (type.equals(OBJECT)) {
                          ((String[]) inOut)[to + i] =
                              ((String[]) in)[from + i] + ((String[]) inOut)[to + i];
                        } else {
                          ((int[]) inOut)[to + i] =
                              Integer.parseInt(
                                  "" + ((int[]) in)[from + i] + ((int[]) inOut)[to + i]);
                        }
                      }
                    }
                  },
                  false);
          int[] number = new int[2];
          COMM_WORLD.Scan(new int[] {rank + 1}, 0, number, 1, 1, INT, join);
          assertThat(number[1]).isEqualTo(Integer.parseInt("12345".substring(0, rank + 1)));
          String[] text = new String[1];
          COMM_WORLD.Reduce(new String[] {"" + rank}, 0, text, 0, 1, OBJECT, join, 3);
          assertThat(text[0]).isEqualTo(rank == 3 ? "01234" : null);
        });
  }

  @ParameterizedTest
  @EnumSource
  void objectsOfAnySizeAreCollected(Nic nic) {
    nic.run(
        3,
        rank -> {
          String[] all = new String[3];
          COMM_WORLD.Allgather(
              new String[] {"x".repeat(rank * 40_000)}, 0, 1, OBJECT, all, 0, 1, OBJECT);
          assertThat(all).extracting(String::length).containsExactly(0, 40_000, 80_000);
          Object[] own = new Object[1];
          COMM_WORLD.Scatter(all, 0, 1, OBJECT, own, 0, 1, OBJECT, 1);
          assertThat(own[0]).isEqualTo(all[rank]);
          COMM_WORLD.Bcast(own, 0, 1, OBJECT, 2);
          assertThat(own[0]).isEqualTo(all[2]);
        });
  }

  @ParameterizedTest
  @EnumSource
  void derivedTypesAreSummedElementByElement(Nic nic) {
    nic.run(
        2,
        rank -> {
          int[] sums = new int[2];
          COMM_WORLD.Allreduce(
              new int[] {1, rank}, 0, sums, 0, 1, Datatype.Contiguous(2, INT), MPI.SUM);
          assertThat(sums).containsExactly(2, 1);
        });
  }
}
