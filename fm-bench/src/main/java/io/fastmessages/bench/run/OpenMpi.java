package io.fastmessages.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.bench.BenchmarkException;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Trial;
import io.fastmessages.bench.process.Scratch;
import io.fastmessages.bench.process.SocketBuffer;
import io.fastmessages.bench.result.Placement;
import io.fastmessages.bench.result.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs trials of Open MPI: compiles {@code mpi_bench.c} and starts its ranks. */
final class OpenMpi implements AutoCloseable {
  private static final String SOURCE = "mpi_bench.c";
  private static final String LOOPBACK = "127.0.0.0/8";
  private static final String SAMPLE = "sample ";

  /** Compiled code only has to touch its pages and set up its fast paths. */
  private static final int WARMUP_MS = 100;

  /** Keeps the launcher on this host, and leaves the ranks unbound, like the JVMs. */
  private static final Map<String, String> LAUNCH =
      Map.of(
          "oob_tcp_if_include", LOOPBACK,
          "pml", "ob1",
          "osc", "sm");

  private static final int SOCKET_BUFFER_BYTES = 4 << 20;

  /** Over TCP each message is a system call, so a whole batch would outlast a sample many times. */
  private static final int MOST_TCP_BATCH = 4096;

  private final Scratch build = Scratch.forPrograms();
  private final Path program = build.directory().resolve("mpi_bench");

  /**
   * Compiles the program and returns Open MPI's name and version.
   *
   * @throws IOException saying why Open MPI cannot be used here
   */
  String compile() throws IOException {
    String version = output(build, List.of("mpirun", "--version")).lines().findFirst().orElse("");
    if (!version.contains("Open MPI")) {
      throw new IOException("mpirun is another MPI's: " + version);
    }
    Path source = build.directory().resolve(SOURCE);
    try (InputStream text = Objects.requireNonNull(OpenMpi.class.getResourceAsStream(SOURCE))) {
      Files.copy(text, source);
    }
    output(build, List.of("mpicc", "-std=c11", "-O2", "-o", program.toString(), source.toString()));
    return "Open MPI" + version.substring(version.lastIndexOf(' '));
  }

  /** Runs one trial to its end. */
  List<Sample> run(Trial trial, Placement sought) {
    try (var files = Scratch.inMemory()) {
      int ranks = trial.kind().ranks();
      List<String> command = new ArrayList<>(List.of("mpirun", "-n", "" + ranks));
      command.addAll(List.of("--bind-to", "none", "--host", "localhost:" + ranks));
      // A rank that spins on a core which it shares holds up the one that it waits for.
      boolean crowded = ranks > Runtime.getRuntime().availableProcessors();
      command.addAll(List.of("--mca", "mpi_yield_when_idle", crowded ? "1" : "0"));
      command.add("--allow-run-as-root");
      command.addAll(List.of("--mca", "osc_sm_backing_directory", files.directory().toString()));
      Map<String, String> transport = trial.platform().networked() ? tcp() : sharedMemory(files);
      for (Map<String, String> parameters : List.of(LAUNCH, transport)) {
        parameters.forEach((name, value) -> command.addAll(List.of("--mca", name, value)));
      }
      command.addAll(arguments(trial, sought));
      List<Sample> samples =
          output(files, command)
              .lines()
              .filter(line -> line.startsWith(SAMPLE))
              .map(line -> sample(trial.kind(), line))
              .toList();
      if (samples.isEmpty()) {
        throw new IOException("it printed no sample");
      }
      return samples;
    } catch (IOException e) {
      throw new BenchmarkException(trial.label() + " failed: " + e.getMessage(), e);
    }
  }

  /** Large buffers beat the kernel's own sizing, which 0 leaves on where they are not granted. */
  private static Map<String, String> tcp() {
    boolean granted = SocketBuffer.granted(SOCKET_BUFFER_BYTES) >= SOCKET_BUFFER_BYTES;
    String bytes = String.valueOf(granted ? SOCKET_BUFFER_BYTES : 0);
    return Map.of(
        "btl",
        "self,tcp",
        "btl_tcp_if_include",
        LOOPBACK,
        "btl_tcp_sndbuf",
        bytes,
        "btl_tcp_rcvbuf",
        bytes);
  }

  /** Two copies through large fragments beat the kernel's single copy, which is the default. */
  private static Map<String, String> sharedMemory(Scratch files) {
    return Map.of(
        "btl", "self,vader",
        "btl_vader_single_copy_mechanism", "none",
        "btl_vader_eager_limit", "65536",
        "btl_vader_rndv_eager_limit", "65536",
        "btl_vader_max_send_size", "65536",
        "btl_vader_fbox_size", "65536",
        "btl_vader_segment_size", "16777216",
        "btl_vader_backing_directory", files.directory().toString());
  }

  private List<String> arguments(Trial trial, Placement sought) {
    Effort effort = trial.effort();
    int batch = trial.kind().batch(trial.bytes());
    return Stream.<Object>of(
            program,
            trial.kind(),
            trial.bytes(),
            trial.platform().networked() ? Math.min(batch, MOST_TCP_BATCH) : batch,
            effort.warmups() == 0 ? 0 : WARMUP_MS,
            effort.iterations(),
            effort.iterationMs(),
            sought.leastNs(),
            sought.mostNs(),
            sought.patience().toMillis())
        .map(String::valueOf)
        .toList();
  }

  private static Sample sample(Case kind, String line) {
    double[] ns =
        Arrays.stream(line.substring(SAMPLE.length()).split(" "))
            .mapToDouble(Double::parseDouble)
            .toArray();
    if (kind.ranks() > 2) {
      return new Sample(ns[0], null, null, null, null, null, null, null);
    }
    return kind.streams() || kind.collective()
        ? new Sample(ns[0], null, null, null, null, ns[4], ns[5], null)
        : new Sample(ns[0], ns[1], ns[2], ns[3], null, ns[4], ns[5], null);
  }

  private static String output(Scratch scratch, List<String> command) throws IOException {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("TMPDIR", scratch.directory().toString());
    // Looking for graphics cards would connect to displays.
    builder.environment().put("HWLOC_COMPONENTS", "-gl,-opencl");
    Process process = scratch.start(builder);
    process.getOutputStream().close();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw new IOException(command.getFirst() + " exited with " + status + ": " + printed.strip());
    }
    return printed;
  }

  @Override
  public void close() {
    build.close();
  }
}
