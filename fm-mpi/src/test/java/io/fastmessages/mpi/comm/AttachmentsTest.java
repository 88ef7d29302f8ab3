package io.fastmessages.mpi.comm;

import static io.fastmessages.mpi.comm.Worlds.refused;
import static io.fastmessages.mpi.comm.Worlds.simulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.mpi.comm.Keyvals.Kind;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.JobAbort;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttachmentsTest {
  @Test
  void attributesAreCopiedAndDeletedThroughTheirCallbacks() {
    List<Object> deleted = new ArrayList<>();
    simulate(
        1,
        world -> {
          Keyvals keyvals = world.owner.keyvals();
          int key =
              keyvals.create(
                  Kind.COMMUNICATOR, (_, value) -> value + "'", (_, value) -> deleted.add(value));
          world.attributes().set(key, "old");
          world.attributes().set(key, "world");
          world.owner.self().attributes().set(key, "self");
          Communicator copy = world.dup();
          assertThat(world.split(0, 0).attributes().get(key)).isNull();
          refused(
              ErrorClass.KEYVAL, "datatype", () -> world.owner.attributes(Datatype.INT).get(key));
          keyvals.free(Kind.COMMUNICATOR, key);
          refused(ErrorClass.KEYVAL, "freed", () -> copy.attributes().set(key, 1));
          copy.free();
          assertThat(world.attributes().get(Keyvals.UNIVERSE_SIZE)).isEqualTo(1);
          refused(ErrorClass.KEYVAL, "predefined", () -> world.attributes().delete(Keyvals.TAG_UB));
        });
    assertThat(deleted).containsExactly("old", "world'", "self", "world");
  }

  @Test
  void eachRankHasItsOwnNotesOnAPredefinedDatatype() {
    simulate(
        2,
        world -> {
          Communicators own = world.owner;
          int key = own.keyvals().create(Kind.DATATYPE);
          own.attributes(Datatype.INT).set(key, world.rank());
          own.setName(Datatype.INT, "int of " + world.rank() + "  ");
          world.collectives().barrier().run();
          Datatype copy = Datatype.INT.dup();
          own.duplicated(Datatype.INT, copy);
          assertThat(own.attributes(copy).get(key)).isEqualTo(world.rank());
          assertThat(own.name(Datatype.INT)).isEqualTo("int of " + world.rank());
          assertThat(own.name(copy)).isEmpty();
        });
  }

  @Test
  void errorHandlersAreInheritedAndMayAbort() {
    simulate(
        1,
        world -> {
          List<String> seen = new ArrayList<>();
          world.setErrorHandler((_, _, message) -> seen.add(message));
          world.split(0, 0).handle("recv", new MpiError(ErrorClass.RANK, "rank 9"));
          assertThat(seen).containsExactly("recv: rank 9");
          world.setErrorHandler(ErrorHandler.FATAL);
          assertThatThrownBy(() -> world.handle("send", new MpiError(ErrorClass.TAG, "tag -3")))
              .isInstanceOf(JobAbort.class)
              .hasMessageContaining("MPI_COMM_WORLD: send: tag -3");
        });
  }

  @Test
  void infoKeepsItsOrderAndCopiesAreIndependent() {
    Info info = new Info();
    info.set("b", "1");
    info.set("a", "2");
    info.set("b", "3");
    Info copy = info.dup();
    info.delete("b");
    assertThat(List.of(copy.key(0), copy.get("b"), info.key(0))).containsExactly("b", "3", "a");
    refused(ErrorClass.INFO_NOKEY, "\"b\"", () -> info.delete("b"));
    refused(ErrorClass.INFO_KEY, "256 characters", () -> info.get("k".repeat(256)));
    simulate(1, world -> assertThat(world.dup(copy).info().get("a")).isEqualTo("2"));
    info.free();
    refused(ErrorClass.INFO, "freed", info::size);
  }
}
