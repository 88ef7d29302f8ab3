package io.fastmessages.architectures.bcl;

import io.fastmessages.architectures.bcl.BclException.Reason;
import io.fastmessages.architectures.bcl.Envelope.Kind;
import io.fastmessages.architectures.bcl.Header.Signal;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.host.Node;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.sim.lanai.Frame;
import io.fastmessages.sim.lanai.GoBackN;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * BCL's control program, which serves all ranks of a node. It trusts each request, since only the
 * kernel writes them, and so neither checks nor translates. {@link GoBackN} makes the wire
 * reliable; {@link Outbound} and {@link Inbound} control the flow above it.
 */
final class BclProgram implements ControlProgram {
  /** The size of an event that the LANai writes to a host. */
  static final int EVENT_BYTES = 16;

  private final Node node;
  private final IntFunction<Port> ports;
  private final Outbound outbound;
  private final Inbound inbound;
  private final ArrayDeque<Header> answers = new ArrayDeque<>();
  private final ArrayDeque<Runnable> events = new ArrayDeque<>();
  private final MemorySegment eventMemory = MemorySegment.ofArray(new byte[EVENT_BYTES]);
  private final BitSet lostNodes = new BitSet();
  private final BitSet nodesToDrop = new BitSet();
  private final int fetchInstructions;
  private final int sendInstructions;
  private final int receiveInstructions;
  private final int deliverInstructions;
  private final int controlInstructions;
  private @Nullable GoBackN reliability;

  /** What is left to do when the host DMA ends. */
  private Runnable afterDma = () -> {};

  private boolean deliveredLast;

  BclProgram(Node node, IntFunction<Port> ports, int packetBytes) {
    this.node = node;
    this.ports = ports;
    outbound = new Outbound(packetBytes, events::add);
    inbound = new Inbound(ports, this::answer);
    Machine machine = node.machine();
    fetchInstructions = machine.integer("bcl.fetch_instructions");
    sendInstructions = machine.integer("bcl.send_instructions");
    receiveInstructions = machine.integer("bcl.receive_instructions");
    deliverInstructions = machine.integer("bcl.deliver_instructions");
    controlInstructions = machine.integer("bcl.control_instructions");
  }

  /** Takes a request that the kernel has written into the SRAM. */
  void submit(Request request) {
    if (isLost(request.envelope.destination())) {
      request.ended.accept(Reason.PEER_LOST);
    } else {
      outbound.add(request);
      node.lanai().notice();
    }
  }

  /** Gives a node up, as soon as no DMA is using what has to be taken back. */
  void lose(int peerNode) {
    if (!lostNodes.get(peerNode)) {
      nodesToDrop.set(peerNode);
      stepAgain();
    }
  }

  /** Asks for another step after work that the hardware does not count as acting. */
  private void stepAgain() {
    node.at(node.events().now(), node.lanai()::notice);
  }

  private boolean isLost(int rank) {
    return lostNodes.get(node.nodeOf(rank));
  }

  private void answer(Header answer) {
    answers.add(answer);
    node.lanai().notice();
  }

  @Override
  public void boot(Lanai lanai) {
    reliability = new GoBackN(lanai, node.machine());
  }

  @Override
  public void step(Lanai lanai) {
    GoBackN link = Objects.requireNonNull(reliability);
    if (lanai.hostDma().acknowledge()) {
      afterDma.run();
    }
    link.hold(lanai.sendQueue().size());
    link.listen();
    GoBackN.Ready ready = link.ready();
    if (ready == GoBackN.Ready.FRAME) {
      lanai.execute(sendInstructions);
      link.send();
    } else if (link.receive()) {
      lanai.execute(receiveInstructions);
    } else if (lanai.hostDma().idle() && serveHosts(lanai)) {
      // A packet that is about to leave may carry the acknowledgement, so that goes last.
      return;
    } else if (ready == GoBackN.Ready.ACKNOWLEDGEMENT) {
      lanai.execute(controlInstructions);
      link.send();
    } else if (link.release() || link.expire()) {
      lanai.execute(controlInstructions);
    }
  }

  /** Does one job for the hosts, and returns whether there was any. The directions alternate. */
  private boolean serveHosts(Lanai lanai) {
    dropLostNodes();
    boolean canFill = !lanai.sendQueue().isFull() && (!answers.isEmpty() || outbound.hasPiece());
    if (!events.isEmpty()) {
      lanai.execute(controlInstructions);
      afterDma = events.remove();
      lanai.hostDma().write(lanai.extraAddress(), eventMemory, 0, EVENT_BYTES);
    } else if (!lanai.receiveQueue().isEmpty() && !(deliveredLast && canFill)) {
      deliveredLast = true;
      take(lanai, lanai.receiveQueue().first());
    } else if (canFill) {
      deliveredLast = false;
      fill(lanai, lanai.sendQueue().free());
    } else {
      return false;
    }
    return true;
  }

