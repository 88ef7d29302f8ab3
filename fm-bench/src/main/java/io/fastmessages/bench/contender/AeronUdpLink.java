package io.fastmessages.bench.contender;

import static io.fastmessages.bench.contender.AeronDriver.POLL_LIMIT;
import static io.fastmessages.bench.contender.AeronDriver.STREAM;

import io.aeron.Aeron;
import io.aeron.ChannelUriStringBuilder;
import io.aeron.CommonContext;
import io.aeron.ExclusivePublication;
import io.aeron.Image;
import io.aeron.Subscription;
import io.aeron.driver.status.SenderPos;
import io.aeron.logbuffer.FragmentHandler;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.process.SocketBuffer;
import io.fastmessages.bench.traffic.Commons;
import io.fastmessages.bench.traffic.Link;
import io.fastmessages.bench.traffic.Port;
import io.fastmessages.bench.traffic.Word;
import java.nio.file.Path;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.CountersReader;
import org.jspecify.annotations.Nullable;

/**
 * This process's one rank of two on Aeron UDP over loopback.
 *
 * <p>The rank runs its driver at once for a message that the other waits for. In a stream it does
 * so only when back-pressured and at the end of a batch, so every datagram is full.
 */
final class AeronUdpLink implements Link {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int TERM_BYTES = 4 << 20;
  private static final int MTU_BYTES = 65_504;
  private static final int WINDOW_BYTES = 1 << 20;

  private final Path directory;
  private final Commons commons;
  private @Nullable AeronDriver opened;

  AeronUdpLink(Path directory, Commons commons) {
    this.directory = directory;
    this.commons = commons;
  }

  @Override
  public Port open(int rank, Case kind, int bytes) {
    var driver = new AeronDriver(directory, rank);
    opened = driver;
    Aeron client = driver.connect(rank);
    Subscription subscription = client.addSubscription(channel(0), STREAM);
    driver.await(client, () -> subscription.resolvedEndpoint() != null);
    String own = subscription.resolvedEndpoint();
    int ownPort = Integer.parseInt(own.substring(own.lastIndexOf(':') + 1));
    int port = exchange("port-", rank, ownPort, driver, client);
    ExclusivePublication publication = client.addExclusivePublication(channel(port), STREAM);
    driver.await(client, () -> subscription.isConnected() && publication.availableWindow() > 0);
    // The other rank may still need this one's driver to finish connecting.
    exchange("connected-", rank, 1, driver, client);
    return new UdpPort(
        bytes, kind, driver, client.countersReader(), publication, subscription.imageAtIndex(0));
  }

  /** Gives the other rank a value that is not 0, and returns that rank's. */
  private int exchange(String name, int rank, int value, AeronDriver driver, Aeron client) {
    new Word(commons, name + rank).set(value);
    var other = new Word(commons, name + (1 - rank));
    driver.await(client, () -> other.get() != 0);
    return (int) other.get();
  }

  private static String channel(int port) {
    // A window beyond the socket's buffer would lose datagrams.
    int bufferBytes = SocketBuffer.granted(2 * WINDOW_BYTES);
    return new ChannelUriStringBuilder()
        .media(CommonContext.UDP_MEDIA)
        .endpoint(LOOPBACK + ":" + port)
        .networkInterface(LOOPBACK)
        .termLength(TERM_BYTES)
        .mtu(MTU_BYTES)
        .socketSndbufLength(bufferBytes)
        .socketRcvbufLength(bufferBytes)
        .receiverWindowLength(Math.min(WINDOW_BYTES, bufferBytes))
        .build();
  }

  @Override
  public void close() {
    CloseHelper.close(opened);
  }

  private static final class UdpPort extends ChunkedPort {
    private final UnsafeBuffer source = new UnsafeBuffer(out);
    private final boolean streams;
    private final AeronDriver driver;
    private final CountersReader counters;
    private final int senderPosition;
    private final ExclusivePublication publication;
    private final Image image;
    private final FragmentHandler handler =
        (buffer, offset, length, _) -> buffer.getBytes(offset, in, place(length), length);

    UdpPort(
        int bytes,
        Case kind,
        AeronDriver driver,
        CountersReader counters,
        ExclusivePublication publication,
        Image image) {
      super(bytes, publication.maxPayloadLength());
      this.driver = driver;
      this.counters = counters;
      this.publication = publication;
      this.image = image;
      streams = kind.streams();
      senderPosition =
          counters.findByTypeIdAndRegistrationId(
              SenderPos.SENDER_POSITION_TYPE_ID, publication.registrationId());
    }

    @Override
    boolean offer(int offset, int length) {
      if (!AeronDriver.taken(publication.offer(source, offset, length))) {
        return false;
      }
      if (!streams) {
        transmit();
      }
      return true;
    }

    @Override
    public void sendMark() {
      super.sendMark();
      transmit();
    }

    /** Runs the driver until all that was offered has left, since nothing else will. */
    private void transmit() {
      driver.invoke();
      while (counters.getCounterValue(senderPosition) < publication.position()) {
        idle(poll());
      }
    }

    @Override
    int poll() {
      int records = image.poll(handler, POLL_LIMIT);
      if (records > 0) {
        return records;
      }
      driver.invoke();
      return image.poll(handler, POLL_LIMIT);
    }
  }
}
