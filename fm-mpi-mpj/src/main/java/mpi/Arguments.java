package mpi;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import org.jspecify.annotations.Nullable;

/** Translates between this dialect's special values and the engine's, which overlap. */
final class Arguments {
  private Arguments() {}

  /** Returns the memory behind a message buffer. */
  static @Nullable Object data(@Nullable Object buffer) {
    return buffer instanceof mpjbuf.Buffer packed ? packed.array() : buffer;
  }

  static int to(int dest) {
    if (dest >= 0) {
      return dest;
    }
    if (dest == MPI.PROC_NULL) {
      return Channel.PROC_NULL;
    }
    throw new MpiError(ErrorClass.RANK, "rank " + dest + " is negative and not PROC_NULL");
  }

  static int sender(int source) {
    return source == MPI.ANY_SOURCE ? Channel.ANY_SOURCE : to(source);
  }

  /** Returns the tag of a receive or a probe. */
  static int wanted(int tag) {
    if (tag >= 0) {
      return tag;
    }
    if (tag == MPI.ANY_TAG) {
      return Channel.ANY_TAG;
    }
    throw new MpiError(ErrorClass.TAG, "tag " + tag + " is negative and not ANY_TAG");
  }

  /** Returns a peer that the engine reported, as programs know it. */
  static int peer(int rank) {
    if (rank >= 0) {
      return rank;
    }
    return rank == Channel.PROC_NULL ? MPI.PROC_NULL : MPI.ANY_SOURCE;
  }

  /** Returns a rank, index or count that the engine may have reported as undefined. */
  static int defined(int value) {
    return Math.max(value, MPI.UNDEFINED);
  }

  static <T> T given(@Nullable T value, String name) {
    if (value == null) {
      throw new MpiError(ErrorClass.ARG, name + " is null");
    }
    return value;
  }
}
