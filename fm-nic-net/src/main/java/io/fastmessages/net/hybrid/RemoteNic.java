package io.fastmessages.net.hybrid;

import io.fastmessages.nic.Nic;

/**
 * A NIC for the ranks of other hosts, which can look out for news while its rank attends to
 * something else. Its {@link #deserted} speaks only of the ranks that it serves.
 */
public interface RemoteNic extends Nic {
  /**
   * Sends what is batched, and runs {@code onNews} as soon as {@link #await} would return, on any
   * thread. That holds until the next {@link #peek}. Further runs do no harm.
   */
  void watch(Runnable onNews);

  /** Lowers {@link #maxPacketBytes} to at most this, before the first packet is sent. */
  void limitPackets(int payloadBytes);
}
