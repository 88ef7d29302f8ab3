package io.fastmessages.net.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The other end is Netty's own handler, and the wire cuts the stream anywhere. */
class TlsTest {
  private final Random random = new Random(1);
  private SSLEngine ourEngine;
  private SSLEngine theirEngine;
  private EmbeddedChannel ours;
  private EmbeddedChannel theirs;
  private int secured;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bytesArriveWholeWhileEitherEndChangesKeys(boolean dialler) throws Exception {
    connect(dialler);
    for (int length : new int[] {1, 57, 16_367, 16_384, 16_385, 130_048, 3}) {
      (random.nextBoolean() ? ourEngine : theirEngine).beginHandshake();
      assertArrives(length, ours, theirs);
      assertArrives(length, theirs, ours);
    }
    assertThat(secured).isOne();
  }

  @Test
  void aChangedRecordIsAnErrorAndNothingOfItIsPassedOn() throws Exception {
    connect(true);
    theirs.writeOutbound(Unpooled.wrappedBuffer(new byte[100]));
    byte[] record = drain(theirs::readOutbound);
    record[record.length / 2] ^= 1;
    assertThatThrownBy(() -> ours.writeInbound(Unpooled.wrappedBuffer(record)))
        .hasCauseInstanceOf(SSLException.class);
    assertThat(drain(ours::readInbound)).isEmpty();
    assertThat(ours.writeAndFlush(Unpooled.wrappedBuffer(new byte[1])).cause())
        .isInstanceOf(SSLException.class);
  }

  private void connect(boolean dialler) throws GeneralSecurityException, IOException {
    ourEngine = End.JOB.engine(dialler);
    theirEngine = End.JOB.engine(!dialler);
    ours = new EmbeddedChannel(new Tls(ourEngine, () -> secured++));
    theirs = new EmbeddedChannel(new SslHandler(theirEngine));
    talk();
    assertThat(secured).isOne();
  }

  private void assertArrives(int length, EmbeddedChannel from, EmbeddedChannel to) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    from.writeOutbound(Unpooled.copiedBuffer(bytes));
    talk();
    assertThat(drain(to::readInbound)).isEqualTo(bytes);
  }

  private void talk() {
    boolean moved = true;
    while (moved) {
      moved = carry(ours, theirs);
      moved |= carry(theirs, ours);
    }
  }

  private boolean carry(EmbeddedChannel from, EmbeddedChannel to) {
    byte[] wire = drain(from::readOutbound);
    int at = 0;
    while (at < wire.length) {
      int end = Math.min(wire.length, at + 1 + random.nextInt(2 << random.nextInt(16)));
      to.writeInbound(Unpooled.wrappedBuffer(Arrays.copyOfRange(wire, at, end)));
      at = end;
    }
    return wire.length > 0;
  }

  private static byte[] drain(Supplier<Object> queue) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (queue.get() instanceof ByteBuf buffer) {
      bytes.writeBytes(ByteBufUtil.getBytes(buffer));
      buffer.release();
    }
    return bytes.toByteArray();
  }
}
