package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.architectures.unet.Arrival;
import io.fastmessages.architectures.unet.Channel;
import io.fastmessages.architectures.unet.Datagrams;
import io.fastmessages.architectures.unet.Reliable;
import io.fastmessages.architectures.unet.UNet;
import io.fastmessages.architectures.unet.UNetEndpoint;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Traffic between two ranks through U-Net's own calls. */
public enum UNetTraffic {
  /** Descriptors alone. The message is neither copied nor read. */
  RAW,
  /** Through {@link Datagrams}. */
  DATAGRAM,
  /** Through {@link Reliable}. */
  RELIABLE;

  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int BUFFERS = 8;

  private record Calls(Consumer<byte[]> send, BooleanSupplier receive) {}

  /** Sets a rank up, and returns its part in the exchange. */
  public Runnable prepare(Endpoint fm, Exchange exchange) {
    Calls calls = open(UNet.of(fm), 1 - fm.rank());
    byte[] data = new byte[fm.rank() == 0 ? exchange.bytes() : exchange.replyBytes()];
    return () ->
        exchange.play(
            fm.rank(),
            _ -> calls.send().accept(data),
            _ -> {
              if (!calls.receive().getAsBoolean()) {
                throw new IllegalStateException("a U-Net message was dropped");
              }
            });
  }

  private Calls open(UNet unet, int peer) {
    return switch (this) {
      case RAW -> raw(unet, peer);
      case DATAGRAM -> {
        Datagrams datagrams = Datagrams.open(unet, 0);
        Channel channel = datagrams.connect(peer, 0);
        yield new Calls(
            data -> datagrams.send(channel, data), () -> datagrams.receive(PATIENCE).isPresent());
      }
      case RELIABLE -> {
        Reliable reliable = Reliable.open(unet, 0);
        Channel channel = reliable.connect(peer, 0);
        yield new Calls(
            data -> reliable.send(channel, data), () -> reliable.receive(PATIENCE).isPresent());
      }
    };
  }

  private static Calls raw(UNet unet, int peer) {
    UNetEndpoint endpoint = unet.open(0, (1 + BUFFERS) * unet.maxMessageBytes());
    for (int buffer = 1; buffer <= BUFFERS; buffer++) {
      endpoint.free(buffer * unet.maxMessageBytes());
    }
    Channel channel = endpoint.connect(peer, 0);
    return new Calls(
        data -> endpoint.send(channel, 0, data.length),
        () -> {
          Arrival arrival = endpoint.receive(PATIENCE).orElse(null);
          if (arrival != null && arrival.hasBuffer()) {
            endpoint.free(arrival.buffer());
          }
          return arrival != null;
        });
  }
}
