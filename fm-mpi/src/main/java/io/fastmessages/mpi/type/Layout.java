package io.fastmessages.mpi.type;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a datatype's bytes lie: runs within loops and sequences, so its memory does not grow with
 * counts. In the methods, {@code origin} is a position in the user's buffer and {@code packedAt}
 * one in the packed data.
 */
abstract sealed class Layout {
  static final Layout EMPTY = new Run(1, 0);

  final long size;
  final long elements;

  /** Whether the bytes lie side by side and in order, from {@link #first}. */
  final boolean dense;

  final long first;

  private Layout(long size, long elements, boolean dense, long first) {
    this.size = size;
    this.elements = elements;
    this.dense = dense;
    this.first = first;
  }

  static Layout of(Basic basic) {
    return new Run(basic.bytes, basic.bytes);
  }

  static Layout loop(long count, long stride, Layout body) {
    long size = Bounds.product(count, body.size);
    if (size == 0) {
      return EMPTY;
    } else if (count == 1) {
      return body;
    } else if (body instanceof Run run && stride == run.size) {
      return new Run(run.width, size);
    } else if (body instanceof Loop inner && stride == inner.count * inner.stride) {
      return new Loop(count * inner.count, inner.stride, inner.body);
    }
    return new Loop(count, stride, body);
  }

  /** Returns the parts in order, each at its displacement. */
  static Layout sequence(long[] displacements, Layout[] all) {
    Layout[] parts = new Layout[all.length];
    long[] places = new long[all.length];
    long[] starts = new long[all.length + 1];
    long elements = 0;
    boolean dense = true;
    int n = 0;
    for (int i = 0; i < all.length; i++) {
      Layout part = all[i];
      if (part.size > 0) {
        parts[n] = part;
        places[n] = displacements[i];
        dense &= part.dense && places[n] + part.first == places[0] + parts[0].first + starts[n];
        elements += part.elements;
        starts[n + 1] = Bounds.limited(starts[n] + part.size);
        n++;
      }
    }
    return n == 0 ? EMPTY : new Sequence(n, parts, places, starts, elements, dense);
  }

  /** Moves {@code length} bytes, starting {@code skip} bytes into the packed form. */
  final void move(Mover mover, long origin, long skip, int length, int packedAt) {
    if (dense && !mover.swaps) {
      mover.blocks(origin + first + skip, 0, length, 1, packedAt, 0);
    } else {
      movePart(mover, origin, skip, length, packedAt);
    }
  }

  /** Moves {@code n} whole copies. */
  final void repeat(Mover mover, long origin, long step, int n, int packedAt, int packedStep) {
    if (dense && !mover.swaps) {
      mover.blocks(origin + first, step, (int) size, n, packedAt, packedStep);
    } else {
      moveCopies(mover, origin, step, n, packedAt, packedStep);
    }
  }

  abstract void movePart(Mover mover, long origin, long skip, int length, int packedAt);

  abstract void moveCopies(
      Mover mover, long origin, long step, int n, int packedAt, int packedStep);

  /** Returns the elements in so many bytes, fewer than the size, or -1 if they split one. */
  abstract long elementsInPart(long bytes);

  /** As {@link #elementsInPart}, over as many copies as it takes. */
  final long elementsIn(long bytes) {
    long rest = elementsInPart(bytes % size);
    return rest < 0 ? -1 : bytes / size * elements + rest;
  }

  /** Elements of one width, side by side. Its own methods serve only when bytes are swapped. */
  private static final class Run extends Layout {
    final int width;

    Run(int width, long size) {
      super(size, size / width, true, 0);
      this.width = width;
    }

    @Override
    void movePart(Mover mover, long origin, long skip, int length, int packedAt) {
      mover.swapped(origin, skip, length, packedAt, width);
    }

    @Override
    void moveCopies(Mover mover, long origin, long step, int n, int packedAt, int packedStep) {
      mover.swappedBlocks(origin, step, (int) size, n, packedAt, packedStep, width);
    }

    @Override
    long elementsInPart(long bytes) {
      return bytes % width == 0 ? bytes / width : -1;
    }
  }

  private static final class Loop extends Layout {
    final long count;
    final long stride;
    final Layout body;

