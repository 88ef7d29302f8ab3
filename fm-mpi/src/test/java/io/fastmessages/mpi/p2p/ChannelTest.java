package io.fastmessages.mpi.p2p;

import static io.fastmessages.mpi.p2p.Channel.ANY_SOURCE;
import static io.fastmessages.mpi.p2p.Channel.ANY_TAG;
import static io.fastmessages.mpi.p2p.Channel.PROC_NULL;
import static io.fastmessages.mpi.p2p.Pairs.assertFails;
import static io.fastmessages.mpi.type.Datatype.BYTE;
import static io.fastmessages.mpi.type.Datatype.FLOAT;
import static io.fastmessages.mpi.type.Datatype.INT;
import static io.fastmessages.mpi.type.Datatype.OBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.mpi.MpiOptions;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.type.Datatype;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChannelTest {
  private static final int LONG = 100_000;

  @ParameterizedTest
  @EnumSource
  void everyModeDeliversInOrder(Pairs nic) {
    int[] data = new Random(1).ints(LONG).toArray();
    int[] counts = {0, 3, LONG};
    nic.run(
        world -> {
          SendBuffer.of(world.session()).attach(data, 8L * LONG);
          for (SendMode mode : SendMode.values()) {
            for (int count : counts) {
              world.send(mode, data, 0, count, INT, 1, count);
            }
          }
        },
        world -> {
          for (int i = 0; i < SendMode.values().length * counts.length; i++) {
            int count = counts[i % counts.length];
            int[] got = new int[LONG + 1];
            Status status = world.receive(got, 1, LONG, INT, ANY_SOURCE, ANY_TAG);
            assertThat(status.tag()).isEqualTo(status.count(INT)).isEqualTo(count);
            assertThat(Arrays.equals(got, 1, count + 1, data, 0, count)).isTrue();
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void finalizeDeliversBufferedAndFreedSends(Pairs nic) {
    int[] data = new Random(2).ints(LONG).toArray();
    nic.run(
        world -> {
          int[] reused = data.clone();
          assertFails(
              ErrorClass.BUFFER,
              "none",
              () -> world.send(SendMode.BUFFERED, data, 0, 1, INT, 1, 0));
          SendBuffer.of(world.session()).attach(data, 4L * LONG);
          world.send(SendMode.BUFFERED, reused, 0, LONG, INT, 1, 0);
          Arrays.fill(reused, 0);
          assertFails(
              ErrorClass.BUFFER,
              "0 of the attached 400000 bytes",
              () -> world.send(SendMode.BUFFERED, data, 0, 1, INT, 1, 0));
          world.startSend(SendMode.STANDARD, data, 0, LONG, INT, 1, 0).free();
          world.send(null, 0, 0, INT, 1, 1);
        },
        world -> {
          world.receive(null, 0, 0, INT, 0, 1);
          for (int i = 0; i < 2; i++) {
            int[] got = new int[LONG];
            world.receive(got, 0, LONG, INT, 0, 0);
            assertThat(Arrays.equals(got, data)).isTrue();
          }
        });
  }

  @Test
  void errorsGiveTheValuesAndLeaveTheChannelWorking() {
    int[] four = {1, 2, 3, 4};
    Pairs.SIMULATOR.run(
        world -> {
          assertFails(ErrorClass.RANK, "destination 2", () -> world.send(four, 0, 1, INT, 2, 0));
          assertFails(ErrorClass.TAG, "-1", () -> world.send(four, 0, 1, INT, 1, ANY_TAG));
          assertFails(ErrorClass.COUNT, "-3", () -> world.send(four, 0, -3, INT, 1, 0));
          for (int i = 0; i < 3; i++) {
            world.send(four, 0, 4, INT, 1, 7);
          }
        },
        world -> {
          assertFails(
              ErrorClass.TRUNCATE,
              "sent 4 INT values with tag 7, but the receive is for 2",
              () -> world.receive(new int[4], 0, 2, INT, 0, 7));
          assertFails(
              ErrorClass.TYPE, "FLOAT", world.startReceive(new float[4], 0, 4, FLOAT, 0, 7)::await);
          assertThat(world.receive(new byte[16], 0, 16, BYTE, 0, 7).count(BYTE)).isEqualTo(16);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aClaimedMessageGoesOnlyToItsClaim(Pairs nic) {
    nic.run(
        world -> {
          world.send(new Object[] {"a", "b"}, 0, 2, OBJECT, 1, 5);
          world.send(new int[] {9}, 0, 1, INT, 1, 5);
        },
        world -> {
          Claim claim = null;
          while (claim == null) {
            claim = world.tryClaim(0, 5);
          }
          assertThat(claim.status().sentElements()).isEqualTo(2);
          assertThat(world.probe(0, ANY_TAG).count(INT)).isEqualTo(1);
          world.receive(new int[1], 0, 1, INT, 0, 5);
          Object[] got = new Object[3];
          assertThat(claim.receive(got, 0, 3, OBJECT).count(OBJECT)).isEqualTo(2);
          assertThat(got).containsExactly("a", "b", null);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aShiftWithOpenEndsReportsRanksOfItsOwnGroup(Pairs nic) {
    nic.run(
        3,
        MpiOptions.defaults().withSynchronousSends(true),
        world -> {
          int[] reversed = {2, 1, 0};
          Channel line = new Channel(world.session(), 8, reversed, reversed);
          int rank = line.rank();
          int from = rank == 0 ? PROC_NULL : rank - 1;
          int[] data = {rank, -1, rank};
          Datatype ends = Datatype.vector(2, 1, 2, INT);
          ends.commit();
          int to = rank == 2 ? PROC_NULL : rank + 1;
          assertThat(line.sendReceiveReplace(data, 0, 1, ends, to, 0, from, 0).source())
              .isEqualTo(from);
          assertThat(data).containsExactly(Math.max(from, 0), -1, Math.max(from, 0));
          line.sendReceive(new int[] {7}, 0, 1, INT, rank, 1, data, 1, 1, INT, rank, 1);
          assertThat(data[1]).isEqualTo(7);
        });
  }

  @Test
  void synchronousSendsExposeAProgramThatReliesOnBuffering() {
    Pairs.Program exchange =
        world -> {
          world.send(new int[1], 0, 1, INT, 1 - world.rank(), 42);
          world.receive(new int[1], 0, 1, INT, 1 - world.rank(), 42);
        };
    Pairs.SIMULATOR.run(exchange, exchange);
    MpiOptions synchronous = MpiOptions.defaults().withSynchronousSends(true);
    assertThatThrownBy(() -> Pairs.SIMULATOR.run(synchronous, exchange, exchange))
        .hasMessageFindingMatch("rank 0 waits for rank 1 .* tag 42 .*ChannelTest.java:\\d+")
        .hasMessageContaining("cycle: rank 0 -> rank 1 -> rank 0");
  }
}
