package io.fastmessages.bench.process;

import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_SNDBUF;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.DatagramChannel;

/** The system's cap on a socket's buffers, which a rival's tuning has to respect. */
public final class SocketBuffer {
  private SocketBuffer() {}

  /** Returns how many of so many bytes a socket gets in each direction. */
  public static int granted(int bytes) {
    try (var socket = DatagramChannel.open()) {
      socket.setOption(SO_RCVBUF, bytes).setOption(SO_SNDBUF, bytes);
      return Math.min(socket.getOption(SO_RCVBUF), socket.getOption(SO_SNDBUF));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot open a socket", e);
    }
  }
}
