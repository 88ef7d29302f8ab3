package io.fastmessages.bench.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.bench.Reception;
import io.fastmessages.layers.match.MatchOptions;
import org.junit.jupiter.api.Test;

class LayeringStudyTest {
  @Test
  void mpiNearsFmsBandwidthOnlyWithItsTechniques() {
    var fm = new Gauge(Gauge.on("pci-1998", 1).platform(), Reception.STREAM);
    double fmMbps = fm.oneWayMbps(64 << 10);
    MatchOptions on = MatchOptions.defaults();
    MatchOptions off = on.withTechniques(false, false, false);
    assertThat(new Dialogue(fm.platform(), Speaker.Mpi.with(on)).oneWayMbps(64 << 10) / fmMbps)
        .isBetween(0.9, 1.0);
    assertThat(new Dialogue(fm.platform(), Speaker.Mpi.with(off)).oneWayMbps(64 << 10) / fmMbps)
        .isLessThan(0.7);
  }
}
