package io.fastmessages.net.tcp;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sockets' input. A link that brings all of it for a while becomes the favourite, which
 * is read without asking and is taken off the selector. That saves the reader a system call for
 * each message, and the kernel the work of telling the selector. The caller holds the loop's lock.
 */
final class Poller {
  private static final int READS_TO_BE_FAVOURITE = 16;

  /** How often in a row the favourite's input may keep the other sockets waiting. */
  private static final int MOST_SHORT_POLLS = 7;

  private final SharedLoop loop;
  private @Nullable Link favourite;
  private @Nullable Link latest;
  private int readsInARow;
  private boolean hasRead;
  private int shortPolls;

  Poller(SharedLoop loop) {
    this.loop = loop;
  }

  /** Serves the sockets, for a thread that will soon do so again. */
  void poll() {
    if (favourite != null) {
      hasRead = false;
      favourite.readNow();
      if (hasRead && !favourite.isBackedUp() && ++shortPolls <= MOST_SHORT_POLLS) {
        return;
      }
    }
    shortPolls = 0;
    loop.runNow();
    if (readsInARow == READS_TO_BE_FAVOURITE) {
      favour(latest);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void noteRead(Link link) {
    hasRead = true;
    if (link != latest) {
      latest = link;
      readsInARow = 0;
    } else if (readsInARow < READS_TO_BE_FAVOURITE) {
      readsInARow++;
    }
  }

  /** As {@link SharedLoop#unlockAndSleep}, with every socket back on the selector. */
  void unlockAndSleep(long timeoutNs, BooleanSupplier needless) {
    readsInARow = 0;
    favour(null);
    loop.unlockAndSleep(timeoutNs, needless);
  }

  @SuppressWarnings("ReferenceEquality")
  private void favour(@Nullable Link link) {
    if (link != favourite) {
      if (favourite != null) {
        favourite.setSelected(true);
      }
      if (link != null) {
        link.setSelected(false);
      }
      favourite = link;
    }
  }
}
