package io.fastmessages.layers.stream;

/**
 * The handler ids, and what their messages hold. All but data and {@link #NUDGE} are two longs: the
 * receiver's name for the connection, and a value.
 */
final class Wire {
  static final int FIRST_ID = 1408;
  static final int IDS = 32;

  /** Bytes, with no header, for the connection that the sender last selected. */
  static final int DATA = FIRST_ID;

  static final int SELECT = FIRST_ID + 1;

  /** Holds the port in place of a name. The value is the sender's name for the connection. */
  static final int CONNECT = FIRST_ID + 2;

  /** The value is the sender's name for the connection. */
  static final int ACCEPT = FIRST_ID + 3;

  /** The value is the number of connections in a full queue, or 0 if nobody listens. */
  static final int REFUSE = FIRST_ID + 4;

  /** The value is the bytes read since the last credit. */
  static final int CREDIT = FIRST_ID + 5;

  /** The sender writes no more. */
  static final int END = FIRST_ID + 6;

  /** The sender writes and reads no more. */
  static final int CLOSE = FIRST_ID + 7;

  /** The sender's program never got the connection. */
  static final int RESET = FIRST_ID + 8;

  /** From a rank to itself: see {@link Notices}. */
  static final int NUDGE = FIRST_ID + 9;

  /** As {@link #DATA}, in a message short enough for a plain handler, which costs less. */
  static final int SHORT_DATA = FIRST_ID + 10;

  private Wire() {}
}
