package io.fastmessages.bench.study;

import io.fastmessages.Endpoint;
import io.fastmessages.architectures.via.Access;
import io.fastmessages.architectures.via.Descriptor;
import io.fastmessages.architectures.via.ProtectionTag;
import io.fastmessages.architectures.via.Region;
import io.fastmessages.architectures.via.Reliability;
import io.fastmessages.architectures.via.RemoteAddress;
import io.fastmessages.architectures.via.Status;
import io.fastmessages.architectures.via.Vi;
import io.fastmessages.architectures.via.ViAttributes;
import io.fastmessages.architectures.via.Via;
import io.fastmessages.bench.Platform;
import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;

/**
 * Experiments with VIA's own calls between two ranks, each on a fresh network.
 *
 * @param buffers how many a rank sends from in rotation, and how many it receives into; each starts
 *     a page
 */
record ViaTraffic(Platform platform, Reliability level, int buffers) {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final int PAGE_BYTES = 4096;
  private static final int TIMED = 100;

  /** One rank's end of the connection. */
  private record End(Endpoint fm, Vi vi, Region region, int bytes, int buffers) {
    private Descriptor buffer(int number) {
      long stride = region.memory().byteSize() / (2L * buffers);
      return Descriptor.of(region.slice(number * stride, bytes));
    }

    Descriptor send(int number) {
      return buffer(number % buffers);
    }

    Descriptor receive(int number) {
      return buffer(buffers + number % buffers);
    }
  }

  /** Returns half a round trip. Each rank posts its next receive after its send. */
  double latencyUs(int bytes) {
    int warm = buffers + 1;
    return time(bytes, 1, end -> repeat(end, warm, TIMED, round -> bounce(end, round)))
        / 2e3
        / TIMED;
  }

  private static void bounce(End end, int round) {
    boolean leads = end.fm.rank() == 0;
    if (!leads) {
      check(end.vi.receives().take());
    }
    end.vi.sends().post(end.send(round));
    end.vi.receives().post(end.receive(round + 1));
    check(end.vi.sends().take());
    if (leads) {
      check(end.vi.receives().take());
    }
  }

  /** Returns the rate at which messages complete at the receiver, whose receives are all posted. */
  double streamMbps(int bytes) {
    int warm = Math.max(buffers, TIMED);
    int count = warm + TIMED;
    long ns =
        time(
            bytes,
            count,
            end -> {
              if (end.fm.rank() == 1) {
                return repeat(end, warm, TIMED, _ -> check(end.vi.receives().take()));
              }
              repeat(end, 0, count, number -> end.vi.sends().post(end.send(number)));
              repeat(end, 0, count, _ -> check(end.vi.sends().take()));
              return 0;
            });
    return 1e3 * bytes * TIMED / ns;
  }

  /** Returns the time from posting an RDMA read to taking its descriptor. */
  double readUs(int bytes) {
    long ns =
        time(
            bytes,
            1,
            end -> {
              if (end.fm.rank() == 1) {
                // The reader's leaving flushes the receive.
                end.vi.receives().take();
                return 0;
              }
              // Both ranks have registered one region, so their handles are the same.
              var source = new RemoteAddress(end.region.handle(), 0);
              Descriptor read = Descriptor.rdmaRead(source, end.region.slice(0, bytes));
              return repeat(
                  end,
                  1,
                  TIMED,
                  _ -> {
                    end.vi.sends().post(read);
                    check(end.vi.sends().take());
                  });
            });
    return ns / 1e3 / TIMED;
  }

  private static long repeat(End end, int warm, int timed, IntConsumer step) {
    for (int number = 0; number < warm; number++) {
      step.accept(number);
    }
    long start = end.fm.nanoTime();
    for (int number = warm; number < warm + timed; number++) {
      step.accept(number);
    }
    return end.fm.nanoTime() - start;
  }

  private static void check(Descriptor descriptor) {
    if (descriptor.status() != Status.DONE) {
      throw new IllegalStateException("a descriptor ended with " + descriptor.status());
    }
  }

  /** Returns the longer of the times that the ranks' parts return. */
  private long time(int bytes, int receives, ToLongFunction<End> part) {
    long[] ns =
        Stopwatch.eachRank(
            platform.create(2), fm -> part.applyAsLong(connect(fm, bytes, receives)));
    return Math.max(ns[0], ns[1]);
  }

  private End connect(Endpoint fm, int bytes, int receives) {
    Via via = Via.of(fm);
    ProtectionTag tag = via.createTag();
    Access[] access = level == Reliability.UNRELIABLE ? new Access[0] : Access.values();
    int stride = Math.ceilDiv(bytes, PAGE_BYTES) * PAGE_BYTES;
    Vi vi = via.createVi(tag, ViAttributes.of(level, access));
    var end = new End(fm, vi, via.allocate(tag, 2 * stride * buffers, access), bytes, buffers);
    for (int number = 0; number < receives; number++) {
      vi.receives().post(end.receive(number));
    }
    if (fm.rank() == 0) {
      vi.connect(1, 0, PATIENCE);
    } else {
      via.awaitRequest(0, PATIENCE).accept(vi);
    }
    return end;
  }
}
