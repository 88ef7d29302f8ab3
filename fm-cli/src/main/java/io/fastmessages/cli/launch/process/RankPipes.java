package io.fastmessages.cli.launch.process;

import io.fastmessages.cli.launch.LineMerger;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;

/** Carries the output of ranks that are processes to this JVM's streams, in whole lines. */
final class RankPipes {
  private final ReentrantLock screen = new ReentrantLock();
  private final List<Pump> pumps = new CopyOnWriteArrayList<>();
  private final LineMerger out;
  private final LineMerger err;

  RankPipes(Runnable beforeOutput) {
    out = new LineMerger(System.out, beforeOutput);
    err = new LineMerger(System.err, beforeOutput);
  }

  void connect(int rank, Process process) {
    for (Pump pump :
        List.of(
            new Pump(rank, process.getInputStream(), out, System.out),
            new Pump(rank, process.getErrorStream(), err, System.err))) {
      pump.thread.start();
      pumps.add(pump);
    }
  }

  /**
   * Shows rank 0's prompt if it waits for input, and else runs {@code draw} if the screen is free.
   * It never waits for output that a slow reader holds up.
   */
  void refresh(boolean awaitingInput, Runnable draw) {
    if (screen.tryLock()) {
      try {
        if (awaitingInput) {
          out.flush(0);
          err.flush(0);
        } else if (out.atLineStart() && err.atLineStart()) {
          draw.run();
        }
      } finally {
        screen.unlock();
      }
    }
  }

  /**
   * Passes on all that the ended ranks wrote, however slowly it is read. A process that a rank
   * started can keep a pipe open, so one that stays silent for {@code patience} is given up.
   */
  void drain(Duration patience) throws InterruptedException {
    for (Pump pump : pumps) {
      while (!pump.thread.join(patience)) {
        if (pump.reading && System.nanoTime() - pump.readingSinceNs >= patience.toNanos()) {
          pump.finishLine();
          break;
        }
      }
    }
  }

  private final class Pump {
    private final int rank;
    private final LineMerger merger;
    private final Thread thread;
    private volatile boolean reading;
    private volatile long readingSinceNs;

    Pump(int rank, InputStream pipe, LineMerger merger, PrintStream target) {
      this.rank = rank;
      this.merger = merger;
      thread = Thread.ofPlatform().name("fm-output").daemon().unstarted(() -> copy(pipe, target));
    }

    /** Closes the pipe once the target fails, so that the rank's own stream reports the error. */
    private void copy(InputStream pipe, PrintStream target) {
      byte[] buffer = new byte[64 << 10];
      try (pipe) {
        for (int count = read(pipe, buffer); count >= 0; count = read(pipe, buffer)) {
          screen.lock();
          try {
            merger.write(rank, buffer, 0, count);
            if (target.checkError()) {
              break;
            }
          } finally {
            screen.unlock();
          }
        }
      } catch (IOException _) {
        // The rank has gone, and its exit status says how.
      }
      finishLine();
    }

    private int read(InputStream pipe, byte[] buffer) throws IOException {
      readingSinceNs = System.nanoTime();
      reading = true;
      int count = pipe.read(buffer);
      reading = false;
      return count;
    }

    private void finishLine() {
      screen.lock();
      try {
        merger.flush(rank);
      } finally {
        screen.unlock();
      }
    }
  }
}
