package io.fastmessages.architectures.unet;

import io.fastmessages.PeerLostException;
import io.fastmessages.sim.host.HostProcess;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reliable protocol at user level. Messages of any size arrive once and in order, or the sender
 * learns that the peer is lost. A sender waits while 64 of its pieces are unread, so a slow reader
 * loses nothing. The endpoint stays open until the job ends, to finish what it has sent.
 */
public final class Reliable {
  private static final int CREDIT_PIECES = 64;

  // The first byte of each piece.
  private static final byte MORE = 0;
  private static final byte LAST = 1;
  private static final byte CREDIT = 2;

  private static final class Stream {
    ByteArrayOutputStream partial = new ByteArrayOutputStream();
    int credit = CREDIT_PIECES;
    int read;
    @Nullable String loss;
  }

  private final class Inbox implements Sequencer.Client {
    @Override
    public boolean wants(MemorySegment piece) {
      return piece.byteSize() > 0 && (!process.hasLeft() || kind(piece) == CREDIT);
    }

    @Override
    public void deliver(Channel channel, MemorySegment piece, int mark) {
      if (kind(piece) == CREDIT) {
        stream(channel).credit += CREDIT_PIECES / 2;
      } else {
        pieces.add(new Delivery(channel, piece.toArray(ValueLayout.JAVA_BYTE)));
      }
      process.wake();
    }

    @Override
    public void lost(Channel channel, String cause) {
      stream(channel).loss = cause;
      process.wake();
    }

    private static byte kind(MemorySegment piece) {
      return piece.get(ValueLayout.JAVA_BYTE, 0);
    }
  }

  private final UNet unet;
  private final HostProcess process;
  private final UNetEndpoint endpoint;
  private final Sequencer sequencer;
  private final byte[] staged;
  private final Map<Channel, Stream> streams = new HashMap<>();
  private final ArrayDeque<Delivery> pieces = new ArrayDeque<>();

  private Reliable(UNet unet, int port) {
    this.unet = unet;
    process = unet.process;
    int bufferBytes = unet.maxMessageBytes();
    staged = new byte[bufferBytes - Sequencer.HEADER_BYTES];
    endpoint = unet.openForGood(port, Sequencer.segmentBytes(bufferBytes));
    sequencer = new Sequencer(endpoint.queues, bufferBytes, new Inbox());
  }

  /** Opens an endpoint at this port and speaks the protocol on it. */
  public static Reliable open(UNet unet, int port) {
    return unet.process.call(() -> new Reliable(unet, port));
  }

  /** As {@link UNetEndpoint#request}. */
  public Channel request(int rank, int port) {
    return endpoint.request(rank, port);
  }

  /** As {@link UNetEndpoint#connect}. */
  public Channel connect(int rank, int port) {
    return endpoint.connect(rank, port);
  }

  /**
   * Sends a message. The array is the caller's again when this returns.
   *
   * @throws PeerLostException if the peer has stopped answering, or has left with too much unread
   */
  public void send(Channel channel, byte[] message) {
    channel.checkBelongsTo(endpoint.queues);
    process.run(
        () -> {
          int offset = 0;
          do {
            int length = Math.min(message.length - offset, staged.length - 1);
            takeCredit(channel);
            System.arraycopy(message, offset, staged, 1, length);
            offset += length;
            sendPiece(channel, offset == message.length ? LAST : MORE, length);
          } while (offset < message.length);
        });
  }

  private void takeCredit(Channel channel) {
    Stream stream = stream(channel);
    endpoint.await(
        () -> stream.credit > 0 || stream.loss != null || unet.kernel.hasLeft(channel.rank()),
        () -> "the reader of its U-Net " + channel);
    checkReachable(channel);
    if (stream.credit == 0) {
      throw new PeerLostException(channel.rank(), "it left without reading the " + channel);
    }
    stream.credit--;
  }

  private void sendPiece(Channel channel, byte kind, int length) {
    endpoint.await(() -> sequencer.hasRoom(channel), () -> "a U-Net acknowledgement");
    staged[0] = kind;
    sequencer.send(channel, MemorySegment.ofArray(staged).asSlice(0, 1 + length));
  }

  /**
   * Waits until all that was sent on a channel is in the peer's memory.
   *
   * @throws PeerLostException if the peer has stopped answering
   */
  public void flush(Channel channel) {
    channel.checkBelongsTo(endpoint.queues);
    process.run(
        () -> {
          endpoint.await(() -> sequencer.isSettled(channel), () -> "a U-Net acknowledgement");
          checkReachable(channel);
        });
  }

  /** Takes the next whole message of any channel, waiting for one up to so much virtual time. */
  public Optional<Delivery> receive(Duration timeout) {
    return process.call(
        () -> {
          sequencer.settle();
          Supplier<Duration> left = endpoint.countDown(timeout);
          Optional<Delivery> whole = Optional.empty();
          while (whole.isEmpty() && awaitPiece(left.get())) {
            whole = assemble(pieces.remove());
          }
          return whole;
        });
  }

  private boolean awaitPiece(Duration timeout) {

    return process.await(() -> !pieces.isEmpty(), timeout, () -> "a reliable U-Net message");
  }

  private Optional<Delivery> assemble(Delivery piece) {
    Stream stream = stream(piece.channel());
    byte[] data = piece.data();
    sequencer.received(data.length);
    stream.partial.write(data, 1, data.length - 1);
    if (++stream.read == CREDIT_PIECES / 2) {
      stream.read = 0;
      sendPiece(piece.channel(), CREDIT, 0);
    }
    if (data[0] == MORE) {
      return Optional.empty();
    }
    byte[] whole = stream.partial.toByteArray();
    stream.partial = new ByteArrayOutputStream();
    return Optional.of(new Delivery(piece.channel(), whole));
  }

  /** Returns how many pieces have been sent again. */
  public long resent() {
    return unet.look(() -> sequencer.resent);
  }

  private void checkReachable(Channel channel) {
    String loss = stream(channel).loss;
    if (loss != null) {
      throw new PeerLostException(channel.rank(), loss);
    }
  }

  private Stream stream(Channel channel) {
    return streams.computeIfAbsent(channel, _ -> new Stream());
  }
}
