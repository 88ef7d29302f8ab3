package io.fastmessages.labs.pingpong;

import static io.fastmessages.labs.CheckFailure.require;

import io.fastmessages.Endpoint;
import io.fastmessages.PeerCounters;
import io.fastmessages.labs.Check;
import io.fastmessages.labs.Draw;
import io.fastmessages.labs.Lab;
import io.fastmessages.labs.Submission;
import io.fastmessages.sim.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** Lab 1. The student's measurements are set against the truth on machines drawn from seeds. */
public final class PingPongLab {
  static final int SEEDS = 3;
  static final Duration LIMIT = Duration.ofSeconds(10);

  private PingPongLab() {}

  /** Returns the lab. */
  public static Lab lab() {
    return new Lab(
        "pingpong",
        "Handlers and ping-pong: latency, bandwidth and the half-power size",
        "PingPong.java",
        List.of(
            new Check("echo", EchoCheck::run),
            new Check("latency", submission -> onEachMachine(submission, Bench::latency)),
            new Check("bandwidth", submission -> onEachMachine(submission, Bench::bandwidth)),
            new Check("half-power", submission -> onEachMachine(submission, Bench::halfPower))));
  }

  static Machine machine(long seed) {
    return new Draw(seed)
        .between("host.send_ns", 1000, 4999)
        .between("host.receive_ns", 3000, 8999)
        .between("bus.write_mbps", 12, 31)
        .machine();
  }

  private static String onEachMachine(Submission submission, Function<Bench, String> check) {
    List<String> measured = new ArrayList<>();
    for (long seed : submission.seeds(SEEDS)) {
      measured.add(check.apply(new Bench(submission, seed, new Reference(machine(seed)))));
    }
    return measured.getFirst();
  }

  /** What a student's method returned, and the traffic that the simulator counted meanwhile. */
  private record Reading(String call, double figure, PeerCounters traffic) {
    String compare(double truth, String unit, int percent, String advice) {
      require(
          Math.abs(figure / truth - 1) <= percent / 100.0,
          "%s returned %.4g %s, but this machine's is %.4g %s; you need to be within %d%%. %s",
          call,
          figure,
          unit,
          truth,
          unit,
          percent,
          advice);
      return String.format(
          Locale.ROOT, "%s = %.4g %s; the machine's is %.4g", call, figure, unit, truth);
    }
  }

  private record Bench(Submission submission, long seed, Reference reference) {
    String latency() {
      latencyOf(new Random(seed).nextInt(1024, 4096));
      return latencyOf(16);
    }

    private String latencyOf(int bytes) {
      Reading reading =
          read("latencyMicros(" + bytes + ")", (task, fm) -> task.latencyMicros(fm, bytes));
      require(
          reading.traffic().bytesReceived() >= bytes,
          "%s returned before an echo of %d bytes had come back. Send a PING of that size, and"
              + " wait for its PONG with extractUntil.",
          reading.call(),
          bytes);
      double truth = reference.latencyMicros(bytes);
      double ratio = reading.figure() / truth;
      String advice = "Time whole round trips with fm.nanoTime(), one PING at a time.";
      if (Math.abs(ratio - 2) < 0.2) {
        advice = "That is a round trip, and latency is half of one.";
      } else if (ratio > 500 || ratio < 0.002) {
        advice = "Check the units: fm.nanoTime() counts nanoseconds.";
      } else if (ratio < 1 && ratio > 0.75) {
        advice = "Does the handler for PONG copy the bytes out, and does each PING await its PONG?";
      }
      return reading.compare(truth, "us", 5, advice);
    }

    String bandwidth() {
      bandwidthOf(new Random(seed).nextInt(32, 256));
      return bandwidthOf(PingPongTask.MAX_BYTES);
    }

    private String bandwidthOf(int bytes) {
      Reading reading =
          read("bandwidthMbps(" + bytes + ")", (task, fm) -> task.bandwidthMbps(fm, bytes));
      double truth = reference.bandwidthMbps(bytes);
      String advice;
      if (reading.traffic().messagesReceived() == 0) {
        advice = "A send returns before its message arrives: end with a PING, and await its PONG.";
      } else if (2 * reading.traffic().messagesReceived() > reading.traffic().messagesSent()) {
        advice = "You wait for an answer to each message. Stream DATA, and wait only at the end.";
      } else {
        advice =
            "Send enough messages for the last round trip not to count. An MB is 10^6 bytes, so"
                + " MB/s is bytes per microsecond.";
      }
      return reading.compare(truth, "MB/s", 5, advice);
    }

    String halfPower() {
      return read("halfPowerBytes", PingPongTask::halfPowerBytes)
          .compare(
              reference.halfPowerBytes(),
              "bytes",
              10,
              "Find where the bandwidth reaches half of that at MAX_BYTES. Powers of two are too"
                  + " far apart: bisect, or interpolate.");
    }

    private Reading read(String call, ToDoubleBiFunction<PingPongTask, Endpoint> method) {
      PingPongTask task = submission.create(PingPongTask.class);
      List<Reading> readings = new ArrayList<>();
      submission.run(
          submission.cluster(reference.machine(), 2, seed),
          LIMIT,
          fm ->
              Partner.during(
                  fm,
                  () ->
                      readings.add(
                          new Reading(call, method.applyAsDouble(task, fm), fm.counters(1)))));
      Reading reading = readings.getFirst();
      require(
          reading.traffic().messagesSent() > 0,
          "%s sent no message to rank 1. It must measure the machine that it runs on, which"
              + " differs from run to run.",
          call);
      return reading;
    }
  }
}
