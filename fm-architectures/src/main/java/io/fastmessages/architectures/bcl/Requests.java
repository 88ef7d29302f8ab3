package io.fastmessages.architectures.bcl;

import io.fastmessages.architectures.bcl.Envelope.Kind;
import io.fastmessages.nic.Nic;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.host.HostProcess;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.trace.Activity;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.SequencedSet;

/** The sending side of one rank: it checks each transfer, starts it, and counts the unfinished. */
final class Requests {
  private static final Activity PREPARE = Activities.hostWork("library prepares the request");
  private static final Wait REQUEST = () -> "one of its bcl.send_requests to end";
  private static final Wait ALL = () -> "its BCL transfers to end";

  private final HostProcess process;
  private final Kernel kernel;
  private final Neighbours neighbours;
  private final long sendPs;
  private final int maxSystemBytes;
  private final int mostUnfinished;
  private final SequencedSet<Transfer> unreported = new LinkedHashSet<>();
  private int unfinished;
  private int nextId;

  Requests(Port port, Kernel kernel, Neighbours neighbours) {
    this.kernel = kernel;
    this.neighbours = neighbours;
    process = port.process;
    maxSystemBytes = port.bufferBytes;
    Machine machine = process.node().machine();
    sendPs = Picos.ofNanos(machine.number("host.send_ns"));
    mostUnfinished = machine.integer("bcl.send_requests");
  }

  Transfer start(Kind kind, int peer, int channel, int at, byte[] data, int offset, int length) {
    return process.call(
        () -> {
          if (unfinished == mostUnfinished) {
            process.await(() -> unfinished < mostUnfinished, Nic.FOREVER, REQUEST);
          }
          process.spend(sendPs, PREPARE);
          boolean local = neighbours.include(peer);
          if (!local) {
            kernel.enter();
          }
          var envelope = new Envelope(kind, process.rank(), peer, channel, nextId++, length, at);
          check(envelope, data, offset);
          MemorySegment memory = MemorySegment.ofArray(data).asSlice(offset, length);
          if (kind == Kind.SYSTEM) {
            memory = MemorySegment.ofArray(memory.toArray(ValueLayout.JAVA_BYTE));
            // Within a node, the one copy is that into the receiver's pool.
            process.copy(local ? 0 : length);
          } else if (!local) {
            kernel.pin(data, offset, length);
          }
          return submit(envelope, memory, local);
        });
  }

  private void check(Envelope envelope, byte[] data, int offset) {
    Nic.checkRank(envelope.destination(), process.node().ranks());
    Bcl.checkChannel(envelope.channel());
    Objects.checkFromIndexSize(offset, envelope.length(), data.length);
    if (envelope.base() < 0) {
      throw new IllegalArgumentException("cannot " + envelope.action() + ": positions start at 0");
    }
    if (envelope.kind() == Kind.SYSTEM && envelope.length() > maxSystemBytes) {
      throw new IllegalArgumentException(
          "cannot %s: it takes up to %s, so use a normal channel"
              .formatted(envelope.action(), maxSystemBytes));
    }
  }

  private Transfer submit(Envelope envelope, MemorySegment memory, boolean local) {
    var transfer = new Transfer(process, envelope, unreported);
    var request =
        new Request(
            envelope,
            memory,
            failure -> {
              unfinished--;
              transfer.end(failure);
            });
    unfinished++;
    if (local) {
      neighbours.submit(request);
    } else {
      kernel.submit(request);
    }
    process.processor().progressed();
    return transfer;
  }

  void flush() {
    process.run(
        () -> {
          process.await(() -> unfinished == 0, Nic.FOREVER, ALL);
          if (!unreported.isEmpty()) {
            unreported.getFirst().await();
          }
        });
  }
}
