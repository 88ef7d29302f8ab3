package io.fastmessages.mpi.p2p;

import static io.fastmessages.mpi.p2p.Pairs.assertFails;
import static io.fastmessages.mpi.type.Datatype.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.type.Datatype;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RequestsTest {
  private static final int MANY = 100_000;

  @ParameterizedTest
  @EnumSource
  void persistentRequestsRunAgainAndAreSkippedWhileInactive(Pairs nic) {
    Pairs.Program exchange =
        world -> {
          int[] data = new int[2];
          int peer = 1 - world.rank();
          Request receive = world.receiveInit(data, 1, 1, INT, peer, 0);
          Request send = world.sendInit(SendMode.SYNCHRONOUS, data, 0, 1, INT, peer, 0);
          Requests both = Requests.of(receive, send);
          for (int round = 0; round < 3; round++) {
            assertThat(both.waitAny().index()).isEqualTo(Status.UNDEFINED);
            assertThat(both.waitSome()).isNull();
            assertThat(both.testSome()).isNull();
            data[0] = round;
            both.startAll();
            assertFails(ErrorClass.REQUEST, "still active", send::start);
            for (int done = 0; done < 2; ) {
              done += (round == 0 ? both.testSome() : both.waitSome()).length;
            }
            assertThat(data[1]).isEqualTo(round);
          }
          send.free();
          assertThat(send.isNull()).isTrue();
          assertThat(Requests.of(null, send, receive).testAll()).hasSize(3);
        };
    nic.run(exchange, exchange);
  }

  @ParameterizedTest
  @EnumSource
  void whatNothingHasMatchedCanBeCancelled(Pairs nic) {
    nic.run(
        world -> {
          Request receive = world.startReceive(new int[1], 0, 1, INT, 1, 0);
          Request send = world.startSend(SendMode.SYNCHRONOUS, new int[1], 0, 1, INT, 1, 0);
          assertThat(Requests.of(receive, send).testAny()).isNull();
          receive.cancel();
          send.cancel();
          assertThat(receive.peek().cancelled()).isTrue();
          assertThat(receive.isActive()).isTrue();
          assertThat(Requests.of(receive, send).waitAll()).allMatch(Status::cancelled);
        },
        _ -> {});
  }

  @Test
  void aFailedRequestIsNamedAndTheOthersComplete() {
    Pairs.SIMULATOR.run(
        world -> {
          world.send(new int[2], 0, 2, INT, 1, 0);
          world.send(new int[] {5}, 0, 1, INT, 1, 0);
        },
        world -> {
          int[] got = new int[2];
          Request cut = world.startReceive(got, 0, 1, INT, 0, 0);
          Request whole = world.startReceive(got, 1, 1, INT, 0, 0);
          assertFails(ErrorClass.IN_STATUS, "request 0 failed", Requests.of(cut, whole)::waitAll);
          assertThat(whole.isNull()).isTrue();
          assertThat(got[1]).isEqualTo(5);
        });
  }

  @Test
  void aWaitWithoutStatusesAlsoNamesTheFailureAndCompletesTheRest() {
    Pairs.SIMULATOR.run(
        world -> {
          world.send(new int[] {4}, 0, 1, INT, 1, 0);
          world.send(new float[1], 0, 1, Datatype.FLOAT, 1, 0);
          world.send(new int[] {5}, 0, 1, INT, 1, 0);
        },
        world -> {
          int[] got = new int[3];
          Request[] all = new Request[3];
          Arrays.setAll(all, i -> world.startReceive(got, i, 1, INT, 0, 0));
          assertFails(ErrorClass.IN_STATUS, "request 1 failed", Requests.of(all)::finishAll);
          assertThat(all).allMatch(Request::isNull);
          assertThat(got).containsExactly(4, 0, 5);
        });
  }

  @Test
  void manyMessagesAreReceivedInReverseTagOrder() {
    int[] data = IntStream.range(0, MANY).toArray();
    int[] got = new int[MANY];
    Pairs.THREADS.run(
        world -> {
          Request[] sends = new Request[MANY];
          Arrays.setAll(sends, i -> world.startSend(SendMode.STANDARD, data, i, 1, INT, 1, i));
          Requests.of(sends).waitAll();
        },
        world -> {
          for (int tag = MANY - 1; tag >= 0; tag--) {
            world.receive(got, tag, 1, INT, 0, tag);
          }
        });
    assertThat(Arrays.equals(got, data)).isTrue();
  }

  @Test
  void aLoopOfWaitsForAnyDoesNotSearchAllRequestsEachTime() {
    List<Integer> tags = Arrays.asList(IntStream.range(0, MANY).boxed().toArray(Integer[]::new));
    Collections.shuffle(tags, new Random(3));
    Pairs.THREADS.run(
        world -> {
          world.receive(null, 0, 0, INT, 1, 0);
          tags.forEach(tag -> world.send(null, 0, 0, INT, 1, tag));
          world.send(null, 0, 0, INT, 1, MANY);
        },
        world -> {
          Request[] receives = new Request[MANY];
          Arrays.setAll(receives, tag -> world.startReceive(null, 0, 0, INT, 0, tag));
          long[] looks = {0};
          Requests all =
              Requests.of(
                  MANY,
                  index -> {
                    looks[0]++;
                    return receives[index];
                  });
          assertThat(all.testAny()).isNull();
          world.send(null, 0, 0, INT, 0, 0);
          world.receive(null, 0, 0, INT, 0, MANY);
          for (int i = 0; i < MANY; i++) {
            Status status = all.waitAny();
            assertThat(status.index()).isEqualTo(status.tag());
          }
          assertThat(looks[0]).isLessThan(10L * MANY);
        });
  }
}
