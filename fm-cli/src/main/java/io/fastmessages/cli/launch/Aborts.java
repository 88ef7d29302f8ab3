package io.fastmessages.cli.launch;

import io.fastmessages.mpi.error.JobAbort;
import java.util.function.ObjIntConsumer;

/** Kept apart because the MPI engine is on a rank's class path only if needed. */
public final class Aborts {
  private Aborts() {}

  /** Sets what is done with the reason and the status of an abort, on the thread that raises it. */
  public static void handleWith(ObjIntConsumer<String> handler) {
    JobAbort.handleWith(
        abort -> handler.accept(String.valueOf(abort.getMessage()), abort.status()));
  }
}
