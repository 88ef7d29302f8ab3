package io.fastmessages;

import io.fastmessages.job.Rank;
import io.fastmessages.launcher.ThisProcess;

/** Where a program that runs unchanged on every NIC gets its endpoint. */
public final class FastMessages {
  private FastMessages() {}

  /**
   * Returns this rank's endpoint in the job that {@code fm run}, {@link Network#run}, Slurm's
   * {@code srun}, Open MPI's {@code mpirun} or MPICH's {@code mpiexec} started, or in a job of one
   * rank when the program was started by plain {@code java}. Every call returns the same endpoint.
   *
   * @throws JoinException if a cluster's launcher started the program, and {@code FM_JOB_DIR}, the
   *     module fm-nic-net or another rank is missing
   */
  public static Endpoint join() {
    return Rank.current().orElseGet(ThisProcess::endpoint);
  }
}
