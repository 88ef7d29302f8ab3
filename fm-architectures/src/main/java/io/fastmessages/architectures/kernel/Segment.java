package io.fastmessages.architectures.kernel;

import static io.fastmessages.sim.host.Fields.get;
import static io.fastmessages.sim.host.Fields.set;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.trace.Message;
import java.util.List;

/**
 * A packet between two kernels, in a kernel buffer. The sending kernel writes all of it.
 *
 * <pre>
 * 0              12     14          16        18     20
 * | Frame header | kind | from rank | to rank | port | data ...
 * </pre>
 */
final class Segment {
  static final int KIND = Frame.HEADER_BYTES;
  static final int FROM = KIND + 2;
  static final int TO = FROM + 2;
  static final int PORT = TO + 2;
  static final int DATA = PORT + 2;
  static final int HEADER_BYTES = DATA - KIND;

  private static final List<Kind> KINDS = List.of(Kind.values());

  enum Kind {
    /** The data is one of FM's frames. */
    FM,
    /** A socket was connected. */
    OPEN,
    /** The data continues a socket's stream. */
    STREAM,
    /** Half a socket buffer was read, so as much again may be sent. */
    WINDOW,
    /** A socket was closed. */
    CLOSE,
    /** The process has ended without closing the socket. */
    RESET
  }

  private Segment() {}

  /** Returns a segment whose data is yet to be filled in. */
  static Buffer of(Node node, Kind kind, int from, int to, int port, int dataBytes) {
    Buffer segment = node.pool().take(DATA + dataBytes);
    segment.mark = Message.NONE;
    set(segment, Frame.TYPE, Frame.DATA);
    set(segment, Frame.DESTINATION, node.nodeOf(to));
    set(segment, Frame.SOURCE, node.id());
    set(segment, Frame.TAG, 0);
    set(segment, Frame.CREDIT, 0);
    set(segment, Frame.PAYLOAD_BYTES, HEADER_BYTES + dataBytes);
    set(segment, KIND, KINDS.indexOf(kind));
    set(segment, FROM, from);
    set(segment, TO, to);
    set(segment, PORT, port);
    return segment;
  }

  static Kind kind(Buffer segment) {
    return KINDS.get(get(segment, KIND));
  }

  static int dataBytes(Buffer segment) {
    return segment.length() - DATA;
  }
}
