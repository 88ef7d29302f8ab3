package io.fastmessages.mpi.p2p;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Region;
import org.jspecify.annotations.Nullable;

/** The checks that end every receive. */
final class Receipts {
  private Receipts() {}

  /** Refuses a message of another type or too long a one, and finishes unpacking any other. */
  static void check(Status got, boolean cut, int count, Datatype type, @Nullable Region region) {
    int wanted = type.kind();
    if (got.kind != wanted
        && got.kind != Status.ANY_KIND
        && wanted != Status.ANY_KIND
        && got.bytes > 0) {
      throw error(ErrorClass.TYPE, got, count, type);
    }
    if (cut) {
      throw error(ErrorClass.TRUNCATE, got, count, type);
    }
    if (region != null) {
      region.finish(got.bytes);
    }
  }

  private static MpiError error(ErrorClass errorClass, Status got, int count, Datatype type) {
    return new MpiError(
        errorClass,
        "%s: rank %d sent %d %s values with tag %d, but the receive is for %d of %s"
            .formatted(
                errorClass == ErrorClass.TYPE ? "the types differ" : "the message is truncated",
                got.source,
                got.sentElements(),
                Datatype.kindName(got.kind),
                got.tag,
                count,
                type.name().isEmpty() ? "a derived type" : type.name()));
  }
}
