package io.fastmessages.layers.match;

import static io.fastmessages.layers.match.Matcher.ANY_SOURCE;
import static io.fastmessages.layers.match.Matcher.ANY_TAG;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Posted receives, or unexpected messages, oldest first. Most searches end among the first few
 * entries. One that does not turns to a hash index, which then takes in the entries added since it
 * was last used, so every operation costs constant time on average.
 */
final class MatchQueue {
  private static final int SCANNED_ENTRIES = 16;
  private static final int FEW_BYTES = 2 * (Wire.HEADER_BYTES + Wire.SHORT_BYTES);

  // A pattern says which fields of an envelope are wildcards.
  private static final int WILD_SOURCE = 1;
  private static final int WILD_TAG = 2;
  private static final int PATTERNS = 4;

  private record Key(int context, int source, int tag) {
    static Key of(int pattern, int context, int source, int tag) {
      return new Key(
          context,
          (pattern & WILD_SOURCE) == 0 ? source : ANY_SOURCE,
          (pattern & WILD_TAG) == 0 ? tag : ANY_TAG);
    }

    /** The usual multiplier of 31 would make neighbouring ranks' tags collide. */
    @Override
    public int hashCode() {
      return context * 0x61C88647 + source * 0x2545F491 + tag;
    }
  }

  /** The entries up to a sequence number, by their envelopes as one pattern sees them. */
  private final class Index {
    private final int pattern;
    private final Map<Key, LinkedHashSet<Transfer>> entries = new HashMap<>();
    private long upTo;

    Index(int pattern) {
      this.pattern = pattern;
    }

    private Key key(Transfer entry) {
      return Key.of(pattern, entry.context, entry.peer, entry.tag);
    }

    @Nullable Transfer oldest(Key key) {
      Transfer from = null;
      for (Transfer at = tail; at != null && at.sequence > upTo; at = at.previous) {
        from = at;
      }
      for (Transfer at = from; at != null; at = at.next) {
        entries.computeIfAbsent(key(at), _ -> new LinkedHashSet<>(2)).add(at);
      }
      upTo = added;
      LinkedHashSet<Transfer> same = entries.get(key);
      return same == null ? null : same.getFirst();
    }

    void remove(Transfer entry) {
      if (entry.sequence <= upTo) {
        entries.computeIfPresent(
            key(entry), (_, same) -> same.remove(entry) && same.isEmpty() ? null : same);
      }
    }
  }

  private final boolean holdsReceives;
  private final @Nullable Index[] indexes = new Index[PATTERNS];
  private @Nullable Transfer head;
  private @Nullable Transfer tail;
  private long added;
  private long leastBytes;
  private long indexedUpTo;

  MatchQueue(boolean holdsReceives) {
    this.holdsReceives = holdsReceives;
  }

  boolean isEmpty() {
    return head == null;
  }

  void add(Transfer entry) {
    entry.sequence = ++added;
    leastBytes += shortBytes(entry);
    if (tail == null) {
      head = entry;
    } else {
      tail.next = entry;
      entry.previous = tail;
    }
    tail = entry;
  }

  void remove(Transfer entry) {
    if (entry.sequence <= indexedUpTo) {
      removeFromIndexes(entry);
    }
    leastBytes -= shortBytes(entry);
    Transfer before = entry.previous;
    Transfer after = entry.next;
    if (before == null) {
      head = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      tail = before;
    } else {
      after.previous = before;
    }
    entry.previous = null;
    entry.next = null;
  }

  private static long shortBytes(Transfer entry) {
    return Wire.HEADER_BYTES + Math.min(entry.length, Wire.SHORT_BYTES);
  }

  /** Returns the bytes of a short message for each entry, or 0 if the entries are few. */
  long batchBytes() {
    return leastBytes > FEW_BYTES ? leastBytes : 0;
  }

  private void removeFromIndexes(Transfer entry) {
    for (Index index : indexes) {
      if (index != null) {
        index.remove(entry);
      }
    }
  }

  /** Removes and returns what {@link #find} finds. */
  @Nullable Transfer take(int context, int source, int tag) {
    Transfer entry = find(context, source, tag);
    if (entry != null) {
      remove(entry);
    }
    return entry;
  }

  /** Returns the oldest entry that matches. Only one side of a match has wildcards. */
  @Nullable Transfer find(int context, int source, int tag) {
    Transfer first = head;
    return first == null || matches(first, context, source, tag)
        ? first
        : search(first.next, context, source, tag);
  }

  private @Nullable Transfer search(@Nullable Transfer from, int context, int source, int tag) {
    int scanned = 0;
    for (Transfer entry = from; entry != null; entry = entry.next) {
      if (matches(entry, context, source, tag)) {
        return entry;
      }
      if (++scanned > SCANNED_ENTRIES) {
        return lookUp(context, source, tag);
      }
    }
    return null;
  }

  private static boolean matches(Transfer entry, int context, int source, int tag) {
    return entry.context == context && agree(entry.peer, source) && agree(entry.tag, tag);
  }

  private static boolean agree(int one, int other) {
    return one == other || (one | other) < 0;
  }

  private @Nullable Transfer lookUp(int context, int source, int tag) {
    indexedUpTo = added;
    if (!holdsReceives) {
      int pattern = (source == ANY_SOURCE ? WILD_SOURCE : 0) | (tag == ANY_TAG ? WILD_TAG : 0);
      return index(pattern).oldest(new Key(context, source, tag));
    }
    Transfer oldest = null;
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
      Transfer found = index(0).oldest(Key.of(pattern, context, source, tag));
      if (found != null && (oldest == null || found.sequence < oldest.sequence)) {
        oldest = found;
      }
    }
    return oldest;
  }

  private Index index(int pattern) {
    Index index = indexes[pattern];
    if (index == null) {
      index = new Index(pattern);
      indexes[pattern] = index;
    }
    return index;
  }

  boolean hasContext(int context) {
    Transfer entry = head;
    while (entry != null && entry.context != context) {
      entry = entry.next;
    }
    return entry != null;
  }

  List<Transfer> removeAll(Predicate<Transfer> unwanted) {
    List<Transfer> removed = new ArrayList<>();
    for (Transfer entry = head; entry != null; entry = entry.next) {
      if (unwanted.test(entry)) {
        removed.add(entry);
      }
    }
    removed.forEach(this::remove);
    return removed;
  }
}
