package io.fastmessages.bench;

import com.google.gson.annotations.SerializedName;
import java.util.Locale;

/** The patterns of traffic. Each prints as it is written on the command line. */
public enum Case {
  /** Ping-pong, which gives the one-way latency. */
  @SerializedName("latency")
  LATENCY,
  /** A stream in one direction, which gives bandwidth and message rate. */
  @SerializedName("one-way")
  ONE_WAY,
  /** A stream in each direction at once. */
  @SerializedName("two-way")
  TWO_WAY,
  /** One message that goes round {@link #RING_RANKS} ranks, which gives the time of a hop. */
  @SerializedName("token-ring")
  TOKEN_RING,
  /** MPI's all-reduce, a sum of doubles, called back to back. */
  @SerializedName("all-reduce")
  ALL_REDUCE,
  /** MPI's broadcast. The root moves on each time, so that no rank runs ahead. */
  @SerializedName("broadcast")
  BROADCAST,
  /** As {@link #ALL_REDUCE}, on {@link #RING_RANKS} ranks. */
  @SerializedName("all-reduce-8")
  ALL_REDUCE_8,
  /** As {@link #BROADCAST}, on {@link #RING_RANKS} ranks. */
  @SerializedName("broadcast-8")
  BROADCAST_8,
  /** MPI's ping-pong of every other double, as a vector type. */
  @SerializedName("strided")
  STRIDED,
  /** MPI's ping-pong with any source and any tag. */
  @SerializedName("wildcards")
  WILDCARDS,
  /** MPI's ping-pong behind a deep queue of messages that nobody has asked for. */
  @SerializedName("unexpected")
  UNEXPECTED,
  /** MPI's ping-pong of serialised objects, one for every 16 bytes. */
  @SerializedName("objects")
  OBJECTS,
  /** MPI's ping-pong at the thread level {@code THREAD_MULTIPLE}. */
  @SerializedName("thread-multiple")
  THREAD_MULTIPLE;

  /** The ranks of a token ring, and of the larger collectives. */
  public static final int RING_RANKS = 8;

  /** The messages that wait, never received, in the case {@link #UNEXPECTED}. */
  public static final int UNEXPECTED_MESSAGES = 1_000;

  /** Returns the number of ranks. In a ring each sends to the next, and the last to rank 0. */
  public int ranks() {
    return this == TOKEN_RING || this == ALL_REDUCE_8 || this == BROADCAST_8 ? RING_RANKS : 2;
  }

  /** Returns the rank that sends to this one. */
  public int before(int rank) {
    return Math.floorMod(rank - 1, ranks());
  }

  /** Returns whether many messages are under way at once, so that the result is a rate. */
  public boolean streams() {
    return this == ONE_WAY || this == TWO_WAY;
  }

  /** Returns whether this is an all-reduce. */
  public boolean reduces() {
    return this == ALL_REDUCE || this == ALL_REDUCE_8;
  }

  /** Returns whether all ranks make one call together, so that the result is that call's time. */
  public boolean collective() {
    return reduces() || this == BROADCAST || this == BROADCAST_8;
  }

  /** Returns whether this is a ping-pong off MPI's beaten track. */
  public boolean corner() {
    return compareTo(STRIDED) >= 0;
  }

  /** Returns the bytes that a size must be a multiple of. */
  public int unit() {
    return this == OBJECTS ? 16 : reduces() || this == STRIDED ? Double.BYTES : 1;
  }

  /** Refuses a size that is no whole number of this case's elements. */
  public void checkSize(int bytes) {
    if (bytes % unit() != 0) {
      throw new IllegalArgumentException(
          "the case " + this + " needs a multiple of " + unit() + " B, not " + bytes + " B");
    }
  }

  /** Returns the messages of all ranks for each that rank 0 sends. A collective counts as one. */
  public int messagesPerStep() {
    return this == ONE_WAY || collective() ? 1 : ranks();
  }

  /** Returns the steps in a batch on real hardware: enough that its end counts for little. */
  public int batch(int bytes) {
    return switch (this) {
      case LATENCY, WILDCARDS, THREAD_MULTIPLE -> batchFor(bytes, 8 << 20, 8, 2_000);
      case STRIDED, UNEXPECTED, OBJECTS -> batchFor(bytes, 64 << 10, 4, 200);
      // In whole turns of the broadcast's root.
      case ALL_REDUCE, BROADCAST -> ranks() * batchFor(bytes, 4 << 20, 4, 1_000);
      case ALL_REDUCE_8, BROADCAST_8 -> ranks() * batchFor(bytes, 64 << 10, 1, 16);
      case ONE_WAY, TWO_WAY -> batchFor(bytes, 128 << 20, 32, 200_000);
      case TOKEN_RING -> 16;
    };
  }

  /** Returns the steps that carry about {@code volume} bytes, kept within the two bounds. */
  public static int batchFor(int bytes, int volume, int least, int most) {
    return Math.clamp(volume / Math.max(1, bytes), least, most);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
