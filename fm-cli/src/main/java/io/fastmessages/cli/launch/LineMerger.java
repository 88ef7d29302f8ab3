package io.fastmessages.cli.launch;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/** Merges what several writers write into one stream of whole lines. It is not thread-safe. */
public final class LineMerger {
  /** A longer line goes out in parts, so that output without line ends cannot fill the heap. */
  static final int MAX_LINE_BYTES = 16 << 20;

  private static final int NOBODY = Integer.MIN_VALUE;

  private final PrintStream target;
  private final Runnable beforeOutput;
  private final Map<Integer, ByteArrayOutputStream> unfinished = new HashMap<>();

  /** The writer whose unfinished line the target ends in. */
  private int midLine = NOBODY;

  /** Makes a merger that runs {@code beforeOutput} each time before it writes. */
  public LineMerger(PrintStream target, Runnable beforeOutput) {
    this.target = target;
    this.beforeOutput = beforeOutput;
  }

  /** Passes on the lines that these bytes complete, and holds back the rest. */
  public void write(int writer, byte[] bytes, int offset, int length) {
    int whole = length;
    while (whole > 0 && bytes[offset + whole - 1] != '\n') {
      whole--;
    }
    ByteArrayOutputStream line =
        unfinished.computeIfAbsent(writer, _ -> new ByteArrayOutputStream());
    if (whole > 0) {
      if (line.size() == 0) {
        pass(writer, bytes, offset, whole);
      } else {
        line.write(bytes, offset, whole);
        flush(writer);
      }
    }
    line.write(bytes, offset + whole, length - whole);
    if (line.size() > MAX_LINE_BYTES) {
      flush(writer);
    }
  }

  /** Passes on an unfinished line. It gets a line end only if another writer's output follows. */
  public void flush(int writer) {
    ByteArrayOutputStream line = unfinished.get(writer);
    if (line == null || line.size() == 0) {
      return;
    }
    byte[] bytes = line.toByteArray();
    line.reset();
    pass(writer, bytes, 0, bytes.length);
  }

  private void pass(int writer, byte[] bytes, int offset, int length) {
    beforeOutput.run();
    if (midLine != NOBODY && midLine != writer) {
      target.println();
    }
    target.write(bytes, offset, length);
    target.flush();
    midLine = bytes[offset + length - 1] == '\n' ? NOBODY : writer;
  }

  /** Returns whether the target ends in a whole line. */
  public boolean atLineStart() {
    return midLine == NOBODY;
  }
}
