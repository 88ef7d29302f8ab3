package io.fastmessages.sim.host;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.lanai.Frame;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * One host's checks on a wire that has faults. Each frame ends in a trailer, which the LANai takes
 * for payload:
 *
 * <pre>
 * | header | payload | sequence (4) | CRC32C of all before it (4) |
 * </pre>
 *
 * A gap shows a loss only when another frame follows. So the launcher, off the modelled network,
 * compares the two ends' counts every {@code protocol.silence_ms} while they differ.
 */
final class Guard extends Event {
  static final int TRAILER_BYTES = 8;

  private static final ValueLayout.OfInt WORD =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** The frames from this host to one other. */
  static final class Stream {
    final int to;
    int sent;
    int landed;
    boolean listed;
    boolean moved;

    Stream(int to) {
      this.to = to;
    }
  }

  private final Protocol protocol;
  private final EventQueue events;
  private final long silencePs;
  private final double bytePs;
  private final CRC32C crc = new CRC32C();

  private final List<Stream> audited = new ArrayList<>();
  private int unsettled;

  Guard(Protocol protocol, Machine machine) {
    this.protocol = protocol;
    events = protocol.events;
    silencePs = machine.integer("protocol.silence_ms") * Picos.PER_MILLI;
    bytePs = Picos.period(machine.number("protocol.crc_mbps"));
  }

  /** Returns the host's time to compute a frame's CRC. */
  long costPs(Buffer frame) {
    return Picos.times(frame.length() - Integer.BYTES, bytePs);
  }

  /** Fills in the trailer. Frames must reach the LANai in the order of these calls. */
  void seal(Buffer frame, Peer to) {
    boolean raw = Fields.get(frame, Frame.TYPE) == Frame.RAW;
    long trailer = trailer(frame);
    frame.memory.set(WORD, trailer, raw ? 0 : number(to));
    frame.memory.set(WORD, trailer + Integer.BYTES, checksum(frame));
  }

  private int number(Peer to) {
    Stream stream = stream(to);
    if (stream.sent == stream.landed) {
      stream.moved = true;
      unsettled++;
    }
    if (!stream.listed) {
      stream.listed = true;
      audited.add(stream);
    }
    if (!scheduled()) {
      auditLater();
    }
    return stream.sent++;
  }

  boolean isIntact(Buffer frame) {
    return frame.length() >= Frame.HEADER_BYTES + TRAILER_BYTES
        && frame.memory.get(WORD, trailer(frame) + Integer.BYTES) == checksum(frame);
  }

  /** Counts a frame of this host's as landed, if it is the one that its destination expects. */
  boolean landsInTurn(Buffer frame) {
    Stream stream = stream(protocol.peer(Fields.get(frame, Frame.DESTINATION)));
    if (frame.memory.get(WORD, trailer(frame)) != stream.landed) {
      return false;
    }
    stream.moved = true;
    if (++stream.landed == stream.sent) {
      settled();
    }
    return true;
  }

  /** Stops expecting anything of the frames sent to a rank so far. */
  void forget(Peer to) {
    Stream stream = stream(to);
    if (stream.landed != stream.sent) {
      stream.landed = stream.sent;
      settled();
    }
  }

  private void settled() {
    if (--unsettled == 0 && scheduled()) {
      events.cancel(this);
    }
  }

  @Override
  protected void fire() {
    for (Stream stream : audited) {
      if (stream.landed != stream.sent && !stream.moved) {
        protocol.losses.breakOff(
            stream.to,
            "a packet from rank %s to rank %s did not arrive within protocol.silence_ms"
                .formatted(protocol.rank, stream.to));
      }
      stream.moved = false;
      stream.listed = stream.landed != stream.sent;
    }
    audited.removeIf(stream -> !stream.listed);
    if (unsettled > 0) {
      auditLater();
    }
  }

  private void auditLater() {
    events.schedule(this, events.now() + silencePs, protocol.rank);
  }

  private static Stream stream(Peer to) {
    if (to.stream == null) {
      to.stream = new Stream(to.rank);
    }
    return to.stream;
  }

  private static long trailer(Buffer frame) {
    return frame.offset + frame.length() - TRAILER_BYTES;
  }

  private int checksum(Buffer frame) {
    crc.reset();
    crc.update(frame.memory.asSlice(frame.offset, frame.length() - Integer.BYTES).asByteBuffer());
    return (int) crc.getValue();
  }
}
