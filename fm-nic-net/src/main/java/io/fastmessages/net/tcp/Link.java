package io.fastmessages.net.tcp;

import io.fastmessages.net.gate.Admitted;
import io.fastmessages.net.gate.CipherWarmUp;
import io.fastmessages.net.gate.Refused;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One connection, as the last handler of its pipeline. It serves its peer once it is admitted. */
final class Link extends ChannelInboundHandlerAdapter {
  private static final int SMALL_READ_BYTES = 2048;
  private static final int READS_PER_TURN = 8;

  private final Connection channel;
  private final boolean dialled;
  private final IntFunction<@Nullable Peer> peers;
  private @Nullable Peer peer;
  private ChannelFuture lastWrite;
  private boolean admitted;
  private boolean carriesData;
  private boolean isPlain;
  private String trouble = "it was killed or its program failed";

  /**
   * Lets an unencrypted socket read straight into the memory that handlers will see. Others read
   * into the heap, where the JDK decrypts three times as fast.
   */
  private final class Reads extends DefaultMaxMessagesRecvByteBufAllocator {
    Reads() {
      super(READS_PER_TURN);
    }

    @Override
    public ExtendedHandle newHandle() {
      return new MaxMessageHandle() {
        @Override
        public int guess() {
          return carriesData ? Frame.MAX_BYTES : SMALL_READ_BYTES;
        }

        @Override
        public ByteBuf allocate(ByteBufAllocator allocator) {
          return isPlain && peer != null
              ? peer.inlet.decoder.room().retain()
              : allocator.heapBuffer(guess());
        }
      };
    }
  }

  /** Takes a channel that this rank dials to {@code callee}, or accepts if that is null. */
  Link(Connection channel, @Nullable Peer callee, IntFunction<@Nullable Peer> peers) {
    this.channel = channel;
    this.peer = callee;
    this.peers = peers;
    dialled = callee != null;
    lastWrite = channel.newSucceededFuture();
    channel.config().setRecvByteBufAllocator(new Reads());
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof Admitted(int rank, boolean encrypted)) {
      peer = peers.apply(rank);
      if (peer == null) {
        close();
        return;
      }
      admitted = true;
      carriesData = dialled == peer.isAbove;
      isPlain = carriesData && !encrypted;
      peer.onAdmitted(this);
    } else if (event instanceof Refused(int rank, String reason)) {
      Peer refused = peers.apply(rank);
      if (refused != null) {
        refused.onRefused(reason);
      }
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    try {
      if (admitted && peer != null && bytes.isReadable()) {
        if (carriesData) {
          noteTraffic(bytes);
          peer.onData(this, bytes);
        } else {
          peer.onFarewell(bytes.readByte());
        }
      }
    } finally {
      bytes.release();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    trouble =
        "it was killed or cannot be reached: "
            + Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    close();
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext context) {
    if (peer != null) {
      peer.onEnded(this, trouble);
    }
  }

  boolean isAdmitted() {
    return admitted;
  }

  boolean carriesData() {
    return carriesData;
  }

  void readNow() {
    channel.readNow();
  }

  void setSelected(boolean selected) {
    channel.setSelected(selected);
  }

  /** Returns whether Netty still holds bytes that the socket has not taken. */
  boolean isBackedUp() {
    return !lastWrite.isDone();
  }

  /** Writes, and releases the buffer when it has gone. A failure shows when the socket is read. */
  void write(ByteBuf bytes) {
    noteTraffic(bytes);
    lastWrite = channel.writeAndFlush(bytes);
  }

  private void noteTraffic(ByteBuf bytes) {
    if (!isPlain) {
      CipherWarmUp.note(bytes.readableBytes());
    }
  }

  /** Writes what an unencrypted socket takes at once, with no garbage, and returns how much. */
  int tryWrite(ByteBuffer bytes) {
    if (!isPlain || isBackedUp()) {
      return 0;
    }
    try {
      return channel.writeNow(bytes);
    } catch (IOException e) {
      return 0; // Netty's own write then meets the failure.
    }
  }

  /** Ends the stream to the peer, after all that has been written. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void endOutput() {
    lastWrite.addListener(_ -> channel.shutdownOutput());
  }

  /** Closes the socket at once, past TLS, whose farewell could wait for a peer that is gone. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void close() {
    ChannelHandlerContext first = channel.pipeline().firstContext();
    if (first != null) {
      first.close();
    }
  }
}
