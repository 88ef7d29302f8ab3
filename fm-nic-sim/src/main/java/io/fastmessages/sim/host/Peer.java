package io.fastmessages.sim.host;

import io.fastmessages.nic.Departure;
import io.fastmessages.sim.bus.BufferQueue;
import org.jspecify.annotations.Nullable;

/**
 * What one rank keeps about another, made when they first have to do with each other. It is itself
 * the queue of that rank's sorted and unreleased packets, so that a pair costs one object.
 */
final class Peer extends BufferQueue {
  final int rank;

  /** Packets that may still be sent to it. */
  int credit;

  /** Its packets that were released, and for which no credit has gone back yet. */
  int owed;

  /** Whether a send to it was refused, so that its credit or departure ends a wait. */
  boolean refused;

  /** Whether its departure is to be reported here. */
  boolean watched;

  /** Packets to it that have not reached its host. */
  int inFlight;

  /** Its packets that are in host memory, sorted or not. */
  int stored;

  boolean claimed;
  boolean held;
  boolean inRotation;

  /** Why it is lost, if it is. */
  @Nullable Departure loss;

  /** Whether the notice of its loss follows its packets. */
  boolean noticeDue;

  /** Whether a fault has ended the connection, so that what still lands is dropped. */
  boolean broken;

  /** Null unless packets return to their sender. */
  @Nullable Returns returns;

  /** Null unless the wire has faults. */
  Guard.@Nullable Stream stream;

  Peer(int rank, int credit) {
    this.rank = rank;
    this.credit = credit;
  }
}
