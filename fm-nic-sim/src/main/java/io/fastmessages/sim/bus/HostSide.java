package io.fastmessages.sim.bus;

/**
 * What a LANai reaches across the I/O bus. A control program that addresses host memory itself
 * needs only {@link #peerLost}.
 */
@FunctionalInterface
public interface HostSide {
  /** Appends a filled buffer to the host receive queue. */
  default void deliver(Buffer buffer) {
    throw new IllegalStateException("this host has no receive queue");
  }

  /** Returns the oldest payload that the host has left for the LANai to fetch. */
  default Buffer fetch() {
    throw new IllegalStateException("this host has no queue of payloads");
  }

  /** Tells the host that the LANai send queue has room again. */
  default void sendSlotFreed() {}

  /** Tells the host that the control program has given another node up. */
  void peerLost(int node, String cause);
}
