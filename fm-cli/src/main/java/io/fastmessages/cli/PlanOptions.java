package io.fastmessages.cli;

import static java.util.Objects.requireNonNullElse;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.run.UsualPlans;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The options that say what {@code fm bench} measures, as a picocli mixin. */
@SuppressWarnings("NullAway.Init") // picocli fills in the spec.
final class PlanOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Mixin private PlatformOptions platformOptions = new PlatformOptions();

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "SIZE",
      description = "Message sizes in bytes, K (KiB) or M (MiB), such as 16,1K,4M; at most 64M.")
  private @Nullable List<String> sizes;

  @Option(
      names = "--cases",
      split = ",",
      paramLabel = "CASE",
      description = "Any of ${COMPLETION-CANDIDATES}. The streams give bandwidth and message rate.")
  private @Nullable List<Case> cases;

  @Option(
      names = "--peers",
      description =
          "Adds the NIC's rivals and yardsticks, interleaved. Makes threads the default NIC.")
  private boolean peers;

  @Option(
      names = "--mpi",
      description =
          "Measures our MPI in both dialects, with collectives, beside raw FM, Open MPI and MPJ"
              + " Express. Makes threads the default NIC.")
  private boolean mpi;

  @Option(
      names = "--mpi-corners",
      description =
          "As --mpi, for strided types, wildcards, unexpected messages, objects and"
              + " THREAD_MULTIPLE.")
  private boolean corners;

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Measures only these of ${COMPLETION-CANDIDATES}.")
  private @Nullable List<Contender> contenders;

  @Option(
      names = "--handler",
      paramLabel = "KIND",
      description =
          "One of ${COMPLETION-CANDIDATES}: leaves the payload unread, or copies it in a Handler or"
              + " a StreamHandler (default: as in the machine's paper; on a real NIC, whole up to"
              + " 4K and stream above).")
  private @Nullable Reception reception;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "How often everything is measured (default: 2 with --peers on shared memory, else 1).")
  private @Nullable Integer rounds;

  @Option(
      names = "--placement",
      paramLabel = "WHERE",
      description =
          "How far apart the two cores should lie in each sample: ${COMPLETION-CANDIDATES}"
              + " (default: near).")
  private @Nullable Distance placement;

  @Option(names = "--quick", description = "One round of shorter trials, without two-way.")
  private boolean quick;

  /** Returns the usual plan for a platform, with what the options change. */
  Plan plan(Platform platform) {
    if (platform.simulated() && (comparison() != null || placement != null)) {
      throw new IllegalArgumentException(
          requireNonNullElse(comparison(), "--placement")
              + " needs --nic threads, processes or net, not sim");
    }
    Plan standard = UsualPlans.of(platform, requireNonNullElse(contenders, field(platform)), quick);
    Map<Case, List<Integer>> chosen = new EnumMap<>(Case.class);
    Collection<Case> usual =
        corners ? UsualPlans.corners(standard.contenders()) : standard.sizes().keySet();
    for (Case kind : cases == null ? usual : cases) {
      chosen.put(
          kind,
          sizes == null
              ? standard
                  .sizes()
                  .getOrDefault(kind, UsualPlans.sizes(platform, standard.contenders(), kind))
              : sizes.stream().map(size -> ByteSize.parse("--sizes", size)).toList());
    }
    return new Plan(
        platform,
        standard.contenders(),
        chosen,
        reception == null ? standard.reception() : reception,
        requireNonNullElse(rounds, standard.rounds()),
        standard.effort(),
        requireNonNullElse(placement, standard.placement()));
  }

  /** Returns the option that asks for rivals, if one was given. */
  private @Nullable String comparison() {
    List<String> given =
        Stream.of("--peers", "--mpi", "--mpi-corners")
            .filter(spec.commandLine().getParseResult()::hasMatchedOption)
            .toList();
    if (given.size() > 1) {
      throw new IllegalArgumentException("choose one of " + String.join(" and ", given));
    }
    return given.isEmpty() ? null : given.getFirst();
  }

  private List<Contender> field(Platform platform) {
    if (mpi) {
      return on(platform, Contender.ofMpi(quick));
    }
    if (corners) {
      return on(
          platform, List.of(Contender.FM_OMPI_DIRECT, Contender.FM_MPJ, Contender.MPJ_EXPRESS));
    }
    return peers ? Contender.on(platform.nic()) : List.of(Contender.FM);
  }

  private static List<Contender> on(Platform platform, List<Contender> field) {
    return field.stream().filter(each -> each.runsOn(platform.nic())).toList();
  }

  /** Returns the platform chosen. Rivals make threads the default NIC. */
  Platform platform() {
    Platform given = platformOptions.platform();
    ParseResult options = spec.commandLine().getParseResult();
    boolean named =
        Stream.of("--nic", "--machine", "--topology", "--interface")
            .anyMatch(options::hasMatchedOption);
    return comparison() != null && !named
        ? Platform.of(Platform.Nic.THREADS, given.overrides())
        : given;
  }
}
