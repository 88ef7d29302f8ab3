package io.fastmessages.mpi.comm;

import static io.fastmessages.mpi.comm.RankGroup.UNDEFINED;
import static io.fastmessages.mpi.comm.Worlds.ints;
import static io.fastmessages.mpi.comm.Worlds.peers;
import static io.fastmessages.mpi.comm.Worlds.receive;
import static io.fastmessages.mpi.comm.Worlds.refused;
import static io.fastmessages.mpi.comm.Worlds.run;
import static io.fastmessages.mpi.comm.Worlds.send;
import static io.fastmessages.mpi.comm.Worlds.simulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.mpi.comm.Communicator.Duplication;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.p2p.Request;
import io.fastmessages.mpi.type.Datatype;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConstructorsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void splitOrdersByKeyThenRank(int size) {
    simulate(
        size,
        world -> {
          int rank = world.rank();
          Communicator part = world.split(rank == 3 ? UNDEFINED : rank % 2, rank < 4 ? 5 : -rank);
          int[] order = {6, 5, 4, 0, 1, 2};
          if (rank == 3) {
            assertThat(part).isNull();
          } else {
            assertThat(peers(part))
                .isEqualTo(
                    Arrays.stream(order).filter(r -> r < size && r % 2 == rank % 2).toArray());
          }
          assertThat(Subsets.colorOf(world, "node" + world.rank() % 2)).isEqualTo(world.rank() % 2);
          assertThat(world.splitType(Communicator.TYPE_SHARED, 0).compare(world))
              .isEqualTo(Similarity.CONGRUENT);
        });
  }

  @Test
  void duplicatesKeepTheirMessagesApartAfterUnevenHistories() {
    simulate(
        3,
        world -> {
          for (int i = 0; i < world.rank(); i++) {
            world.owner.self().dup();
          }
          Communicator copy = world.dup();
          if (world.rank() == 0) {
            send(world, 2, 1);
            send(copy, 2, 2);
          } else if (world.rank() == 2) {
            assertThat(ints(receive(copy, 0), receive(world, 0))).containsExactly(2, 1);
          }
        });
  }

  @Test
  void createTakesDisjointGroupsAndCreateGroupNeedsOnlyItsMembers() {
    simulate(
        5,
        world -> {
          int[] ranks = world.rank() < 2 ? ints(1, 0) : ints(4, 2);
          RankGroup group = world.group().include(ranks);
          Communicator made = world.create(group);
          if (world.rank() == 3) {
            assertThat(made).isNull();
          } else {
            assertThat(peers(made)).isEqualTo(ranks);
            assertThat(peers(world.createGroup(group, 9))).isEqualTo(ranks);
            refused(ErrorClass.GROUP, "world rank", () -> made.create(world.group()));
          }
          assertThat(world.create(RankGroup.EMPTY)).isNull();
        });
  }

  @Test
  void nonBlockingDuplicatesMayStartInOppositeOrdersAndOverlapOtherCalls() {
    simulate(
        4,
        world -> {
          List<Communicator> parents = IntStream.range(0, 12).mapToObj(_ -> world.dup()).toList();
          boolean odd = world.rank() % 2 == 1;
          List<Duplication> started =
              (odd ? parents.reversed() : parents).stream().map(Communicator::startDup).toList();
          assertThat(peers(parents.getFirst())).containsExactly(0, 1, 2, 3);
          started.forEach(each -> each.request().await());
          assertThat(started.stream().map(each -> each.communicator().channel().context()))
              .doesNotHaveDuplicates();
          for (Duplication each : odd ? started.reversed() : started) {
            assertThat(peers(each.communicator())).containsExactly(0, 1, 2, 3);
          }
        });
  }

  @Test
  void interCommunicatorsDuplicateSplitCreateAndMerge() {
    simulate(
        5,
        world -> {
          int rank = world.rank();
          boolean low = rank < 2;
          Communicator inter =
              world.split(low ? 0 : 1, 0).createIntercomm(1, world, low ? 3 : 1, 7);
          assertThat(peers(inter.dup())).isEqualTo(low ? ints(2, 3, 4) : ints(0, 1));
          assertThat(inter.compare(inter.dup())).isEqualTo(Similarity.CONGRUENT);
          assertThat(inter.compare(inter.split(0, low ? 0 : -rank))).isEqualTo(Similarity.SIMILAR);
          assertThat(peers(inter.merge(low))).containsExactly(2, 3, 4, 0, 1);
          assertThat(peers(inter.merge(true))).containsExactly(0, 1, 2, 3, 4);
          Communicator pair = inter.split(inter.rank(), 0);
          Communicator firsts = inter.create(inter.group().include(ints(0)));
          assertThat(pair == null ? null : peers(pair))
              .isEqualTo(rank == 4 ? null : ints(rank ^ 2));
          assertThat(firsts == null ? null : peers(firsts))
              .isEqualTo(inter.rank() > 0 ? null : ints(rank ^ 2));
          refused(ErrorClass.COMM, "is an inter", () -> Graph.create(inter, ints(), ints()));
        });
  }

  @Test
  void aLeadersBadArgumentFailsItsWholeGroup() {
    simulate(
        3,
        world -> {
          assertThatThrownBy(() -> world.createIntercomm(0, world, 9, 0))
              .hasMessageContaining(world.rank() == 0 ? "remote leader 9" : "local leader");
          assertThat(peers(world.dup())).containsExactly(0, 1, 2);
        });
  }

  @Test
  void aFreedIdIsReusedButNotWhileAReceiveWaitsInIt() {
    run(
        true,
        2,
        6,
        world -> {
          Communicator old = world.dup();
          int[] late = new int[1];
          Request pending = null;
          if (world.rank() == 0) {
            pending = old.channel().startReceive(late, 0, 1, Datatype.INT, Channel.ANY_SOURCE, 0);
            old.free();
            refused(ErrorClass.COMM, "freed", old::rank);
          }
          for (int i = 0; i < 20; i++) {
            Communicator own = world.owner.self().dup();
            send(own, 0, i);
            assertThat(receive(own, 0)).isEqualTo(i);
            own.free();
            world.dup().free();
          }
          world.collectives().barrier().run();
          if (pending == null) {
            send(old, 0, 77);
          } else {
            pending.await();
            assertThat(late).containsExactly(77);
          }
        });
  }

  @Test
  void aCollectiveAndADuplicationOutliveTheirCommunicator() {
    run(
        true,
        3,
        6,
        world -> {
          Communicator parent = world.dup();
          int[] value = {world.rank()};
          Request broadcast = parent.collectives().broadcast(value, 0, 1, Datatype.INT, 2).start();
          Duplication child = parent.startDup();
          parent.free();
          churn(world.owner.self(), 8);
          child.request().await();
          broadcast.await();
          assertThat(value).containsExactly(2);
          churn(child.communicator(), 8);
        });
  }

  @Test
  void runningOutOfIdsFailsEveryRankUntilOneIsFreed() {
    run(
        true,
        2,
        4,
        world -> {
          Communicator first = world.dup();
          Communicator hoard = world.rank() == 1 ? world.owner.self().dup() : null;
          refused(ErrorClass.OTHER, "no communicator id", world::dup);
          (hoard == null ? first : hoard).free();
          assertThat(peers(world.dup())).containsExactly(0, 1);
          refused(ErrorClass.COMM, "MPI_COMM_WORLD is predefined", world::free);
        });
  }

  @Test
  void threadsConstructAtOnceOnDifferentCommunicators() {
    run(
        false,
        3,
        ContextIds.LIMIT,
        world ->
            IntStream.range(0, 4).mapToObj(_ -> world.dup()).toList().stream()
                .map(
                    parent ->
                        CompletableFuture.runAsync(
                            () -> churn(parent, 30), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join));
  }

  @Test
  @Tag("slow")
  void moreDuplicatesThanIdsCanBeMadeAndFreed() {
    run(
        false,
        2,
        ContextIds.LIMIT,
        world -> {
          for (int i = 0; i < ContextIds.LIMIT + 1000; i++) {
            world.dup().free();
          }
          churn(world, 1);
        });
  }

  @Test
  @Tag("slow")
  void aThousandRanksSplit() {
    simulate(
        1024,
        world ->
            assertThat(peers(world.split(world.rank() / 32, 0)))
                .hasSize(32)
                .startsWith(world.rank() & -32));
  }

  private static void churn(Communicator parent, int times) {
    for (int i = 0; i < times; i++) {
      Communicator copy = parent.dup();
      assertThat(peers(copy)).isEqualTo(parent.group().table());
      copy.free();
    }
  }
}