    Loop(long count, long stride, Layout body) {
      super(
          count * body.size, count * body.elements, body.dense && stride == body.size, body.first);
      this.count = count;
      this.stride = stride;
      this.body = body;
    }

    @Override
    void movePart(Mover mover, long origin, long skip, int length, int packedAt) {
      long at = origin + skip / body.size * stride;
      long into = skip % body.size;
      int done = 0;
      if (into > 0) {
        done = (int) Math.min(length, body.size - into);
        body.move(mover, at, into, done, packedAt);
        at += stride;
      }
      int whole = (int) ((length - done) / body.size);
      if (whole > 0) {
        body.repeat(mover, at, stride, whole, packedAt + done, (int) body.size);
        done += whole * (int) body.size;
      }
      if (done < length) {
        body.move(mover, at + whole * stride, 0, length - done, packedAt + done);
      }
    }

    /** The longer of the two loops goes inside, where the mover runs it. */
    @Override
    void moveCopies(Mover mover, long origin, long step, int n, int packedAt, int packedStep) {
      int bodySize = (int) body.size;
      if (n > count) {
        for (int i = 0; i < (int) count; i++) {
          body.repeat(mover, origin + i * stride, step, n, packedAt + i * bodySize, packedStep);
        }
      } else {
        for (int i = 0; i < n; i++) {
          long at = origin + i * step;
          body.repeat(mover, at, stride, (int) count, packedAt + i * packedStep, bodySize);
        }
      }
    }

    @Override
    long elementsInPart(long bytes) {
      return body.elementsIn(bytes);
    }
  }

  private static final class Sequence extends Layout {
    final int count;
    final Layout[] parts;
    final long[] places;

    /** Where each part begins in the packed form, and where the last one ends. */
    final long[] starts;

    /** Whether each part is one run, as in an indexed type of a basic one. */
    final boolean runs;

    final @Nullable WordList words;

    Sequence(
        int count, Layout[] parts, long[] places, long[] starts, long elements, boolean dense) {
      super(starts[count], elements, dense, places[0] + parts[0].first);
      this.count = count;
      this.parts = parts;
      this.places = places;
      this.starts = starts;
      runs = Arrays.stream(parts, 0, count).allMatch(Run.class::isInstance);
      words = runs && !dense ? WordList.of(narrowest(), count, places, starts) : null;
    }

    private int narrowest() {
      return Arrays.stream(parts, 0, count).mapToInt(part -> ((Run) part).width).min().orElse(1);
    }

    private int partAt(long position) {
      int found = Arrays.binarySearch(starts, 0, count, position);
      return found >= 0 ? found : -found - 2;
    }

    @Override
    void movePart(Mover mover, long origin, long skip, int length, int packedAt) {
      int opening = partAt(skip);
      int last = partAt(skip + length - 1);
      long base = packedAt - skip;
      int head = (int) Math.min(length, starts[opening + 1] - skip);
      parts[opening].move(mover, origin + places[opening], skip - starts[opening], head, packedAt);
      if (last > opening) {
        moveParts(mover, origin, opening + 1, last, base);
        int tail = (int) (skip + length - starts[last]);
        parts[last].move(mover, origin + places[last], 0, tail, (int) (base + starts[last]));
      }
    }

    private void moveParts(Mover mover, long origin, int from, int to, long base) {
      if (words != null && !mover.swaps) {
        mover.words(words, origin, starts[from], starts[to], base);
        return;
      }
      if (runs && !mover.swaps) {
        mover.listed(origin, places, starts, from, to, base);
        return;
      }
      for (int i = from; i < to; i++) {
        parts[i].move(mover, origin + places[i], 0, (int) parts[i].size, (int) (base + starts[i]));
      }
    }

    @Override
    void moveCopies(Mover mover, long origin, long step, int n, int packedAt, int packedStep) {
      if (n == 1) {
        moveParts(mover, origin, 0, count, packedAt);
        return;
      }
      for (int i = 0; i < count; i++) {
        parts[i].repeat(mover, origin + places[i], step, n, packedAt + (int) starts[i], packedStep);
      }
    }

    @Override
    long elementsInPart(long bytes) {
      int last = partAt(bytes);
      long found = parts[last].elementsInPart(bytes - starts[last]);
      for (int i = 0; i < last && found >= 0; i++) {
        found += parts[i].elements;
      }
      return found;
    }
  }
}
