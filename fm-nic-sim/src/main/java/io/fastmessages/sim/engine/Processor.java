package io.fastmessages.sim.engine;

import io.fastmessages.nic.Departure;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.recorder.Activities;
import io.fastmessages.sim.recorder.HostProbe;
import io.fastmessages.sim.trace.Activity;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A host's processor: the clock of one rank's program, and the event that resumes it. The clock
 * runs ahead of the hardware's while the program touches only its own memory; {@link #catchUp}
 * closes the gap before it looks at anything shared. All calls need the scheduler's lock.
 */
public final class Processor extends Event {
  /** So many empty polls in a row are simulated one by one; later ones are taken in strides. */
  static final int EXACT_POLLS = 2048;

  private static final int STRIDE_SHARE = 64;
  private static final long LONGEST_STRIDE_PS = Picos.PER_MILLI;
  private static final Wait NEXT_POLL = () -> "its next poll";

  final int rank;
  private final Scheduler scheduler;
  private final EventQueue events;
  private final long pollPs;

  long clock;

  /** The thread that last called for this rank. */
  @Nullable Thread thread;

  /** Whether it runs in turn with the others, as under {@code Network.run}. */
  boolean takesTurns;

  boolean suspended;
  boolean retired;

  /** Whether it left by being killed, rather than by closing. */
  boolean lost;

  /** What it waits for, until something ends the wait. */
  @Nullable Wait awaited;

  /** What its suspended call is to throw. */
  @Nullable RuntimeException failure;

  /** The empty polls and expired waits since it last did something. */
  long vainLooks;

  Supplier<String> state = () -> "";

  double slowness = 1;

  /** Its errands, while any is left. It is not resumed before they are done. */
  @Nullable Errands errands;

  @Nullable HostProbe probe;

  private boolean resumeAfterErrands;
  private boolean woken;
  private long pollsInARow;
  private long pollingSince;
  private long stolenUntil;

  Processor(Scheduler scheduler, int rank, long pollPs) {
    this.scheduler = scheduler;
    this.events = scheduler.events();
    this.rank = rank;
    this.pollPs = pollPs;
  }

  /** Names where a deadlock report gets the state of this rank's queues. */
  public void describeWith(Supplier<String> queues) {
    state = queues;
  }

  /** Takes the scheduler's lock for a call by this rank's program. */
  public void enter() {
    scheduler.lock();
    scheduler.activity++;
    thread = Thread.currentThread();
    clock = Math.max(clock, events.now());
  }

  /** Ends the call that {@link #enter} began. */
  public void exit() {
    scheduler.unlock();
  }

  public void recordWith(HostProbe recording) {
    probe = recording;
  }

  /** Returns what records this host, or null if the cluster is not traced. */
  public @Nullable HostProbe probe() {
    return probe;
  }

  public int rank() {
    return rank;
  }

  public long clock() {
    return clock;
  }

  /** Returns its clock, or the hardware's if that is later. */
  public long time() {
    return Math.max(clock, events.now());
  }

  /** Returns how much virtual time there is still to come. */
  public long nanosLeft() {
    return (Picos.HORIZON - clock) / Picos.PER_NANO;
  }

  /** Returns when a wait that begins now times out. */
  public long deadline(long timeoutNs) {
    if (timeoutNs >= nanosLeft()) {
      return Picos.NEVER;
    }
    settle();
    return clock + Math.max(0, timeoutNs) * Picos.PER_NANO;
  }

  /** Returns the time at which something that the program does now takes effect. */
  public long effectTime() {
    return takesTurns ? clock : events.now();
  }

  /** Spends what the work takes on the machine's standard host, scaled to this one's speed. */
  public void spend(long timePs, Activity activity) {
    long scaledPs = slowness == 1 ? timePs : Math.round(timePs * slowness);
    if (probe != null) {
      probe.spent(clock, scaledPs, activity);
    }
    clock += scaledPs;
  }

  /** Waits for other hardware, which takes the same time whatever the processor's speed. */
  public void stallUntil(long time) {
    clock = Math.max(clock, time);
  }

