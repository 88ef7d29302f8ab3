package io.fastmessages.net.gate;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One end of a mutual challenge and response.
 *
 * <pre>
 * listener                       dialler
 *   greeting        ------&gt;
 *                   &lt;------      greeting, proof
 *   proof           ------&gt;                        (zeros, if the dialler's was wrong)
 *   . . . . TLS, if either greeting wants it . . . .
 *                   &lt;------      proof
 *   proof           ------&gt;
 * </pre>
 *
 * <p>A proof is the HMAC of its place in this exchange and of both greetings, so it cannot be
 * replayed or reflected, and a greeting cannot be changed on the way. The proofs inside TLS tie the
 * session to the greetings: all ranks show the same certificate, and without them somebody on the
 * path could swap two members' sessions. The listener speaks last, so a dialler is never admitted
 * to a connection that the listener has given up.
 */
final class Handshake extends ByteToMessageDecoder {
  static final int ANYBODY = -1;

  private static final byte[] NOT_A_MEMBER = new byte[Keys.PROOF_BYTES];

  private enum Awaiting {
    CONNECTION,
    GREETING,
    PROOF,
    PROOF_IN_TLS,
    NOTHING
  }

  private final Gate gate;
  private final int dialled;
  private final boolean dialler;
  private final byte[] theirs = new byte[Greeting.BYTES];
  private byte[] ours = new byte[0];
  private Awaiting awaiting = Awaiting.CONNECTION;
  private @Nullable ChannelHandlerContext context;
  private @Nullable Future<?> timeout;

  Handshake(Gate gate, int dialled) {
    this.gate = gate;
    this.dialled = dialled;
    this.dialler = dialled != ANYBODY;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    context = ctx;
    if (ctx.channel().isActive()) {
      begin();
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) {
    if (awaiting == Awaiting.CONNECTION) {
      begin();
    }
    ctx.fireChannelActive();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    finish(); // No warning: a member that leaves the job may hang up at any moment.
    super.channelInactive(ctx);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    if (cause instanceof IOException && !(cause instanceof SSLException)) {
      finish(); // The same, seen as a reset.
      var _ = ctx.close();
      return;
    }
    // The name alone: a message may quote the bytes that TLS could not read.
    Throwable failure = Objects.requireNonNullElse(cause.getCause(), cause);
    drop("the handshake failed with " + failure.getClass().getSimpleName());
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws GeneralSecurityException, IOException {
    switch (awaiting) {
      case GREETING -> readGreeting(in);
      case PROOF, PROOF_IN_TLS -> readProof(in);
      case CONNECTION, NOTHING -> in.skipBytes(in.readableBytes());
    }
  }

  private void begin() {
    awaiting = Awaiting.GREETING;
    ours = gate.greeting(context().channel()).encode();
    if (dialler) {
      return;
    }
    Runnable giveUp = () -> drop("it proved nothing in " + Gate.TIMEOUT_SECONDS + " s");
    timeout = context().executor().schedule(giveUp, Gate.TIMEOUT_SECONDS, TimeUnit.SECONDS);
    Handshake oldest = gate.lobby.enter(this);
    if (oldest != null) {
      oldest.context().executor().execute(() -> oldest.drop("too many handshakes are pending"));
    }
    send(ours);
  }

  private void readGreeting(ByteBuf in) {
    if (in.readableBytes() >= Integer.BYTES && in.getInt(in.readerIndex()) != Greeting.MAGIC) {
      turnAway("it does not speak Fast Messages");
    } else if (in.readableBytes() >= Greeting.BYTES) {
      in.readBytes(theirs);
      awaiting = Awaiting.PROOF;
      if (dialler) {
        send(ours, proofOf(true));
      }
    }
  }

  private void readProof(ByteBuf in) throws GeneralSecurityException, IOException {
    if (in.readableBytes() < Keys.PROOF_BYTES) {
      return;
    }
    byte[] proof = new byte[Keys.PROOF_BYTES];
    in.readBytes(proof);
    boolean member = MessageDigest.isEqual(proof, proofOf(!dialler));
    if (!dialler) {
      send(member ? proofOf(false) : NOT_A_MEMBER);
    }
    if (awaiting == Awaiting.NOTHING) {
      return; // The write failed.
    }
    if (!member) {
      turnAway("it has other credentials, so it belongs to another job");
    } else if (awaiting == Awaiting.PROOF_IN_TLS) {
      admit(true);
    } else {
      agree(in);
    }
  }

  /** Acts on the greetings, now that they can be believed. */
  private void agree(ByteBuf in) throws GeneralSecurityException, IOException {
    Greeting own = Greeting.decode(ours);
    Greeting peer = Greeting.decode(theirs);
    String conflict = own.conflictWith(peer);
    boolean inJob = peer.rank() >= 0 && peer.rank() < own.size();
    if (dialler && peer.rank() != dialled) {
      turnAway("it is rank " + peer.rank());
    } else if (conflict != null && inJob) {
      refuse(peer.rank(), conflict);
    } else if (!inJob || peer.rank() == own.rank()) {
      turnAway(Objects.requireNonNullElse(conflict, "it claims rank " + peer.rank()));
    } else if (!own.wantsTls() && !peer.wantsTls()) {
      admit(false);
    } else if (in.isReadable()) {
      drop("it sent clear text where TLS must begin");
    } else {
      startTls();
    }
  }

  private void startTls() throws GeneralSecurityException, IOException {
    awaiting = Awaiting.PROOF_IN_TLS;
    SslHandler tls = new SslHandler(gate.keys.engine(dialler));
    tls.setHandshakeTimeoutMillis(0);
    context().pipeline().addBefore(context().name(), null, tls);
    if (dialler) {
      send(proofOf(true));
    }
  }

  private byte[] proofOf(boolean theDialler) {
    byte[] place = place(theDialler, awaiting != Awaiting.PROOF);
    return dialler ? gate.keys.proof(place, theirs, ours) : gate.keys.proof(place, ours, theirs);
  }

  /** Returns what sets one proof of an exchange apart from the others. */
  static byte[] place(boolean ofDialler, boolean inTls) {
    return new byte[] {(byte) (ofDialler ? 1 : 0), (byte) (inTls ? 1 : 0)};
  }

  private void admit(boolean encrypted) {
    finish();
    context().fireUserEventTriggered(new Admitted(Greeting.decode(theirs).rank(), encrypted));
    // Removal hands on the bytes that came behind the proof, so it must follow the event.
    if (!context().isRemoved()) {
      context().pipeline().remove(this);
    }
  }

  /** Drops somebody who is not the peer. For a dialler that is final: it has no other address. */
  private void turnAway(String reason) {
    if (dialler) {
      refuse(
          dialled,
          "rank %d is not at %s: %s"
              .formatted(dialled, context().channel().remoteAddress(), reason));
    } else {
      drop(reason);
    }
  }

  private void refuse(int peerRank, String reason) {
    finish();
    context().fireUserEventTriggered(new Refused(peerRank, reason));
    close(reason);
  }

  private void drop(String reason) {
    if (awaiting != Awaiting.NOTHING) {
      finish();
      close(reason);
    }
  }

  private void finish() {
    awaiting = Awaiting.NOTHING;
    gate.lobby.leave(this);
    if (timeout != null) {
      timeout.cancel(false);
    }
  }

  private void close(String reason) {
    gate.log.dropped(context().channel().remoteAddress(), reason);
    var _ = context().close();
  }

  private void send(byte[]... parts) {
    var _ = context().writeAndFlush(Unpooled.wrappedBuffer(parts), context().voidPromise());
  }

  private ChannelHandlerContext context() {
    return Objects.requireNonNull(context);
  }
}