  private void dropLostNodes() {
    while (!nodesToDrop.isEmpty()) {
      int peer = nodesToDrop.nextSetBit(0);
      nodesToDrop.clear(peer);
      lostNodes.set(peer);
      IntPredicate ranks = rank -> node.nodeOf(rank) == peer;
      outbound.lose(ranks);
      inbound.lose(ranks);
      events.add(
          () ->
              node.processes()
                  .forEach(each -> ports.apply(each.rank()).report(new Port.Lost(peer))));
    }
  }

  /** Puts an answer or the next piece of a message in a send slot. */
  private void fill(Lanai lanai, int slot) {
    if (!answers.isEmpty()) {
      lanai.execute(controlInstructions);
      writeHeader(lanai, slot, answers.remove(), 0, Message.NONE);
      lanai.sendQueue().add();
      stepAgain();
      return;
    }
    lanai.execute(fetchInstructions);
    Outbound.Piece piece = outbound.nextPiece();
    Request request = piece.request();
    writeHeader(lanai, slot, piece.header(), piece.bytes(), request.mark);
    afterDma =
        () -> {
          lanai.sendQueue().add();
          if (piece.last() && !request.envelope.isAnswered()) {
            request.ended.accept(null);
          }
        };
    if (piece.bytes() == 0) {
      afterDma.run();
      stepAgain();
    } else {
      int position = piece.header().position();
      lanai.hostDma().read(request.memory, position, slot + Header.BYTES, piece.bytes());
    }
  }

  private void writeHeader(Lanai lanai, int slot, Header header, int bytes, int mark) {
    header.write(lanai.sram(), slot, node.id(), node.nodeOf(header.addressee()), bytes);
    lanai.mark(slot, mark);
  }

  /** Deals with the oldest packet of the receive queue, which never has to wait for a program. */
  private void take(Lanai lanai, int slot) {
    lanai.execute(deliverInstructions);
    Header header = Header.read(lanai.sram(), slot);
    Envelope envelope = header.envelope();
    if (lostNodes.get(Frame.get(lanai.sram(), slot, Frame.SOURCE))) {
      lanai.receiveQueue().remove();
    } else if (!header.signal().carriesData()) {
      outbound.answered(header);
      lanai.receiveQueue().remove();
    } else if (envelope.kind() == Kind.FM) {
      Buffer frame = node.pool().take(envelope.length());
      deliver(
          lanai,
          header,
          frame.memory.asSlice(frame.offset),
          () -> {
            frame.mark = lanai.markAt(slot);
            ports.apply(envelope.destination()).process.land(frame);
          });
    } else if (envelope.kind() == Kind.REPLY) {
      Envelope read = envelope.counterpart();
      var done = new Header(Signal.ACCEPTED, read, 0);
      deliver(lanai, header, outbound.targetOf(read), () -> outbound.answered(done));
    } else {
      Admission.Granted grant = inbound.admit(header);
      if (grant == null) {
        lanai.receiveQueue().remove();
      } else {
        deliver(lanai, header, grant.memory(), () -> complete(header, grant));
      }
    }
  }

  /** Moves the packet's data to its place in {@code memory}; {@code whole} follows the last. */
  private void deliver(Lanai lanai, Header header, MemorySegment memory, Runnable whole) {
    int slot = lanai.receiveQueue().first();
    int bytes = Frame.bytes(lanai.sram(), slot) - Header.BYTES;
    afterDma =
        () -> {
          if (header.position() + bytes == header.envelope().dataBytes()) {
            whole.run();
          }
          lanai.receiveQueue().remove();
        };
    if (bytes == 0) {
      afterDma.run();
    } else {
      lanai.hostDma().write(slot + Header.BYTES, memory, header.position(), bytes);
    }
  }

  private void complete(Header last, Admission.Granted grant) {
    Envelope envelope = last.envelope();
    inbound.finish(envelope);
    if (envelope.kind() == Kind.READ) {
      outbound.add(
          new Request(envelope.counterpart(), grant.memory(), _ -> grant.complete().run()));
      return;
    }
    if (envelope.kind() == Kind.WRITE) {
      grant.complete().run();
    } else {
      events.add(grant.complete());
    }
    if (last.signal() == Signal.DATA_ASKING) {
      answers.add(new Header(Signal.ACCEPTED, envelope, 0));
    }
  }
}
