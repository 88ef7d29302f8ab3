package io.fastmessages.net.gate;

import io.fastmessages.Encryption;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Decides who gets in. It puts a {@link Handshake} at the head of a channel's pipeline, which ends
 * in one of three ways: the event {@link Admitted}; the event {@link Refused} and a close; or a
 * close alone, after which a dialler may try again.
 *
 * <p>Only the listener times a handshake out. A dialler waits as long as its peer is paused, and a
 * dialler that was itself paused finds the connection closed before it has sent any message.
 */
public final class Gate {
  /** The version of all that travels on a connection. */
  public static final int VERSION = 2;

  static final int TIMEOUT_SECONDS = 5;

  /** How many handshakes may be pending beyond two for each rank. */
  static final int SPARE_PLACES = 64;

  final Keys keys;
  final Lobby lobby;
  final DropLog log;

  private final int rank;
  private final int size;
  private final Encryption encryption;

  /** Makes the gate of one rank. Any thread may use it. */
  public Gate(Keys keys, int rank, int size, Encryption encryption) {
    this(keys, rank, size, encryption, line -> LoggerFactory.getLogger(Gate.class).warn(line));
  }

  Gate(Keys keys, int rank, int size, Encryption encryption, Consumer<String> warnings) {
    this.keys = keys;
    this.rank = rank;
    this.size = size;
    this.encryption = encryption;
    this.lobby = new Lobby(2 * size + SPARE_PLACES);
    this.log = new DropLog(rank, System::nanoTime, warnings);
  }

  /** Guards a connection that this rank makes to {@code peer}. */
  public void outgoing(Channel channel, int peer) {
    channel.pipeline().addFirst(new Handshake(this, peer));
  }

  /** Guards a connection that this rank has accepted. */
  public void incoming(Channel channel) {
    channel.pipeline().addFirst(new Handshake(this, Handshake.ANYBODY));
  }

  /** Logs that a member's connection was dropped. */
  public void logDrop(InetSocketAddress member, String reason) {
    log.dropped(member, reason);
  }

  Greeting greeting(Channel channel) {
    boolean wantsTls =
        switch (encryption) {
          case ALWAYS -> true;
          case AUTO -> !staysOnHost(channel);
          case OFF -> false;
        };
    return greeting(wantsTls);
  }

  @SuppressWarnings("EnumOrdinal") // VERSION changes if the order does.
  Greeting greeting(boolean wantsTls) {
    return new Greeting(VERSION, rank, size, encryption.ordinal(), wantsTls);
  }

  private static boolean staysOnHost(Channel channel) {
    return channel.remoteAddress() instanceof InetSocketAddress remote
        && channel.localAddress() instanceof InetSocketAddress local
        && (remote.getAddress().isLoopbackAddress()
            || remote.getAddress().equals(local.getAddress()));
  }
}
