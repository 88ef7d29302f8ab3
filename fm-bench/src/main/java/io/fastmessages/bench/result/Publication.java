package io.fastmessages.bench.result;

import io.fastmessages.Settings;
import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.sim.Machine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Figures from a paper, with the machine, settings and handler that they belong to. */
public record Publication(
    String source,
    String machine,
    List<String> overrides,
    Reception reception,
    List<Figure> figures) {
  private static final String FM_1 = "Pakin, Lauria and Chien, SC'95";

  private static final List<Publication> ALL =
      List.of(
          new Publication(
              FM_1,
              "sparc-1995",
              List.of(),
              Reception.IGNORE,
              List.of(
                  new Figure(Quantity.LATENCY, 16, 25, null),
                  new Figure(Quantity.LATENCY, 128, 32, null),
                  new Figure(Quantity.BANDWIDTH, 128, 16.2, null),
                  new Figure(Quantity.BANDWIDTH, 512, 19.6, null),
                  new Figure(Quantity.N_HALF, null, 54, null))),
          new Publication(
              FM_1 + ", for the Myrinet API",
              "sparc-1995",
              List.of("lanai.program=vendor"),
              Reception.IGNORE,
              List.of(new Figure(Quantity.N_HALF, null, 4409, null))),
          new Publication(
              "Lauria, Pakin and Chien (bandwidth); Araki et al., SC'98 (latency of five layers)",
              "pci-1998",
              List.of(),
              Reception.STREAM,
              List.of(
                  new Figure(Quantity.LATENCY, 16, 5, 17.0),
                  new Figure(Quantity.PEAK, null, 90, null))),
          new Publication(
              "Myricom, for GM 1.6.4 on a 133 MHz LANai 9",
              "myrinet-2000",
              List.of(),
              Reception.IGNORE,
              List.of(
                  new Figure(Quantity.LATENCY, 16, 8.5, null),
                  new Figure(Quantity.PEAK, null, 240, null),
                  new Figure(Quantity.N_HALF, null, 1300, null),
                  new Figure(Quantity.TWO_WAY, 1 << 20, 340, null))));

  enum Quantity {
    LATENCY("latency", "µs"),
    BANDWIDTH("bandwidth", "MB/s"),
    PEAK("peak bandwidth", "MB/s"),
    TWO_WAY("two-way bandwidth", "MB/s"),
    N_HALF("n½", "B");

    final String label;
    final String unit;

    Quantity(String label, String unit) {
      this.label = label;
      this.unit = unit;
    }
  }

  record Figure(Quantity quantity, @Nullable Integer bytes, double value, @Nullable Double upTo) {
    Optional<Double> modelled(List<Measurement> results, List<Fit> fits) {
      return switch (quantity) {
        case LATENCY -> at(results, Case.LATENCY).map(result -> result.ns() / 1e3);
        case BANDWIDTH -> at(results, Case.ONE_WAY).map(Measurement::mbps);
        case TWO_WAY -> at(results, Case.TWO_WAY).map(Measurement::mbps);
        case N_HALF -> fits.stream().filter(Fit::levelled).findFirst().map(Fit::nHalfBytes);
        case PEAK -> fits.stream().filter(Fit::levelled).findFirst().map(Fit::rInfinityMbps);
      };
    }

    private Optional<Measurement> at(List<Measurement> results, Case kind) {
      return Report.curve(results, Contender.FM, kind).stream()
          .filter(result -> Objects.equals(bytes, result.bytes()))
          .findFirst();
    }
  }

  /** Returns the handler of the paper whose machine is most like this one, copied or edited. */
  public static Reception receptionOn(Platform platform) {
    Machine machine = platform.loadMachine();
    Map<Publication, Long> unlike = new HashMap<>();
    return ALL.stream()
        .min(
            Comparator.comparingLong(
                each -> unlike.computeIfAbsent(each, _ -> each.differences(machine))))
        .orElseThrow()
        .reception();
  }

  private long differences(Machine other) {
    Machine original =
        new Platform(Platform.Nic.SIM, machine, overrides, Platform.DEFAULT_SEED).loadMachine();
    return original.keys().stream()
        .filter(key -> !original.value(key).equals(other.value(key)))
        .count();
  }

  /** Sets the results beside every figure published for exactly what was measured. */
  public static List<Comparison> compare(
      Platform platform, @Nullable Reception handler, List<Measurement> results, List<Fit> fits) {
    return ALL.stream()
        .filter(publication -> publication.describes(platform, handler))
        .flatMap(publication -> publication.compare(results, fits).stream())
        .toList();
  }

  private boolean describes(Platform platform, @Nullable Reception handler) {
    return platform.simulated()
        && platform.chosenTopology() == null
        && handler == reception
        && platform.settings().toString().equals(Settings.defaults().toString())
        && differences(platform.loadMachine()) == 0;
  }

  private List<Comparison> compare(List<Measurement> results, List<Fit> fits) {
    return figures.stream()
        .flatMap(
            figure ->
                figure.modelled(results, fits).stream()
                    .map(
                        model ->
                            new Comparison(
                                figure.quantity.label,
                                figure.bytes,
                                figure.value,
                                figure.upTo,
                                model,
                                figure.quantity.unit,
                                "fitted",
                                source)))
        .toList();
  }
}
