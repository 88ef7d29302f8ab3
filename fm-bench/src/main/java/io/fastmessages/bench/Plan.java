package io.fastmessages.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to measure: every contender in every case at each of its sizes, {@code rounds} times over.
 *
 * @param reception the handler of Fast Messages, or null for one that copies and suits each size
 * @param placement where the two cores should lie during each sample on real hardware
 */
public record Plan(
    Platform platform,
    List<Contender> contenders,
    Map<Case, List<Integer>> sizes,
    @Nullable Reception reception,
    int rounds,
    Effort effort,
    Distance placement) {
  /** The longest message that can be measured. */
  public static final int MAX_BYTES = 64 << 20;

  /** The most rounds that a plan may have. */
  public static final int MAX_ROUNDS = 1_000;

  /** Sorts the lists, and refuses what cannot be measured or would not be a fair comparison. */
  public Plan {
    contenders = ordered("contender", contenders);
    Map<Case, List<Integer>> sorted = new EnumMap<>(Case.class);
    for (Case kind : ordered("case", List.copyOf(sizes.keySet()))) {
      List<Integer> ofCase = ordered("size", Objects.requireNonNull(sizes.get(kind)));
      ofCase.forEach(Plan::checkSize);
      sorted.put(kind, ofCase);
      if (contenders.stream().noneMatch(contender -> contender.enters(kind))) {
        throw new IllegalArgumentException("only " + entrants(kind) + " run the case " + kind);
      }
      ofCase.forEach(kind::checkSize);
    }
    sizes = Collections.unmodifiableMap(sorted);
    if (rounds < 1 || rounds > MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "rounds must be from 1 to " + MAX_ROUNDS + ", not " + rounds);
    }
    for (Contender contender : contenders) {
      sizes.keySet().forEach(kind -> checkEntry(platform, contender, kind));
    }
    if (reception == Reception.IGNORE && !platform.simulated()) {
      throw new IllegalArgumentException(
          "on a real NIC the payload is always copied out; use the handler whole or stream");
    }
  }

  /** Refuses a contender or a case that does not suit the platform's NIC. */
  public static void checkEntry(Platform platform, Contender contender, Case kind) {
    if (kind == Case.TOKEN_RING && !platform.sharesMemory()) {
      throw new IllegalArgumentException("the token ring needs --nic threads or processes");
    }
    if (!contender.runsOn(platform.nic())) {
      throw new IllegalArgumentException(
          contender
              + " cannot be compared on --nic "
              + platform.nic()
              + "; use --nic "
              + Stream.of(Platform.Nic.values())
                  .filter(contender::runsOn)
                  .map(String::valueOf)
                  .collect(Collectors.joining(" or ")));
    }
  }

  private static String entrants(Case kind) {
    List<String> names =
        Stream.of(Contender.values())
            .filter(each -> each.enters(kind))
            .map(String::valueOf)
            .toList();
    return String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.getLast();
  }

  /** Returns the size as an int, or refuses one that cannot be measured. */
  public static int checkSize(long bytes) {
    if (bytes < 0 || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "a size must be from 0 B to " + (MAX_BYTES >> 20) + " MiB, not " + bytes + " B");
    }
    return (int) bytes;
  }

  private static <T extends Comparable<T>> List<T> ordered(String what, List<T> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException("name at least one " + what);
    }
    return values.stream().distinct().sorted().toList();
  }

  /** Returns this plan less a contender, and less the cases that only it runs. */
  public Plan without(Contender absent) {
    List<Contender> others = contenders.stream().filter(each -> each != absent).toList();
    Map<Case, List<Integer>> entered = new EnumMap<>(sizes);
    entered.keySet().removeIf(kind -> others.stream().noneMatch(each -> each.enters(kind)));
    return new Plan(platform, others, entered, reception, rounds, effort, placement);
  }

  /** Returns one round, in which the contenders of each comparison follow one another. */
  public List<Trial> round(int number) {
    List<Trial> trials = new ArrayList<>();
    sizes.forEach(
        (kind, ofCase) -> {
          List<Contender> field = contenders.stream().filter(each -> each.enters(kind)).toList();
          for (int bytes : ofCase) {
            Reception handler = reception == null ? Reception.copying(bytes) : reception;
            for (int i = 0; i < field.size(); i++) {
              // Each round starts with another contender, so that none always runs first.
              Contender contender = field.get((i + number) % field.size());
              trials.add(new Trial(platform, contender, kind, bytes, handler, effort));
            }
          }
        });
    return trials;
  }
}
