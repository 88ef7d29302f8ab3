package io.fastmessages.mpi.type;

import static io.fastmessages.mpi.type.Datatype.BOOLEAN;
import static io.fastmessages.mpi.type.Datatype.INT;
import static io.fastmessages.mpi.type.Datatype.OBJECT;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegionTest {
  static Datatype committed(Datatype type) {
    type.commit();
    return type;
  }

  private static MemorySegment message(Object buffer, int count, Datatype type) {
    return Region.toSend(buffer, 0, count, type).packed();
  }

  @Test
  void onlyWritableBuffersInThePlatformsOrderArePlain() {
    ByteBuffer direct = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder());
    assertThat(INT.plainBytes(new int[3])).isEqualTo(12);
    assertThat(INT.plainBytes(direct.asIntBuffer().limit(1))).isEqualTo(16);
    assertThat(Datatype.BYTE.plainBytes(direct)).isEqualTo(16);
    assertThat(INT.plainBytes(direct.asIntBuffer().asReadOnlyBuffer())).isEqualTo(-1);
    assertThat(INT.plainBytes(direct.asFloatBuffer())).isEqualTo(-1);
    direct.order(direct.order().equals(BIG_ENDIAN) ? ByteOrder.LITTLE_ENDIAN : BIG_ENDIAN);
    assertThat(INT.plainBytes(direct.asIntBuffer())).isEqualTo(-1);
  }

  @Test
  void aMixtureInADirectBufferFollowsThatBuffersOrder() {
    for (ByteOrder order : List.of(BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      ByteBuffer direct = ByteBuffer.allocateDirect(8).order(order);
      boolean swapped = !order.equals(ByteOrder.nativeOrder());
      assertThat(Datatype.FLOAT_INT.locate(direct, 0, 1, false)).isEqualTo(swapped ? -1 : 0);
      assertThat(Datatype.FLOAT_INT.plainBytes(direct)).isEqualTo(-1);
    }
  }

  @Test
  void anIndexedTypeOfShortRunsMovesItsElementsInOrder() {
    int[] lengths = {1, 2, 1, 3, 1};
    int[] places = {9, 0, 7, 3, 10};
    double[] picked = {10, 1, 2, 8, 4, 5, 6, 11};
    Datatype type = committed(Datatype.indexed(lengths, places, Datatype.DOUBLE));
    double[] values = IntStream.range(0, 12).asDoubleStream().toArray();
    for (Object buffer : List.of(values, DoubleBuffer.wrap(values))) {
      byte[] packed = Region.toSend(buffer, 1, 1, type).toBytes();
      assertThat(packed).isEqualTo(Region.toSend(picked, 0, 8, Datatype.DOUBLE).toBytes());
      double[] back = new double[12];
      Packing.unpack(
          packed, 0, buffer instanceof double[] ? back : DoubleBuffer.wrap(back), 1, 1, type);
      assertThat(back).containsExactly(0, 1, 2, 0, 4, 5, 6, 0, 8, 0, 10, 11);
    }
  }

  @Test
  void pairsArePaddedAsInC() {
    assertThat(
            List.of(Datatype.SHORT_INT, Datatype.LONG_INT, Datatype.FLOAT_INT, Datatype.DOUBLE_INT))
        .map(type -> type.size() + " in " + type.extent())
        .containsExactly("6 in 8", "12 in 16", "8 in 8", "12 in 16");
  }

  @Test
  void markersSetTheBoundsAndStick() {
    Datatype[] members = {Datatype.LB, INT, Datatype.UB};
    Datatype two =
        Datatype.contiguous(
            2, Datatype.struct(new int[] {1, 1, 1}, new long[] {-3, 0, 6}, members));
    assertThat(List.of(two.lb(), two.ub(), two.trueLb(), two.trueExtent()))
        .containsExactly(-3L, 15L, 0L, 13L);
    assertThat(two.baseClass()).isEqualTo(int.class);
  }

  @Test
  void hugeTypesTakeNoMemoryAndThoseBeyondTheLimitAreRefused() {
    Datatype huge = Datatype.vector(Integer.MAX_VALUE, 1, 2, INT);
    assertThat(Datatype.vector(1000, 1, 2, huge).size()).isEqualTo(4000L * Integer.MAX_VALUE);
    assertThatThrownBy(() -> Datatype.contiguous(Integer.MAX_VALUE, huge))
        .hasMessageContaining("2^58");
  }

  @Test
  void aWrongBufferIsRefusedWithTheValues() {
    assertThatThrownBy(() -> INT.locate(new int[4], 2, 3, false))
        .hasMessage(
            "a count of 3 of INT at offset 2 needs elements 2 to 4, but the buffer is int[4]");
    assertThatThrownBy(() -> INT.locate(new int[4], -1, 1, false))
        .hasMessageContaining("offset -1");
    assertThatThrownBy(() -> INT.locate(new int[4], 0, -1, false))
        .hasMessageContaining("cannot be -1");
    assertThatThrownBy(() -> INT.locate(new int[4][2], 0, 1, false))
        .hasMessageEndingWith("int[4][]");
    assertThatThrownBy(() -> INT.locate(new byte[4], 0, 1, false))
        .hasMessageContaining("not match");
    assertThatThrownBy(() -> INT.locate(null, 0, 1, false)).hasMessageEndingWith("is null");
    assertThatThrownBy(() -> INT.locate(7, 0, 1, false)).hasMessageEndingWith("java.lang.Integer");
    assertThatThrownBy(() -> message(CharBuffer.wrap("ab"), 2, Datatype.CHAR))
        .hasMessageContaining("wraps text");
    assertThat(Region.toSend(null, 0, 0, INT).toBytes()).isEmpty();
  }

  @Test
  void aTypeServesOnlyBetweenCommitAndFree() {
    Datatype two = Datatype.contiguous(2, INT);
    assertThatThrownBy(() -> two.length(1)).hasMessageContaining("not been committed");
    Datatype copy = committed(two).dup();
    two.free();
    assertThatThrownBy(() -> two.length(1)).hasMessageContaining("freed");
    assertThat(copy.length(3)).isEqualTo(24);
    assertThatThrownBy(INT::free).hasMessageContaining("predefined");
  }

  @Test
  void nioBuffersCountFromTheirStartWhateverTheirPositionAndOrder() {
    IntBuffer source =
        IntBuffer.wrap(new int[] {9, 1, 2, 3}).slice(1, 3).position(2).asReadOnlyBuffer();
    IntBuffer target = ByteBuffer.allocateDirect(12).asIntBuffer();
    Region.toReceive(target, 0, 3, INT).fill(message(source, 3, INT));
    assertThat(target).isEqualTo(IntBuffer.wrap(new int[] {1, 2, 3}));
    assertThatThrownBy(() -> INT.locate(source, 0, 1, true))
        .hasMessage("cannot receive into the read-only IntBuffer of 3");
  }

  @Test
  void booleansObjectsAndNumbersArePackedOneAfterAnother() {
    Datatype flags = committed(Datatype.vector(2, 1, 2, BOOLEAN));
    Datatype words = committed(Datatype.vector(2, 1, -2, OBJECT));
    for (Object packed : List.of(new byte[200], ByteBuffer.allocateDirect(200))) {
      int end = Packing.pack(new boolean[] {true, true, true}, 0, 1, flags, packed, 0);
      end = Packing.pack(new String[] {"a", "b", "c"}, 2, 1, words, packed, end);
      end = Packing.pack(new int[] {5, 6}, 1, 1, INT, packed, end);
      boolean[] truths = new boolean[3];
      String[] texts = new String[2];
      int[] number = new int[1];
      int at = Packing.unpack(packed, 0, truths, 0, 1, flags);
      at = Packing.unpack(packed, at, texts, 0, 2, OBJECT);
      assertThat(Packing.unpack(packed, at, number, 0, 1, INT)).isEqualTo(end);
      assertThat(truths).containsExactly(true, false, true);
      assertThat(texts).containsExactly("c", "a");
      assertThat(number).containsExactly(6);
      assertThatThrownBy(() -> Packing.pack(number, 0, 1, INT, packed, 197))
          .hasMessageStartingWith("4 packed bytes at position 197");
    }
  }

  @Test
  void theLengthOfAMessageGivesItsNumberOfObjects() {
    for (int count = 0; count < 300; count++) {
      assertThat(OBJECT.count(Region.toSend(new Object[300], 0, count, OBJECT).length()))
          .isEqualTo(count);
    }
  }

  @Test
  void objectsThatDoNotFitLeaveTheBufferAlone() {
    String[] target = {"kept", "too"};
    Region room = Region.toReceive(target, 0, 2, OBJECT);
    assertThatThrownBy(() -> room.fill(message(new Object[] {"a", 1}, 2, OBJECT)))
        .hasMessageContaining("java.lang.Integer");
    assertThatThrownBy(() -> room.fill(message(new Object[3], 3, OBJECT)))
        .hasMessageContaining("3 objects");
    assertThatThrownBy(() -> room.fill(message(new int[8], 8, INT)))
        .hasMessageContaining("cannot deserialise");
    assertThatThrownBy(() -> message(new Object[] {"a", new Object()}, 2, OBJECT))
        .hasMessageContaining("object 1: java.io.NotSerializableException");
    assertThat(target).containsExactly("kept", "too");
  }

  @Test
  void classesAreResolvedByTheLoaderOfTheThreadThatPostedTheReceive() {
    List<String> asked = new ArrayList<>();
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(before) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            asked.add(name);
            return super.loadClass(name);
          }
        });
    Region room = Region.toReceive(new Object[1], 0, 1, OBJECT);
    thread.setContextClassLoader(before);
    room.fill(message(new Object[] {Basic.INT}, 1, OBJECT));
    assertThat(asked).contains(Basic.class.getName());
  }
}
