package io.fastmessages.net.tcp;

import io.netty.channel.Channel;
import io.netty.channel.nio.NioIoOps;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;

/** Netty's socket channel, with short cuts past the selector and the queue of writes. */
final class Connection extends NioSocketChannel {
  private boolean selected = true;

  /** Accepts connections of this kind. */
  static final class Listener extends NioServerSocketChannel {
    @Override
    protected int doReadMessages(List<Object> accepted) throws IOException {
      SocketChannel socket = javaChannel().accept();
      if (socket == null) {
        return 0;
      }
      accepted.add(new Connection(this, socket));
      return 1;
    }
  }

  Connection() {}

  private Connection(Channel listener, SocketChannel socket) {
    super(listener, socket);
  }

  /** Says whether the selector looks for its input. If not, only {@link #readNow} finds any. */
  void setSelected(boolean selected) {
    this.selected = selected;
    if (!isActive()) {
      return;
    }
    if (selected) {
      addAndSubmit(NioIoOps.READ);
    } else {
      removeAndSubmit(NioIoOps.READ);
    }
  }

  @Override
  protected void doBeginRead() throws Exception {
    if (selected) {
      super.doBeginRead();
    }
  }

  /** Does what the selector has it do when there is input. */
  void readNow() {
    if (isActive()) {
      unsafe().read();
    }
  }

  /** Writes what the socket takes at once, past the pipeline, and returns how much. */
  int writeNow(ByteBuffer bytes) throws IOException {
    return javaChannel().write(bytes);
  }
}
