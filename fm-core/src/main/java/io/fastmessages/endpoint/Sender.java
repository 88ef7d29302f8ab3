package io.fastmessages.endpoint;

import io.fastmessages.PeerClosedException;
import io.fastmessages.PeerLostException;
import io.fastmessages.nic.Buffers;
import io.fastmessages.nic.Departure;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.OutgoingPacket;
import org.jspecify.annotations.Nullable;

/** The rules of sending: who may wait, what goes to the backlog, and what a departed peer means. */
final class Sender {
  private static final byte[] NO_BYTES = {};

  private final Nic nic;
  private final Outboxes outboxes;
  private final Ownership ownership;
  private final Extractor extractor;
  private final int maxPacketBytes;
  private final long backlogCapBytes;

  /** Serves every send of a whole buffer: each is ended before any handler runs. */
  private final Fragmenter single;

  Sender(Outboxes outboxes, Ownership ownership, Extractor extractor, long backlogCapBytes) {
    this.nic = outboxes.nic;
    this.outboxes = outboxes;
    this.ownership = ownership;
    this.extractor = extractor;
    this.maxPacketBytes = nic.maxPacketBytes();
    this.backlogCapBytes = backlogCapBytes;
    this.single = new Fragmenter(outboxes, ownership);
  }

  void send(Outbox box, int handlerId, Object buffer, long offset, long length) {
    if (sendAtOnce(box, handlerId, buffer, offset, length)) {
      return;
    }
    prepare(box);
    single.begin(box, handlerId, length);
    IncomingPacket arrived;
    try {
      arrived = accept(single, buffer, offset, length);
      single.end();
    } finally {
      abortIfOpen(single);
    }
    awaitBacklog(box, arrived);
  }

  /** Returns room for a one-packet message if nothing has to go before it and there is credit. */
  private @Nullable OutgoingPacket claimWhole(Outbox box, long length) {
    if (length > maxPacketBytes || box.openMessages > 0 || outboxes.hasBacklog()) {
      return null;
    }
    OutgoingPacket packet = nic.claim(box.peer(), (int) length);
    box.noteClaim(packet != null);
    return packet;
  }

  private boolean sendAtOnce(Outbox box, int handlerId, Object buffer, long offset, long length) {
    nic.noteSendCall();
    OutgoingPacket packet = claimWhole(box, length);
    if (packet == null) {
      return false;
    }
    try {
      Buffers.copyIn(buffer, offset, packet.memory(), packet.offset(), length);
    } catch (RuntimeException e) { // The segment was closed, or is confined to another thread.
      packet.cancel();
      throw e;
    }
    nic.noteMessage(box.peer(), handlerId, length, 1);
    packet.commit(handlerId);
    box.countSent(length);
    return true;
  }

  boolean trySend(Outbox box, int handlerId, Object buffer, long offset, long length) {
    if (sendAtOnce(box, handlerId, buffer, offset, length)) {
      return true;
    }
    prepare(box);
    if (!hasLeft(box) && !hasCreditFor(box, length)) {
      return false;
    }
    single.begin(box, handlerId, length);
    try {
      long taken = single.write(buffer, offset, length, false);
      if (!single.isFilled()) {
        checkCap(single, length - taken);
        single.write(buffer, offset + taken, length - taken, true);
      }
      single.end();
    } finally {
      abortIfOpen(single);
    }
    return true;
  }

  private boolean hasCreditFor(Outbox box, long length) {
    if (box.hasBacklog() || box.openMessages > 0) {
      return false;
    }
    int half = nic.window() / 2;
    long bytes = length > maxPacketBytes ? length + Header.LENGTH_BYTES : length;
    long fullPackets = Math.max(bytes - 1, 0) / maxPacketBytes;
    long credit =
        Math.min(fullPackets, half) * nic.cost(maxPacketBytes)
            + nic.cost((int) (bytes - fullPackets * maxPacketBytes));
    return nic.hasCredit(box.peer(), (int) Math.min(credit, half));
  }

  private static void abortIfOpen(Fragmenter message) {
    if (message.isOpen()) {
      message.abort();
    }
  }

  void begin(Fragmenter message, Outbox box, int handlerId, long length) {
    nic.noteSendCall();
    OutgoingPacket whole = claimWhole(box, length);
    if (whole != null) {
      message.begin(box, handlerId, (int) length, whole);
    } else {
      prepare(box);
      message.begin(box, handlerId, length);
    }
  }

