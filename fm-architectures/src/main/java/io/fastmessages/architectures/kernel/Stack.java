package io.fastmessages.architectures.kernel;

import io.fastmessages.architectures.kernel.Segment.Kind;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.Carrier;
import io.fastmessages.sim.host.Fields;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import java.lang.foreign.MemorySegment;

/**
 * The kernel's protocol stack as one process pays for it. Sockets and FM's frames take the same
 * path; FM's credits bound its frames as the window bounds a socket's bytes.
 */
final class Stack implements Carrier {
  private static final Activity OUTPUT = Activities.hostWork("kernel builds the segment");
  private static final Activity CHECKSUM = Activities.hostWork("kernel computes the checksum");
  private static final Activity INPUT = Activities.hostWork("interrupt, checksum and protocol");

  final HostProcess process;
  final Sockets sockets;

  /** The most data in a segment of a stream. */
  final int segmentBytes;

  /** The size of the process's send buffer, and of each socket's receive buffer. */
  final int bufferBytes;

  private final Node node;
  private final Driver driver;
  private final long outputPs;
  private final long inputPs;
  private final double checksumBytePs;
  private int unfetchedBytes;

  Stack(HostProcess process, Driver driver, int segmentBytes) {
    this.process = process;
    this.driver = driver;
    this.segmentBytes = segmentBytes;
    node = process.node();
    Machine machine = node.machine();
    bufferBytes = machine.integer("kernel.socket_bytes");
    outputPs = Picos.ofNanos(machine.number("kernel.send_ns"));
    inputPs = Picos.ofNanos(machine.number("kernel.receive_ns"));
    checksumBytePs =
        Picos.period(machine.number("host.copy_mbps")) * machine.number("kernel.checksum_copies");
    sockets = new Sockets(this);
  }

  Buffer segment(Kind kind, int to, int port, int dataBytes) {
    return Segment.of(node, kind, process.rank(), to, port, dataBytes);
  }

  /** Sends a segment from within a system call, and charges for the copy that filled it. */
  void output(Buffer segment) {
    process.copy(Segment.dataBytes(segment));
    process.spend(checksumPs(segment), CHECKSUM);
    process.spend(outputPs, OUTPUT);
    if (isLocal(segment)) {
      process.catchUp();
      segment.mark = process.mark();
      driver.deliver(segment);
    } else {
      unfetchedBytes += segment.length();
      process.write(
          Frame.HEADER_BYTES,
          () -> {
            segment.mark = process.mark();
            driver.post(segment);
          });
    }
  }

  /** Sends a segment for a process that has ended, and so is not charged. */
  void outputAfterExit(Buffer segment) {
    if (isLocal(segment)) {
      driver.deliver(segment);
    } else {
      unfetchedBytes += segment.length();
      long written = node.bus().write(node.events().now(), Frame.HEADER_BYTES);
      node.at(written, () -> driver.post(segment));
    }
  }

  private boolean isLocal(Buffer segment) {
    return Fields.get(segment, Frame.DESTINATION) == node.id();
  }

  private long checksumPs(Buffer segment) {
    return Picos.times(segment.length(), checksumBytePs);
  }

  boolean hasRoom() {
    return unfetchedBytes < bufferBytes;
  }

  /** Frees a segment's share of the send buffer, now that the card has it. */
  void fetched(Buffer segment) {
    boolean wasFull = !hasRoom();
    unfetchedBytes -= segment.length();
    if (wasFull && hasRoom()) {
      process.wake();
    }
  }

  /** Takes the processor from the program to bring an arrived segment to its socket. */
  void interrupt(Buffer segment) {
    process.interrupt(
        inputPs + checksumPs(segment),
        INPUT,
        segment.mark,
        mark -> {
          if (Segment.kind(segment) == Kind.FM) {
            land(segment, mark);
          } else {
            sockets.input(segment);
          }
        });
  }

  private void land(Buffer segment, int mark) {
    process.land(segment.memory, segment.offset + Segment.DATA, Segment.dataBytes(segment), mark);
    node.pool().give(segment);
  }

  @Override
  public boolean hasSendSlot(int toRank) {
    return hasRoom();
  }

  @Override
  public void send(int toRank, Buffer frame) {
    process.trap();
    Buffer segment = segment(Kind.FM, toRank, 0, frame.length());
    MemorySegment.copy(
        frame.memory, frame.offset, segment.memory, segment.offset + Segment.DATA, frame.length());
    node.pool().give(frame);
    output(segment);
  }

  @Override
  public void received(Buffer frame) {
    process.trap();
    process.copy(frame.length());
  }

  @Override
  public void close() {
    sockets.exit();
  }
}
