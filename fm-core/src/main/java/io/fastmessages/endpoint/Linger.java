package io.fastmessages.endpoint;

import io.fastmessages.UndeliveredException;
import io.fastmessages.nic.IncomingPacket;
import io.fastmessages.nic.Nic;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The last flush of a closing endpoint, and the account of what did not get through. */
final class Linger {
  private final Outboxes outboxes;
  private final Nic nic;
  private final StringJoiner detail = new StringJoiner(", ");
  private long total;

  Linger(Outboxes outboxes) {
    this.outboxes = outboxes;
    nic = outboxes.nic;
  }

  /**
   * Flushes for up to {@code lingerNs}, discarding input so that peers that are closing too get
   * their credit. A peer that is owed more after that finds this rank lost.
   *
   * @return what to throw, or null if everything went out
   */
  @Nullable UndeliveredException flush(long lingerNs) {
    outboxes.flush();
    if (outboxes.hasBacklog()) {
      // An interrupt from before the close, which often is why it is called, must not lose data.
      boolean interrupted = Thread.interrupted();
      try {
        awaitCredit(lingerNs);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
    for (int peer = 0; peer < nic.size(); peer++) {
      Outbox box = outboxes.existing(peer);
      if (box == null || peer == nic.rank()) {
        continue;
      }
      int count = box.stranded;
      String why = "which has left";
      if (box.hasBacklog()) {
        count += box.abandon();
        why = "which took no more in time (setting linger_ms)";
        nic.sever(peer, "it closed with messages undelivered");
      }
      if (count > 0) {
        total += count;
        detail.add(count + " to rank " + peer + ", " + why);
      }
    }
    return total == 0 ? null : new UndeliveredException(total, detail.toString());
  }

  private void awaitCredit(long lingerNs) {
    outboxes.backlogged().forEach(Outbox::resume);
    long startNs = nic.nanoTime();
    while (outboxes.hasBacklog() && !Thread.currentThread().isInterrupted()) {
      long leftNs = lingerNs - (nic.nanoTime() - startNs);
      if (leftNs <= 0) {
        return;
      }
      IncomingPacket packet = nic.peek();
      if (packet != null) {
        packet.release();
      } else {
        nic.await(leftNs, outboxes.backlogged().getFirst());
      }
      outboxes.flush();
    }
  }

  /** Returns the whole account again, if the closed NIC has more to add to it. */
  @Nullable UndeliveredException addUnconfirmed() {
    long before = total;
    for (int peer = 0; peer < nic.size(); peer++) {
      Outbox box = outboxes.existing(peer);
      long packets = box == null ? 0 : nic.unconfirmed(peer);
      if (box != null && packets > 0) {
        long count = Math.min(packets, box.counters().messagesSent());
        total += count;
        detail.add(
            "at most %d to rank %d, which did not confirm them in time (setting linger_ms)"
                .formatted(count, peer));
      }
    }
    return total == before ? null : new UndeliveredException(total, detail.toString());
  }
}
