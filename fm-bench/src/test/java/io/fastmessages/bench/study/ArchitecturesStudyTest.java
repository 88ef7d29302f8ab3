package io.fastmessages.bench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fastmessages.layers.match.MatchOptions;
import io.fastmessages.sim.Myrinet;
import io.fastmessages.sim.trace.Message;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitecturesStudyTest {
  private static final Speaker.Kind MPI = Speaker.Mpi.with(MatchOptions.defaults());

  static List<String> interfaces() {
    return Myrinet.interfaces();
  }

  static List<String> rivalsOfTheKernel() {
    return interfaces().stream().filter(name -> !name.equals("kernel")).toList();
  }

  private static Dialogue on(String name, Speaker.Kind kind) {
    return new Dialogue(Gauge.on("pci-1998", 1, "node.interface=" + name).platform(), kind);
  }

  @ParameterizedTest
  @MethodSource("interfaces")
  void theTracedMessageIsTypicalAndIsFollowedThroughTheCards(String name) {
    for (Dialogue dialogue : List.of(on(name, Speaker.Fm::new), on(name, MPI))) {
      Message message = dialogue.traced(16);

      assertThat(message.latencyPs() / 1e6).isCloseTo(dialogue.latencyUs(16), withinPercentage(15));
      assertThat(message.stages())
          .extracting(stage -> stage.activity().name())
          .contains("head crosses the network");
    }
  }

  @ParameterizedTest
  @MethodSource("rivalsOfTheKernel")
  void aReceiveCostsTheHostLessThanThroughTheKernel(String name) {
    assertThat(on(name, MPI).overhead(16).receiveUs())
        .isPositive()
        .isLessThan(on("kernel", MPI).overhead(16).receiveUs());
  }
}
