package io.fastmessages.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.JoinException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a cluster's launcher tells a process that it started.
 *
 * @param launcher the command's name
 * @param id the same for all ranks of this launch and for no other, and fit for a file's name
 */
record Launch(String launcher, int rank, int size, String id) {
  /** Slurm numbers batch scripts, salloc's shell and the like from here up. */
  private static final long FIRST_SPECIAL_STEP = 0xfffffff0L;

  /**
   * Returns the launch that an environment speaks of. The MPI launchers come first: inside an
   * allocation they start their daemons with srun, whose variables the ranks then inherit.
   */
  static Optional<Launch> of(Map<String, String> environment) {
    Variables variables = new Variables(environment);
    if (variables.has("OMPI_COMM_WORLD_RANK") || variables.has("OMPI_COMM_WORLD_SIZE")) {
      String id = variables.values("PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports");
      return variables.launch("mpirun", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", id);
    }
    if (variables.has("PMI_RANK") || variables.has("PMI_SIZE")) {
      String id = variables.values("SLURM_JOB_ID", "PMI_JOBID") + hydraControlPort();
      // srun --mpi=pmi2 sets these too.
      String launcher = variables.has("PMI_JOBID") && variables.inStep() ? "srun" : "mpiexec";
      return variables.launch(launcher, "PMI_RANK", "PMI_SIZE", id);
    }
    if (variables.has("PMI_ID") && variables.has("PMI_PORT")) {
      throw new JoinException(
          "mpiexec started this process but set no PMI_RANK and PMI_SIZE: leave out -pmi-port");
    }
    if (variables.inStep()) {
      String id = variables.values("SLURM_CLUSTER_NAME", "SLURM_JOB_ID", "SLURM_STEP_ID");
      return variables.launch("srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", id);
    }
    return Optional.empty();
  }

  /** No variable names a launch of MPICH's, but each host's proxy is told where mpiexec listens. */
  private static String hydraControlPort() {
    return Stream.iterate(
            ProcessHandle.current().parent(),
            Optional::isPresent,
            process -> process.flatMap(ProcessHandle::parent))
        .flatMap(process -> process.flatMap(found -> found.info().arguments()).stream())
        .flatMap(words -> Stream.of(words).dropWhile(w -> !w.equals("--control-port")).skip(1))
        .findFirst()
        .orElse("");
  }

  private record Variables(Map<String, String> environment) {
    String value(String name) {
      return environment.getOrDefault(name, "").strip();
    }

    boolean has(String name) {
      return !value(name).isEmpty();
    }

    String values(String... names) {
      return Stream.of(names).map(this::value).toList().toString();
    }

    /** A batch script has SLURM_PROCID and SLURM_NTASKS too, but is no step of srun's. */
    boolean inStep() {
      String step = value("SLURM_STEP_ID");
      return step.matches("\\d{1,10}") && Long.parseLong(step) < FIRST_SPECIAL_STEP;
    }

    Optional<Launch> launch(String launcher, String rankName, String sizeName, String id) {
      for (String name : List.of(rankName, sizeName)) {
        if (!value(name).matches("\\d{1,9}")) {
          throw new JoinException(
              "%s started this process, but %s is %s"
                  .formatted(
                      launcher,
                      name,
                      has(name) ? "'" + value(name) + "', not a whole number" : "not set"));
        }
      }
      int rank = Integer.parseInt(value(rankName));
      int size = Integer.parseInt(value(sizeName));
      if (rank >= size) {
        throw new JoinException(
            "%s is %d, which is not below %s, %d".formatted(rankName, rank, sizeName, size));
      }
      String name = UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
      return Optional.of(new Launch(launcher, rank, size, name));
    }
  }
}
