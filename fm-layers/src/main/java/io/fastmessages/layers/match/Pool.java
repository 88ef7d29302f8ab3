package io.fastmessages.layers.match;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Recycled transfers and staging buffers, so that steady traffic allocates few. */
final class Pool {
  private static final int MOST = 1024;
  private static final int LEAST_STAGING_BYTES = 2048;
  private static final int MOST_STAGING_BYTES = 256 << 10;
  private static final int MOST_STAGING_BUFFERS = 16;

  private final Matcher matcher;
  private @Nullable Transfer[] spare = {};
  private int spares;
  private final ArrayDeque<byte[]> staging = new ArrayDeque<>(0);

  Pool(Matcher matcher) {
    this.matcher = matcher;
  }

  Transfer take() {
    Transfer transfer = spares == 0 ? null : spare[--spares];
    if (transfer == null) {
      transfer = new Transfer(matcher);
    } else {
      spare[spares] = null;
    }
    transfer.recyclable = true;
    return transfer;
  }

  /** Returns a buffer of exactly that length. The one used last is the likeliest in cache. */
  byte[] takeStaging(int bytes) {
    if (bytes >= LEAST_STAGING_BYTES) {
      for (byte[] buffer : staging) {
        if (buffer.length == bytes) {
          staging.remove(buffer);
          return buffer;
        }
      }
    }
    return new byte[bytes];
  }

  void giveStaging(byte[] buffer) {
    if (buffer.length >= LEAST_STAGING_BYTES && buffer.length <= MOST_STAGING_BYTES) {
      staging.addFirst(buffer);
      if (staging.size() > MOST_STAGING_BUFFERS) {
        staging.removeLast();
      }
    }
  }

  void give(Transfer transfer) {
    if (spares == spare.length) {
      if (spares == MOST) {
        return;
      }
      spare = Arrays.copyOf(spare, Math.max(4, 2 * spares));
    }
    spare[spares++] = transfer;
  }
}
