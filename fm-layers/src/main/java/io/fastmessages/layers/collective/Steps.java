package io.fastmessages.layers.collective;

import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of one {@link Plan} at a time, and checks each message that arrives. */
final class Steps {
  private static final long KEPT_SCRATCH_BYTES = 16 << 20;
  private static final long A_SEND = -1;

  private final Matcher matcher;
  private final Members members;
  private final int context;
  private final Consumer<Transfer> onCompletion;
  private final int window;
  private final Area scratch = new Area();
  private long scratchBytes;
  private int next;
  private int tag;

  // The transfers that were not done at once, and the length that each receive expects.
  private @Nullable Transfer[] open = new Transfer[2];
  private long[] expected = new long[2];
  private int opened;
  private int closed;
  private boolean cancelled;

  Steps(
      Matcher matcher, Members members, int context, int window, Consumer<Transfer> onCompletion) {
    this.window = window;
    this.matcher = matcher;
    this.members = members;
    this.context = context;
    this.onCompletion = onCompletion;
  }

  /** Takes steps until one has to wait, and returns whether the schedule has finished. */
  boolean advance(Schedule schedule) {
    Plan plan = schedule.plan;
    if (next == 0) {
      tag = schedule.tag();
      if (scratchBytes < plan.scratchBytes) {
        scratch.set(
            MemorySegment.ofArray(new long[Math.toIntExact(plan.scratchBytes / Long.BYTES)]));
        scratchBytes = plan.scratchBytes;
      }
    }
    long[] words = plan.words;
    for (; next < plan.end; next += Plan.STEP_WORDS) {
      long bytes = words[next + 1];
      long first = words[next + 2];
      long second = words[next + 3];
      switch ((int) words[next]) {
        case Plan.SEND -> send(schedule, bytes, (int) first, second);
        case Plan.RECEIVE -> receive(schedule, bytes, (int) first, second);
        case Plan.COPY -> copy(schedule, bytes, first, second);
        case Plan.COMBINE -> combine(schedule, bytes, first, second, words[next + 4]);
        default -> {
          if (!settled(schedule)) {
            return false;
          }
        }
      }
    }
    if (!settled(schedule)) {
      return false;
    }
    next = 0;
    if (plan.scratchBytes > KEPT_SCRATCH_BYTES) {
      scratch.set(Runner.NOTHING);
      scratchBytes = 0;
    }
    return true;
  }

  private void send(Schedule schedule, long bytes, int peer, long from) {
    Area area = area(schedule, from);
    long at = area.start + Plan.offset(from);
    int to = members.endpointRank(peer);
    track(schedule, matcher.startSend(to, context, tag, area.base, at, bytes), A_SEND);
  }

  private void receive(Schedule schedule, long bytes, int peer, long into) {
    Area area = area(schedule, into);
    long at = area.start + Plan.offset(into);
    int from = members.endpointRank(peer);
    Transfer receive = matcher.startReceive(from, context, Matcher.ANY_TAG, area.base, at, bytes);
    track(schedule, receive, bytes);
  }

  private void copy(Schedule schedule, long bytes, long from, long into) {
    MemorySegment source = area(schedule, from).segment;
    MemorySegment target = area(schedule, into).segment;
    MemorySegment.copy(source, Plan.offset(from), target, Plan.offset(into), bytes);
  }

  private void combine(Schedule schedule, long bytes, long left, long right, long into) {
    Reduction reduction = Objects.requireNonNull(schedule.reduction);
    if (bytes == Long.BYTES
        && reduction.elementBytes() == Long.BYTES
        && reduction.combiner() instanceof Arithmetic arithmetic) {
      long a = area(schedule, left).word(Plan.offset(left));
      long b = area(schedule, right).word(Plan.offset(right));
      area(schedule, into).setWord(Plan.offset(into), arithmetic.onWords(a, b));
      return;
    }
    reduction
        .combiner()
        .combine(
            area(schedule, left).segment,
            Plan.offset(left),
            area(schedule, right).segment,
            Plan.offset(right),
            area(schedule, into).segment,
            Plan.offset(into),
            bytes / reduction.elementBytes());
  }

  private Area area(Schedule schedule, long address) {
    return address < Plan.OUT ? schedule.in : address < Plan.SCRATCH ? schedule.out : scratch;
  }

  private void track(Schedule schedule, Transfer transfer, long bytes) {
    if (transfer.isDone()) {
      check(schedule, transfer, bytes);
      transfer.recycle();
      return;
    }
    if (opened == open.length) {
      open = Arrays.copyOf(open, 2 * opened);
      expected = Arrays.copyOf(expected, 2 * opened);
    }
    open[opened] = transfer;
    expected[opened++] = bytes;
    transfer.onDone(onCompletion);
  }

  /** Checks the transfers that have finished, and returns whether all have. */
  private boolean settled(Schedule schedule) {
    if (opened == 0) {
      return true;
    }
    // Up to a window's worth are looked at out of turn: a send to a rank that disagrees may never
    // finish, and must not hide the receive that shows why.
    for (int i = closed; i < Math.min(opened, closed + window); i++) {
      Transfer transfer = open[i];
      if (transfer != null && transfer.isDone()) {
        check(schedule, transfer, expected[i]);
        open[i] = null;
        transfer.recycle();
      }
      if (i == closed && open[i] == null) {
        closed++;
      }
    }
    if (closed < opened) {
      return false;
    }
    opened = 0;
    closed = 0;
    return true;
  }

  private void check(Schedule schedule, Transfer transfer, long bytes) {
    RuntimeException failure = transfer.failure();
    if (failure != null) {
      throw failure;
    }
    if (bytes != A_SEND
        && (transfer.tag() != tag || transfer.bytes() != bytes || transfer.truncated())) {
      throw disagreement(schedule, transfer, bytes);
    }
  }

  private CollectiveException disagreement(Schedule schedule, Transfer receive, long bytes) {
    Kind theirs = Kind.ofTag(receive.tag());
    String what;
    if (theirs != schedule.kind) {
      what = "called " + theirs;
    } else if (receive.tag() != tag) {
      what = "gave another length or root, or has made more or fewer calls";
    } else {
      what = "gave another length for a block of " + bytes + " bytes";
    }
    int peer = members.memberAt(receive.source());
    return new CollectiveException(schedule + ": rank " + peer + " " + what, null);
  }

  /** Returns the peer of the first transfer that is not done, or -1. */
  int awaitedMember() {
    for (int i = closed; i < opened; i++) {
      Transfer transfer = open[i];
      if (transfer != null && !transfer.isDone()) {
        return members.memberAt(transfer.source());
      }
    }
    return -1;
  }

  /** Cancels what it can, and returns whether nothing more will be written to the buffers. */
  boolean abandon() {
    boolean quiet = true;
    for (int i = closed; i < opened; i++) {
      Transfer transfer = open[i];
      if (transfer != null && !transfer.isDone()) {
        if (!cancelled) {
          transfer.cancel();
        }
        quiet &= expected[i] == A_SEND || transfer.isDone();
      }
    }
    cancelled = true;
    return quiet;
  }
}
