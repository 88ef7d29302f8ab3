package io.fastmessages.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Effort;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FitTest {
  private static List<Measurement> curve(IntToDoubleFunction ns, int... sizes) {
    Platform sim = Platform.of(Platform.Nic.SIM);
    return Arrays.stream(sizes)
        .mapToObj(
            bytes ->
                Measurement.of(
                    new Trial(
                        sim,
                        Contender.FM,
                        Case.ONE_WAY,
                        bytes,
                        Reception.IGNORE,
                        Effort.on(sim, true)),
                    List.of(
                        new Sample(
                            ns.applyAsDouble(bytes), null, null, null, null, null, null, 1.0)),
                    new Placement(0)))
        .toList();
  }

  @Property(tries = 100, seed = "1995")
  void recoversTheRateAndHalfPowerPointOfAnExactLine(
      @ForAll @IntRange(min = 1, max = 20_000) int mbps,
      @ForAll @IntRange(min = 1, max = 20_000) int nHalf) {
    Fit fit = Fit.of(curve(n -> 1e3 * (n + nHalf) / mbps, 0, 16, 1024, 64 << 20)).orElseThrow();

    assertThat(fit.rInfinityMbps()).isCloseTo(mbps, withinPercentage(0.1));
    assertThat(fit.nHalfBytes()).isCloseTo(nHalf, withinPercentage(0.1));
    assertThat(fit.levelled()).isTrue();
    assertThat(fit.worstError()).isLessThan(0.001);
  }

  @Test
  void aCurveWithAStepFitsBadlyAndItsHalfPowerPointIsReadAtTheStep() {
    Fit fit =
        Fit.of(curve(n -> n + (n < 512 ? 1000 : 100), 16, 64, 256, 511, 512, 4096, 65536))
            .orElseThrow();

    assertThat(fit.nHalfBytes()).isBetween(511.0, 512.0);
    assertThat(fit.worstError()).isGreaterThan(fit.rmsError()).isGreaterThan(0.2);
  }

  @Test
  void givesNoHalfPowerPointBelowTheMeasuredSizes() {
    assertThat(Fit.of(curve(n -> n + 50, 128, 256, 512)).orElseThrow().nHalfBytes()).isNull();
  }

  @Test
  void aCurveThatIsStillRisingHasNotLevelled() {
    assertThat(Fit.of(curve(n -> n + 5000, 128, 256, 512)).orElseThrow().levelled()).isFalse();
  }

  @Test
  void fitsNothingToTwoSizes() {
    assertThat(Fit.of(curve(n -> n + 50, 16, 1024))).isEmpty();
  }
}
