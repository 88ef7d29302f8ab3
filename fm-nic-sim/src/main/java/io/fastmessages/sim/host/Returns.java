package io.fastmessages.sim.host;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.bus.BufferQueue;
import io.fastmessages.sim.lanai.Frame;

/**
 * Return-to-sender flow control with one peer, after FM 1.0; a reconstruction. A receiver with no
 * room returns a packet, and to keep the order all that follow. Once it has read what it had taken
 * it says how many that was. The sender waits for the others to come back, and sends them again.
 */
final class Returns {
  private static final int COUNT_MASK = 0xFFFF;
  private static final int NOT_ASKED = -1;

  private final Protocol protocol;
  private final Peer peer;

  // As the sender. Its window reserves room in the reject queue for every packet that is out.
  private final BufferQueue rejectQueue = new BufferQueue();
  private final BufferQueue unsent = new BufferQueue();
  private int sent;
  private int resumeAt = NOT_ASKED;

  // As the receiver.
  private int accepted;
  private boolean refusing;
  private boolean resumeDue;

  Returns(Protocol protocol, Peer peer) {
    this.protocol = protocol;
    this.peer = peer;
  }

  /** Keeps a new packet behind those that came back, or returns false if it can go now. */
  boolean defer(Buffer frame) {
    if (rejectQueue.isEmpty()) {
      sent++;
      return false;
    }
    unsent.add(frame);
    return true;
  }

  /** Takes a frame that has landed over, or returns false if it is data to accept. */
  boolean intercept(Buffer frame, int type, boolean room) {
    if (type == Frame.RETURNED) {
      rejectQueue.add(frame);
      resend();
    } else if (type == Frame.RESUME) {
      resumeAt = Fields.get(frame, Frame.TAG);
      protocol.pool.give(frame);
      resend();
    } else if (type == Frame.RESENT || (room && !refusing)) {
      refusing = false;
      accepted++;
      return false;
    } else {
      resumeDue |= !refusing;
      refusing = true;
      protocol.credits.grant(peer, Fields.get(frame, Frame.CREDIT));
      protocol.wakeOnNews();
      protocol.outlet.post(frame, Frame.RETURNED, peer, Fields.get(frame, Frame.TAG));
    }
    return true;
  }

  /** Asks for the returned packets, if any, now that the first of them is sure of room. */
  void resume() {
    if (resumeDue) {
      resumeDue = false;
      protocol.outlet.post(protocol.newFrame(0), Frame.RESUME, peer, accepted & COUNT_MASK);
    }
  }

  private void resend() {
    if (((sent - rejectQueue.size()) & COUNT_MASK) != resumeAt) {
      return;
    }
    resumeAt = NOT_ASKED;
    sent += unsent.size();
    while (!unsent.isEmpty()) {
      rejectQueue.add(unsent.remove());
    }
    for (int type = Frame.RESENT; !rejectQueue.isEmpty(); type = Frame.DATA) {
      Buffer frame = rejectQueue.remove();
      protocol.outlet.post(frame, type, peer, Fields.get(frame, Frame.TAG));
    }
  }
}