  /** Takes time for an interrupt handler, after any earlier one, and returns when it begins. */
  public long steal(long timePs) {
    long scaledPs = Math.round(timePs * slowness);
    long from = Math.max(events.now(), stolenUntil);
    stolenUntil = from + scaledPs;
    clock = Math.max(clock, from) + scaledPs;
    if (scheduled() && time < clock) {
      events.schedule(this, clock, rank);
    }
    return from;
  }

  /** Returns when the last interrupt handler ends. */
  public long stolenUntil() {
    return stolenUntil;
  }

  /** Lets the hardware and the other ranks run up to this processor's clock. */
  public void catchUp() {
    if (errands != null || !scheduler.mayRun(this) || !events.skipTo(clock)) {
      scheduler.suspend(this, clock, null, false);
    }
  }

  /** Returns whether it may leave {@link Errands} behind: only its own thread calls for it. */
  public boolean mayRunAhead() {
    return takesTurns;
  }

  /** Waits for its errands, so that the clock is right, if the caller is this rank's thread. */
  public void settle() {
    if (errands != null && !suspended && Thread.currentThread().equals(thread)) {
      catchUp();
    }
  }

  void errandsDone() {
    errands = null;
    if (resumeAfterErrands || scheduled()) {
      resumeAfterErrands = false;
      events.schedule(this, woken ? clock + pollPs : clock, rank);
    }
  }

  /** Returns when a loop that has polled since {@code start} sees what has happened by now. */
  long nextPoll(long start) {
    return start + Math.max(1, Math.ceilDiv(events.now() - start, pollPs)) * pollPs;
  }

  /** Spends one look at the host's queues. */
  public void poll() {
    if (takesTurns && pollsInARow > EXACT_POLLS) {
      long stride = Math.min((clock - pollingSince) / STRIDE_SHARE, LONGEST_STRIDE_PS);
      if (probe != null) {
        probe.idles(clock);
      }
      scheduler.suspend(this, clock + stride / pollPs * pollPs, NEXT_POLL, false);
      if (probe != null) {
        probe.polled(clock);
      }

    } else {
      if (probe != null) {
        probe.spent(clock, pollPs, Activities.POLL);
      }
      clock += pollPs;
      catchUp();
    }
  }

  /** Notes that a poll found nothing, which throws if no rank has found anything for long. */
  public void polledInVain() {
    if (pollsInARow++ == 0) {
      pollingSince = clock;
    }
    vainLooks++;
    scheduler.stalls.lookedInVain(this);
  }

  /** Notes that the program sent, received, copied or computed. */
  public void progressed() {
    pollsInARow = 0;
    vainLooks = 0;
    scheduler.stalls.progressed(clock);
  }

  /** Waits for {@link #wake} or the deadline, as a loop that polls would. */
  public void await(long deadline, Wait reason, boolean interruptible) {
    pollsInARow = 0;
    HostProbe recording = probe;
    if (recording == null) {
      scheduler.suspend(this, deadline, reason, interruptible);
      return;
    }
    recording.idles(clock);
    try {
      scheduler.suspend(this, deadline, reason, interruptible);
    } finally {
      // Only a wait for the hardware goes on through an interrupt.
      if (interruptible) {
        recording.waited(clock, reason.peer());
      } else {
        recording.waitedForSlot(clock);
      }
    }
  }

  /** Ends the wait, if there is one, at the first poll from now. */
  public void wake() {
    if (awaited != null) {
      awaited = null;
      woken = true;
      long noticed = nextPoll(clock);
      events.schedule(this, scheduled() ? Math.min(time, noticed) : noticed, rank);
    }
  }

  /** Notes that the rank has left the job, so that nobody expects more of it. */
  public void retire(Departure how) {
    retired = true;
    lost = how.lost();
    scheduler.stalls.progressed(clock);
    wake();
    if (resumeAfterErrands) {
      events.schedule(this, events.now(), rank);
    }
  }

  @Override
  protected void fire() {
    resumeAfterErrands = errands != null && failure == null && !retired;
    if (!resumeAfterErrands) {
      awaited = null;
      woken = false;
      scheduler.resume(this);
    }
  }
}
