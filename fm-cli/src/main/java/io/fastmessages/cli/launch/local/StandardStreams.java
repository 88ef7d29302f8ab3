package io.fastmessages.cli.launch.local;

import io.fastmessages.cli.launch.LineMerger;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Objects;

/**
 * Shares the JVM's standard streams among ranks: output stays in whole lines, a rank that has ended
 * is silent, and input goes to rank 0.
 */
final class StandardStreams {
  /** The writer for threads of no rank, such as the command's own and the common pool's. */
  private static final int NO_RANK = -1;

  private final LineMerger out;
  private final LineMerger err;
  private volatile boolean awaitingInput;

  /** Replaces the streams for good, because ranks' threads may outlive the job. */
  StandardStreams(Runnable beforeOutput) {
    out = new LineMerger(System.out, beforeOutput);
    err = new LineMerger(System.err, beforeOutput);
    System.setOut(unclosable(out, System.out));
    System.setErr(unclosable(err, System.err));
    System.setIn(new Input(new Prompting(System.in)));
  }

  static boolean mayRead() {
    RankProcess process = RankProcess.current();
    return process == null || (process.rank() == 0 && !process.ended());
  }

  /** Passes on the lines that a rank has left unfinished. */
  synchronized void flush(int rank) {
    out.flush(rank);
    err.flush(rank);
  }

  /** Runs {@code draw} unless it would overwrite a prompt or what the user is typing. */
  synchronized void ifScreenIsFree(Runnable draw) {
    if (out.atLineStart() && err.atLineStart() && !awaitingInput) {
      draw.run();
    }
  }

  private PrintStream unclosable(LineMerger merger, PrintStream original) {
    return new PrintStream(new Output(merger), false, original.charset()) {
      @Override
      public void close() {
        // One rank's close must not silence the others.
      }

      @Override
      public boolean checkError() {
        return original.checkError();
      }
    };
  }

  private final class Output extends OutputStream {
    private final LineMerger merger;

    Output(LineMerger merger) {
      this.merger = merger;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      RankProcess process = RankProcess.current();
      synchronized (StandardStreams.this) {
        if (process == null) {
          merger.write(NO_RANK, bytes, offset, length);
          merger.flush(NO_RANK);
        } else if (!process.ended()) {
          merger.write(process.rank(), bytes, offset, length);
        }
      }
    }
  }

  /** Is empty for every rank but 0. */
  private static final class Input extends FilterInputStream {
    Input(InputStream source) {
      super(new BufferedInputStream(source));
    }

    @Override
    public int read() throws IOException {
      return mayRead() ? in.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!mayRead()) {
        return length == 0 ? 0 : -1;
      }
      return in.read(into, offset, length);
    }

    @Override
    public long skip(long count) throws IOException {
      return mayRead() ? in.skip(count) : 0;
    }

    @Override
    public int available() throws IOException {
      return mayRead() ? in.available() : 0;
    }

    @Override
    public boolean markSupported() {
      return false;
    }

    @Override
    public void close() {
      // Another rank's close must not take rank 0's input away.
    }
  }

  /** Shows rank 0's prompt, which has no line end, before it waits for input. */
  private final class Prompting extends FilterInputStream {
    Prompting(InputStream source) {
      super(source);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      flush(0);
      awaitingInput = true;
      try {
        return in.read(into, offset, length);
      } finally {
        awaitingInput = false;
      }
    }
  }
}
