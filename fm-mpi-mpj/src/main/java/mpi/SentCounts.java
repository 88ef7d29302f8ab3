package mpi;

import static mpi.Datatype.unwrap;

import io.fastmessages.mpi.comm.Communicator;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Packing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a collective's receive counts to what is sent. MPJ Express takes them as upper bounds, but
 * the engine plans with exact lengths, so those travel first. The engine does that itself for
 * objects. Counts that are too small or malformed are left for it to refuse.
 */
final class SentCounts {
  private static final io.fastmessages.mpi.type.Datatype LENGTH = unwrap(MPI.LONG);

  /** With the length and the headers, this much fills one cache line. */
  private static final int MOST_BYTES_WITH_LENGTH = 40;

  private SentCounts() {}

  /** Broadcasts the length, and with it the data if that is short, or else after it. */
  static void broadcast(
      Communicator comm, @Nullable Object buffer, int offset, int count, Datatype type, int root) {
    var items = unwrap(type);
    int exact = count;
    if (!items.isObject()) {
      boolean isRoot = comm.rank() == root;
      byte[] head = new byte[Long.BYTES + MOST_BYTES_WITH_LENGTH];
      if (isRoot) {
        long length = items.length(count);
        ByteBuffer.wrap(head).putLong(length);
        if (length <= MOST_BYTES_WITH_LENGTH) {
          Packing.pack(buffer, offset, count, items, head, Long.BYTES);
        }
      }
      comm.collectives().broadcast(head, 0, head.length, unwrap(MPI.BYTE), root).run();
      long sentBytes = ByteBuffer.wrap(head).getLong();
      exact = lowered(count, type, sentBytes);
      if (sentBytes <= MOST_BYTES_WITH_LENGTH) {
        if (!isRoot) {
          checkLength(items.length(exact), sentBytes, root);
          Packing.unpack(head, Long.BYTES, buffer, offset, exact, items);
        }
        return;
      }
    }
    comm.collectives().broadcast(buffer, offset, exact, items, root).run();
  }

  private static void checkLength(long room, long sentBytes, int root) {
    if (room != sentBytes) {
      throw new MpiError(
          room < sentBytes ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
          "rank %d broadcast %d bytes, but this rank's count and datatype give %d"
              .formatted(root, sentBytes, room));
    }
  }

  static int ofScatter(
      Communicator comm, int[] sendCounts, Datatype sendType, int count, Datatype type, int root) {
    boolean isRoot = comm.rank() == root;
    if (unwrap(type).isObject() || (isRoot && tooFew(sendCounts, comm))) {
      return count;
    }
    long[] all =
        isRoot
            ? Arrays.stream(sendCounts).mapToLong(each -> bytes(each, sendType)).toArray()
            : null;
    long[] sent = new long[1];
    comm.collectives().scatter(all, 0, 1, LENGTH, sent, 0, 1, LENGTH, root).run();
    return lowered(count, type, sent[0]);
  }

  static int[] ofGather(
      Communicator comm, int sendCount, Datatype sendType, int[] counts, Datatype type, int root) {
    boolean isRoot = comm.rank() == root;
    if (unwrap(sendType).isObject() || (isRoot && tooFew(counts, comm))) {
      return counts;
    }
    long[] own = {bytes(sendCount, sendType)};
    long[] sent = new long[isRoot ? comm.size() : 0];
    comm.collectives().gather(own, 0, 1, LENGTH, sent, 0, 1, LENGTH, root).run();
    int[] exact = new int[sent.length];
    Arrays.setAll(exact, rank -> lowered(counts[rank], type, sent[rank]));
    return exact;
  }

  private static boolean tooFew(int @Nullable [] counts, Communicator comm) {
    return counts == null || counts.length < comm.size();
  }

  private static long bytes(int count, Datatype type) {
    return (long) count * unwrap(type).size();
  }

  private static int lowered(int count, Datatype type, long sentBytes) {
    long each = unwrap(type).size();
    boolean fewer = sentBytes >= 0 && sentBytes < count * each && sentBytes % each == 0;
    return fewer ? (int) (sentBytes / each) : count;
  }
}