  private void prepare(Outbox box) {
    hasLeft(box);
    if (ownership.inHandler) {
      if (box.hasBacklog()) {
        box.flush();
      }
    } else if (box.openMessages > 0) {
      throw new IllegalStateException(
          "a message to rank "
              + box.peer()
              + " is still open: end or close it before another send");
    } else {
      outboxes.flush();
    }
  }

  /** Throws if the peer has left, except that a handler may send to a closed peer, in vain. */
  private boolean hasLeft(Outbox box) {
    Departure departure = nic.departure(box.peer());
    if (departure != null && (departure.lost() || !ownership.inHandler)) {
      throw departed(box, departure, "cannot send to rank %d: %s");
    }
    return departure != null;
  }

  void checkPeer(int peer) {
    Departure departure = nic.departure(peer);
    if (departure != null) {
      throw departed(outboxes.of(peer), departure, "rank %d has left: %s");
    }
  }

  private RuntimeException departed(Outbox box, Departure departure, String ifClosed) {
    box.flush();
    box.stranded = 0;
    return departure.lost()
        ? new PeerLostException(box.peer(), departure.cause())
        : new PeerClosedException(ifClosed.formatted(box.peer(), departure.cause()));
  }

  void sendPiece(Fragmenter message, Object buffer, long offset, long length) {
    Outbox box = message.outbox();
    awaitBacklog(box, accept(message, buffer, offset, length));
  }

  long trySendPiece(Fragmenter message, Object buffer, long offset, long length) {
    long taken = message.write(buffer, offset, length, false);
    if (taken < length && hasLeft(message.outbox())) {
      taken += message.write(buffer, offset + taken, length - taken, true);
    }
    return taken;
  }

  void end(Fragmenter message) {
    Outbox box = message.outbox();
    boolean hadLastPacket = message.isFilled();
    IncomingPacket arrived = hadLastPacket ? null : accept(message, NO_BYTES, 0, 0);
    long queuedBefore = box.mainBytes;
    message.end();
    if (arrived != null || box.mainBytes > queuedBefore) {
      awaitBacklog(box, arrived);
    }
  }

  /**
   * Takes all the bytes. The main program waits for credit only while there is nothing else to do.
   * When a packet arrives, the rest goes to the backlog, so that its handler cannot tear the
   * buffer.
   *
   * @return the packet that cut the wait short, peeked and not yet handled
   */
  private @Nullable IncomingPacket accept(
      Fragmenter message, Object buffer, long offset, long length) {
    Outbox box = message.outbox();
    if (!ownership.inHandler && box.mainBytes > backlogCapBytes) {
      throw pastCap(box);
    }
    IncomingPacket arrived = null;
    long taken = message.write(buffer, offset, length, false);
    while (taken < length || (message.unwritten() == 0 && !message.isFilled())) {
      boolean spill = hasLeft(box) || !mayWait(box) || (arrived = nic.peek()) != null;
      if (spill) {
        checkCap(message, length - taken);
      } else {
        nic.await(Nic.FOREVER, box);
        outboxes.flush();
      }
      taken += message.write(buffer, offset + taken, length - taken, spill);
    }
    return arrived;
  }

  private boolean mayWait(Outbox box) {
    return box.starved
        && !ownership.inHandler
        && ownership.isOpen()
        && !Thread.currentThread().isInterrupted();
  }

  /** Aborts a handler's message if the part that has to go to the backlog is too much. */
  private void checkCap(Fragmenter message, long bytes) {
    if (ownership.inHandler && bytes > backlogCapBytes - outboxes.replyBytes) {
      message.abort();
      throw pastCap(message.outbox());
    }
  }

  private IllegalStateException pastCap(Outbox box) {
    return new IllegalStateException(
        "a send to rank %d that cannot wait would take the backlog past its cap of %d bytes (setting backlog_cap_bytes)"
            .formatted(box.peer(), backlogCapBytes));
  }

  /** Runs handlers until what the main program put in the backlog has gone out. */
  private void awaitBacklog(Outbox box, @Nullable IncomingPacket arrived) {
    if (ownership.inHandler || (arrived == null && box.mainBytes == 0 && box.stranded == 0)) {
      return;
    }
    extractor.extractWhileSending(box, arrived);
    if (box.stranded > 0) {
      hasLeft(box);
    }
  }
}
