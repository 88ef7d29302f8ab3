package io.fastmessages.net.gate;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.CombinedChannelDuplexHandler;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/**
 * Passes a connection through the JDK's TLS engine, with one buffer for all the records of a read
 * or a write. Netty's SslHandler takes each 16 KiB through its allocator and pipeline by itself,
 * which is a third slower.
 *
 * <p>It sends no close_notify: the last frame says whether a stream is complete. Records are kept
 * on the heap, where the JDK ciphers them three times as fast.
 */
final class Tls extends CombinedChannelDuplexHandler<ByteToMessageDecoder, Tls.Encrypter> {
  /** Full records add less than one byte to this many. */
  private static final int BYTES_PER_EXTRA_BYTE = 256;

  private final SSLEngine engine;
  private final Runnable onSecured;
  private boolean secured;

  /** Nothing may be written until it has run {@code onSecured}. */
  Tls(SSLEngine engine, Runnable onSecured) {
    this.engine = engine;
    this.onSecured = onSecured;
    init(new Decrypter(), new Encrypter());
  }

  private final class Decrypter extends ByteToMessageDecoder {
    @Override
    public void handlerAdded(ChannelHandlerContext ctx) throws SSLException {
      engine.beginHandshake();
      shakeHands(ctx);
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
        throws SSLException {
      int room = in.readableBytes() + engine.getSession().getApplicationBufferSize();
      ByteBuf clear = ctx.alloc().heapBuffer(room);
      ByteBuffer from = in.nioBuffer();
      ByteBuffer to = clear.nioBuffer(0, room);
      try {
        while (from.hasRemaining()) {
          SSLEngineResult result = engine.unwrap(from, to);
          if (result.getStatus() == Status.BUFFER_UNDERFLOW) {
            break;
          }
          in.skipBytes(check(result).bytesConsumed());
          clear.writerIndex(clear.writerIndex() + result.bytesProduced());
          if (result.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
            shakeHands(ctx);
          }
        }
      } catch (SSLException e) {
        in.skipBytes(in.readableBytes());
        sendAlert(ctx, e);
        throw e;
      } finally {
        if (clear.isReadable()) {
          out.add(clear);
        } else {
          clear.release();
        }
      }
    }
  }

  final class Encrypter extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      ByteBuf clear = (ByteBuf) message;
      try {
        var _ = ctx.write(encrypt(ctx, clear), promise);
      } catch (SSLException e) {
        promise.tryFailure(e);
        ctx.fireExceptionCaught(e);
      } finally {
        clear.release();
      }
    }
  }

  private void sendAlert(ChannelHandlerContext ctx, SSLException failure) {
    try {
      ByteBuffer alert = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
      engine.wrap(ByteBuffer.allocate(0), alert);
      var _ = ctx.writeAndFlush(Unpooled.wrappedBuffer(alert.flip()));
    } catch (SSLException e) {
      failure.addSuppressed(e);
    }
  }

  /** Does what the engine asks for: at the start, and whenever it changes keys. */
  private void shakeHands(ChannelHandlerContext ctx) throws SSLException {
    while (true) {
      HandshakeStatus status = engine.getHandshakeStatus();
      if (status == HandshakeStatus.NEED_TASK) {
        engine.getDelegatedTask().run();
      } else if (status == HandshakeStatus.NEED_WRAP) {
        var _ = ctx.writeAndFlush(encrypt(ctx, Unpooled.EMPTY_BUFFER));
      } else {
        if (status == HandshakeStatus.NOT_HANDSHAKING && !secured) {
          secured = true;
          onSecured.run();
        }
        return;
      }
    }
  }

  private ByteBuf encrypt(ChannelHandlerContext ctx, ByteBuf clear) throws SSLException {
    ByteBuffer from = clear.nioBuffer();
    int room = engine.getSession().getPacketBufferSize();
    int overhead = from.remaining() / BYTES_PER_EXTRA_BYTE;
    ByteBuf records = ctx.alloc().heapBuffer(from.remaining() + overhead + room);
    try {
      do {
        records.ensureWritable(room);
        ByteBuffer to = records.nioBuffer(records.writerIndex(), room);
        int produced = check(engine.wrap(from, to)).bytesProduced();
        if (produced == 0) {
          throw new SSLException("cannot write in the middle of a handshake");
        }
        records.writerIndex(records.writerIndex() + produced);
      } while (from.hasRemaining());
      return records;
    } catch (SSLException e) {
      records.release();
      throw e;
    }
  }

  private static SSLEngineResult check(SSLEngineResult result) throws SSLException {
    if (result.getStatus() != Status.OK) {
      throw new SSLException("TLS ended with " + result.getStatus());
    }
    return result;
  }
}
