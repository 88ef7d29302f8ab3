package io.fastmessages.bench.run;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Distance;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.result.Publication;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is measured where the user does not say. */
public final class UsualPlans {
  private UsualPlans() {}

  /** Returns the usual measurements of these contenders on this platform. */
  public static Plan of(Platform platform, List<Contender> contenders, boolean quick) {
    boolean comparison = compares(contenders);
    boolean mpi = comparesMpi(contenders);
    Map<Case, List<Integer>> sizes = new EnumMap<>(Case.class);
    for (Case kind : Case.values()) {
      boolean usual =
          switch (kind) {
            case LATENCY, ONE_WAY -> true;
            case TWO_WAY -> !comparison && !quick;
            case TOKEN_RING -> platform.sharesMemory() && contenders.contains(Contender.AERON);
            case ALL_REDUCE, BROADCAST, ALL_REDUCE_8, BROADCAST_8 -> mpi;
            case STRIDED, WILDCARDS, UNEXPECTED, OBJECTS, THREAD_MULTIPLE -> false;
          };
      if (usual && contenders.stream().anyMatch(each -> each.enters(kind))) {
        boolean brief = quick && comparison && platform.networked() && kind == Case.LATENCY;
        sizes.put(kind, brief ? List.of(16) : sizes(platform, contenders, kind));
      }
    }
    return new Plan(
        platform,
        contenders,
        sizes,
        platform.simulated() ? Publication.receptionOn(platform) : null,
        comparison && !quick && !mpi && !platform.networked() ? 2 : 1,
        Effort.on(platform, quick),
        Distance.NEAR);
  }

  private static boolean compares(List<Contender> contenders) {
    return contenders.stream().anyMatch(contender -> contender != Contender.FM);
  }

  private static boolean comparesMpi(List<Contender> contenders) {
    return contenders.stream().anyMatch(Contender::ourMpi);
  }

  /** Returns those of MPI's corners that some of the contenders enter, after plain latency. */
  public static List<Case> corners(List<Contender> contenders) {
    return Stream.of(Case.values())
        .filter(kind -> kind == Case.LATENCY || kind.corner())
        .filter(kind -> contenders.stream().anyMatch(each -> each.enters(kind)))
        .toList();
  }

  /** Returns the sizes at which a case is measured when none is named. */
  public static List<Integer> sizes(Platform platform, List<Contender> contenders, Case kind) {
    if (kind == Case.TOKEN_RING) {
      return List.of(16);
    }
    if (kind.collective()) {
      return List.of(8, 1 << 20);
    }
    if (kind.corner()) {
      return kind.unit() > 1 ? List.of(16, 1 << 10, 64 << 10) : List.of(16);
    }
    if (platform.networked() && compares(contenders)) {
      return List.of(16, kind.streams() ? 1 << 20 : 1 << 10);
    }
    if (comparesMpi(contenders)) {
      return kind.streams() ? List.of(16, 4 << 10, 64 << 10, 1 << 20) : List.of(16, 1 << 10);
    }
    if (platform.simulated()) {
      return List.of(
          0, 16, 32, 64, 128, 256, 512, 1 << 10, 2 << 10, 4 << 10, 8 << 10, 16 << 10, 64 << 10,
          512 << 10, 4 << 20);
    }
    if (!compares(contenders)) {
      return List.of(0, 16, 128, 1 << 10, 8 << 10, 128 << 10, 4 << 20);
    }
    return kind.streams()
        ? List.of(16, 128, 1 << 10, 32 << 10, 1 << 20)
        : List.of(16, 128, 1 << 10);
  }
}
