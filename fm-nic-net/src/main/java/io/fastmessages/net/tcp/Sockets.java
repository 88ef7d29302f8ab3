package io.fastmessages.net.tcp;

import io.fastmessages.net.gate.Gate;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioChannelOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.IntFunction;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** Listens and dials, and gives each connection its options, the gate and a {@link Link}. */
final class Sockets {
  private static final int PROBES = 5;
  private static final int MOST_PROBE_INTERVAL_S = 3600;

  private final SharedLoop loop;
  private final Gate gate;
  private final IntFunction<@Nullable Peer> peers;
  private final Channel listener;

  /** What is left of the silence timeout after the kernel's timer slack and a peer's grace. */
  private final long patienceMs;

  /** Binds the listener. The caller holds the loop's lock, as for every method. */
  Sockets(
      SharedLoop loop,
      InetSocketAddress address,
      Gate gate,
      Duration silence,
      IntFunction<@Nullable Peer> peers) {
    this.loop = loop;
    this.gate = gate;
    this.peers = peers;
    patienceMs = Math.max(1, silence.toMillis() / 8 * 7 - Peer.GRACE_MS);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channelFactory((ChannelFactory<Connection.Listener>) Connection.Listener::new)
            .option(ChannelOption.AUTO_READ, false)
            .option(ChannelOption.SO_REUSEADDR, true)
            .childHandler(initializer(null))
            .bind(address);
    loop.runTasks();
    if (!bound.isSuccess()) {
      loop.destroy();
      throw new UncheckedIOException(
          "cannot listen on " + address + ": " + bound.cause().getMessage(),
          new IOException(bound.cause()));
    }
    listener = bound.channel();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  void logDrop(InetSocketAddress member, String reason) {
    gate.logDrop(member, reason);
  }

  void accept() {
    listener.config().setAutoRead(true);
  }

  void dial(Peer peer, InetSocketAddress address) {
    ChannelFuture connected =
        new Bootstrap()
            .group(loop)
            .channelFactory((ChannelFactory<Connection>) Connection::new)
            .option(
                ChannelOption.CONNECT_TIMEOUT_MILLIS, Math.clamp(patienceMs, 1, Integer.MAX_VALUE))
            .handler(initializer(peer))
            .connect(address);
    var _ =
        connected.addListener(
            _ -> {
              if (!connected.isSuccess()) {
                peer.suspect(
                    "it was killed or cannot be reached: " + connected.cause().getMessage());
              }
            });
  }

  private ChannelInitializer<Connection> initializer(@Nullable Peer callee) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Connection channel) {
        configure(channel.config());
        Link link = new Link(channel, callee, peers);
        if (callee == null) {
          gate.incoming(channel);
        } else {
          callee.onDialled(link);
          gate.outgoing(channel, callee.rank);
        }
        channel.pipeline().addLast(link);
      }
    };
  }

  private void configure(ChannelConfig config) {
    int seconds = Math.clamp(patienceMs / 1000, 2, PROBES * MOST_PROBE_INTERVAL_S);
    int interval = Math.max(1, seconds / PROBES);
    config.setOption(ChannelOption.TCP_NODELAY, true);
    config.setOption(ChannelOption.SO_KEEPALIVE, true);
    config.setOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), interval);
    config.setOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), interval);
    config.setOption(
        NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPCOUNT), seconds / interval - 1);
    // A failed write must not throw away what the peer sent before it went.
    config.setAutoClose(false);
    config.setWriteSpinCount(2);
  }
}
