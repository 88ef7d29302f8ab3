package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.type.Datatype;
import java.util.List;

/** What a receive, a probe or a wait found. */
public final class Status {
  /** A count that is not whole, or the index when no request was active. */
  public static final int UNDEFINED = -32766;

  /** The kind of bytes, packed data and mixed types, which match any other. */
  static final int ANY_KIND = 0;

  private static final List<Datatype> BASIC_TYPES =
      List.of(
          Datatype.CHAR,
          Datatype.SHORT,
          Datatype.BOOLEAN,
          Datatype.INT,
          Datatype.LONG,
          Datatype.FLOAT,
          Datatype.DOUBLE,
          Datatype.OBJECT);

  int source = Channel.ANY_SOURCE;
  int tag = Channel.ANY_TAG;
  int kind;
  int index = UNDEFINED;
  long bytes;
  boolean cancelled;

  /** Makes the empty status: any source, any tag and no data. */
  public Status() {}

  Status set(int source, int tag, int kind, long bytes) {
    this.source = source;
    this.tag = tag;
    this.kind = kind;
    this.bytes = bytes;
    cancelled = false;
    index = UNDEFINED;
    return this;
  }

  Status fromNobody() {
    return set(Channel.PROC_NULL, Channel.ANY_TAG, ANY_KIND, 0);
  }

  Status copy() {
    Status copy = new Status().set(source, tag, kind, bytes);
    copy.cancelled = cancelled;
    return copy;
  }

  /** Returns the sender's rank in the communicator. */
  public int source() {
    return source;
  }

  /** Returns the message's tag. */
  public int tag() {
    return tag;
  }

  /** Returns the message's length. */
  public long bytes() {
    return bytes;
  }

  /** Returns whether the operation was cancelled. */
  public boolean cancelled() {
    return cancelled;
  }

  /** Returns the request's index, after a wait or test on several. */
  public int index() {
    return index;
  }

  /** Returns success, as an operation that fails throws instead. */
  public ErrorClass error() {
    return ErrorClass.SUCCESS;
  }

  /** Returns how many items of that type the message holds. */
  public int count(Datatype type) {
    return defined(type.count(bytes));
  }

  /** Returns how many basic elements of that type the message holds. */
  public int elements(Datatype type) {
    return defined(type.elements(bytes));
  }

  /** Returns how many basic elements the message holds by the sender's type; bytes if mixed. */
  public int sentElements() {
    if (bytes == 0) {
      return 0;
    }
    for (int i = 0; i < BASIC_TYPES.size(); i++) {
      if (BASIC_TYPES.get(i).kind() == kind) {
        return elements(BASIC_TYPES.get(i));
      }
    }
    return elements(Datatype.BYTE);
  }

  private static int defined(int count) {
    return count < 0 ? UNDEFINED : count;
  }
}
