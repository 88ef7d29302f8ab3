package io.fastmessages.net.hybrid;

import io.fastmessages.nic.Lane;

/** The network's lane to one rank, which tells the lookout of each send. */
final class RemoteLane extends Lane {
  private final Lane lane;
  private final Lookout lookout;

  RemoteLane(Lane lane, Lookout lookout) {
    this.lane = lane;
    this.lookout = lookout;
  }

  @Override
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public boolean admits(long payloadBytes) {
    if (!lane.admits(payloadBytes)) {
      return false;
    }
    if (memory != lane.memory()) { // Storing a reference costs the collector's barrier.
      memory = lane.memory();
    }
    offset = lane.offset();
    return true;
  }

  @Override
  public void publish(int header, int payloadBytes) {
    lookout.noteUse();
    lane.publish(header, payloadBytes);
  }

  @Override
  public void commit(int header) {
    throw new IllegalStateException("nothing is claimed through a lane");
  }

  @Override
  public void cancel() {}
}
