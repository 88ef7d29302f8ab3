package io.fastmessages.mpi;

import io.fastmessages.Endpoint;
import java.time.Duration;

/** A rank's clock. A loop that only watches virtual time would never end, so it is charged some. */
final class Clock {
  private static final int FREE_READINGS = 3;
  private static final int LONGEST_STEP_US = 1000;

  private final Endpoint endpoint;
  private final SessionLock lock;
  private final boolean virtual;
  private long lastNs = -1;
  private int equalReadings;

  Clock(Endpoint endpoint, SessionLock lock) {
    this.lock = lock;
    this.endpoint = endpoint;
    virtual = endpoint.isSimulated();
  }

  long readNs() {
    if (!virtual) {
      return endpoint.nanoTime();
    }
    lock.enterEvenIfClosed();
    try {
      equalReadings = endpoint.nanoTime() == lastNs ? equalReadings + 1 : 0;
      if (equalReadings > FREE_READINGS) {
        endpoint.compute(Duration.ofNanos(1000L * Math.min(equalReadings, LONGEST_STEP_US)));
      }
      lastNs = endpoint.nanoTime();
      return lastNs;
    } finally {
      lock.leave();
    }
  }
}
