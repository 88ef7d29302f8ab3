package io.fastmessages.sim.lanai;

import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import java.util.Arrays;

/**
 * The cycles of a LANai's SRAM, shared by priority. Each user takes the share that keeps it at its
 * own pace, or else what those before it leave. As an event, it is the next user being done.
 */
final class SramBus extends Event {
  /** Less work than this is an error of rounding. */
  private static final double NOTHING_PS = 1e-3;

  /** A DMA engine or the processor. */
  final class User {
    private final Runnable onDone;
    private boolean active;
    private double workPs;
    private double wanted;
    private double granted;

    private User(Runnable onDone) {
      this.onDone = onDone;
    }

    /** Asks for {@code workPs} of the SRAM's time, spread over at least {@code durationPs}. */
    void request(double workPs, double durationPs) {
      advance();
      active = true;
      this.workPs = workPs;
      wanted = workPs < durationPs ? workPs / durationPs : 1;
      share();
    }
  }

  private final EventQueue events;
  private final int rank;
  private User[] users = {};
  private long advancedTo;

  SramBus(EventQueue events, int rank) {
    this.events = events;
    this.rank = rank;
  }

  /** Adds a user that yields to all added before. */
  User add(Runnable onDone) {
    var user = new User(onDone);
    users = Arrays.copyOf(users, users.length + 1);
    users[users.length - 1] = user;
    return user;
  }

  private void advance() {
    long elapsed = events.now() - advancedTo;
    advancedTo = events.now();
    for (User user : users) {
      user.workPs -= user.granted * elapsed;
    }
  }

  private void share() {
    double left = 1;
    double soonestPs = Double.POSITIVE_INFINITY;
    for (User user : users) {
      user.granted = user.active ? Math.min(user.wanted, left) : 0;
      left -= user.granted;
      if (user.active) {
        soonestPs = Math.min(soonestPs, user.workPs < NOTHING_PS ? 0 : user.workPs / user.granted);
      }
    }
    if (Double.isFinite(soonestPs)) {
      events.schedule(this, events.now() + (long) Math.ceil(soonestPs), rank);
    }
  }

  @Override
  protected void fire() {
    advance();
    for (User user : users) {
      if (user.active && user.workPs < NOTHING_PS) {
        user.active = false;
        user.onDone.run();
      }
    }
    share();
  }
}
