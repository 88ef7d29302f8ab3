package io.fastmessages.layers.stream;

import static io.fastmessages.layers.stream.Nets.PORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.SharedMemory;
import io.fastmessages.ThreadSafeEndpoint;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointRulesTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingTheEndpointClosesItsStreamsAndListeners(boolean threadSafe) throws IOException {
    try (Network network = SharedMemory.create(1)) {
      Endpoint fm = threadSafe ? ThreadSafeEndpoint.of(network.endpoint(0)) : network.endpoint(0);
      Streams streams = Streams.of(fm);
      try (StreamListener listener = streams.listen(PORT);
          ByteStream stream = streams.connect(0, PORT)) {
        fm.register(0, _ -> fm.close());
        fm.send4(0, 0, 0, 0, 0, 0);
        List<ThrowingCallable> calls =
            List.of(
                stream.inputStream()::read, // This one is waiting when the endpoint closes.
                stream.inputStream()::read,
                stream.inputStream()::available,
                () -> stream.outputStream().write(1),
                stream::shutdownOutput,
                listener::accept,
                () -> streams.listen(PORT + 1),
                () -> streams.connect(0, PORT));
        for (ThrowingCallable call : calls) {
          assertThatThrownBy(call).isInstanceOf(ClosedChannelException.class);
        }
        assertThat(stream.isOpen()).isFalse();
        assertThat(listener.isOpen()).isFalse();
      }
    }
  }

  @Test
  void anotherThreadIsRefusedAndDisturbsNoRead() throws IOException {
    try (Network network = SharedMemory.create(1)) {
      Endpoint fm = network.endpoint(0);
      StreamListener listener = Streams.of(fm).listen(PORT);
      ByteStream writer = Streams.of(fm).connect(0, PORT);
      ByteStream reader = listener.accept();
      fm.register(
          0,
          _ -> {
            var intruder = new FutureTask<Integer>(reader.inputStream()::read);
            Thread.ofPlatform().start(intruder);
            assertThatThrownBy(intruder::get).hasMessageContaining("belongs to thread");
          });
      fm.send4(0, 0, 0, 0, 0, 0);
      writer.outputStream().write(42);
      assertThat(reader.inputStream().read()).isEqualTo(42);
    }
  }
}
