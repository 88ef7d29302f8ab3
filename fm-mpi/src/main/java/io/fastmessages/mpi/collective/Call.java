package io.fastmessages.mpi.collective;

import io.fastmessages.layers.collective.Schedule;
import io.fastmessages.mpi.p2p.Request;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A collective whose arguments have been checked. Run it or start it, once and at once. */
public final class Call {
  private final Lane lane;
  Schedule first;

  /** Plans the data's journey, if {@link #first} carries only the lengths. */
  @Nullable Supplier<Schedule> second;

  /** Unpacks the result. It runs on the thread that waits, outside handlers. */
  @Nullable Runnable ending;

  Call(Lane lane, Schedule first) {
    this.lane = lane;
    this.first = first;
  }

  /** Does this rank's part, and returns when its buffers are free. */
  public void run() {
    lane.run(this);
  }

  /** Starts this rank's part, which then advances in any MPI call. */
  public Request start() {
    return lane.start(this);
  }

  /** Has what is received moved to the user's buffer, unless it lands there. */
  Call unpacking(@Nullable Side target) {
    return target != null && target.needsUnpacking() ? endingWith(target::unpack) : this;
  }

  Call endingWith(Runnable action) {
    ending = action;
    return this;
  }
}
