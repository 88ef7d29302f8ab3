package io.fastmessages.sim;

import static io.fastmessages.sim.TraceChecks.stageNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Endpoint;
import io.fastmessages.NodeProgram;
import io.fastmessages.OutgoingMessage;
import io.fastmessages.nic.Wait;
import io.fastmessages.sim.lanai.Lanai;
import io.fastmessages.sim.trace.Counter;
import io.fastmessages.sim.trace.Flow;
import io.fastmessages.sim.trace.Message;
import io.fastmessages.sim.trace.Part;
import io.fastmessages.sim.trace.Sample;
import io.fastmessages.sim.trace.Stage;
import io.fastmessages.sim.trace.StageTotal;
import io.fastmessages.sim.trace.Trace;
import io.fastmessages.sim.trace.Track;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  private final Machine sparc = Machine.load("sparc-1995").with("simulator.grace_ms", "20");

  private static Trace trace(Machine machine, int size, int most, NodeProgram program) {
    try (Myrinet network = Myrinet.create(machine, size)) {
      network.startTrace(most);
      network.run(program);
      Trace trace = network.trace();
      TraceChecks.assertSound(trace);
      return trace;
    }
  }

  private static Trace trace(Machine machine, int size, NodeProgram program) {
    return trace(machine, size, Myrinet.TRACE_MESSAGES, program);
  }

  private static void receive(Endpoint endpoint, int messages) {
    int[] left = {messages};
    endpoint.register(0, _ -> left[0]--);
    endpoint.extractUntil(() -> left[0] == 0);
  }

  /** The others send to rank 0, which first computes. */
  private static NodeProgram stream(int messages, int bytes, Duration delay) {
    return endpoint -> {
      if (endpoint.rank() == 0) {
        endpoint.compute(delay);
        receive(endpoint, messages * (endpoint.size() - 1));
      } else {
        for (int i = 0; i < messages; i++) {
          endpoint.send(0, 0, new byte[bytes], 0, bytes);
        }
      }
    };
  }

  private static List<String> allStageNames(Trace trace) {
    return trace.messages().stream().flatMap(m -> stageNames(m).stream()).distinct().toList();
  }

  @Test
  void aShortMessagePassesEachPartInTurn() {
    Trace trace = trace(sparc, 2, stream(1, 16, Duration.ZERO));
    assertThat(stageNames(trace.messages().getFirst()))
        .containsSubsequence(
            "library prepares the packet",
            "write across the bus",
            "LANai prepares the send",
            "head crosses the network",
            "bytes follow the head",
            "LANai takes the packet in",
            "DMA to host memory",
            "wait for the receiver's extract",
            "library finds the handler");
    for (Part part : Part.values()) {
      int rank = part == Part.HOST_DMA || part == Part.RECEIVE_DMA ? 0 : 1;
      assertThat(trace.track(rank, part).slices()).anyMatch(slice -> slice.message() == 0);
    }
    assertThat(trace.traffic()).containsExactly(new Flow(1, 0, 1, 16));
  }

  @Test
  void aRankThatRunsAheadIsRecordedAsOneThatDoesNot() {
    NodeProgram readsTheClock =
        endpoint -> {
          if (endpoint.rank() == 0) {
            receive(endpoint, 50);
          }
          for (int i = 0; i < 50 * endpoint.rank(); i++) {
            endpoint.nanoTime();
            endpoint.send(0, 0, new byte[16], 0, 16);
          }
        };
    Machine slowLanai = sparc.with("lanai.mhz", "5").with("queues.send_slots", "4");
    Trace ahead = trace(slowLanai, 2, stream(50, 16, Duration.ZERO));
    Trace inStep = trace(slowLanai, 2, readsTheClock);
    assertThat(allStageNames(ahead)).contains("wait for a send slot");
    assertThat(ahead.messages()).isEqualTo(inStep.messages());
    assertThat(ahead.tracks()).isEqualTo(inStep.tracks());
  }

  @Test
  void theCriticalPathOfALongMessageFollowsItsBottleneck() {
    NodeProgram program = stream(1, 8000, Duration.ZERO);
    for (var bottleneck :
        List.of(
            List.of("bus.write_mbps", "write across the bus"),
            List.of("link.mbps", "bytes follow the head"),
            List.of("bus.dma_mbps", "DMA to host memory"))) {
      Message message = trace(sparc.with(bottleneck.get(0), "1"), 2, program).messages().get(0);
      StageTotal longest =
          message.summary().stream().max(Comparator.comparingLong(StageTotal::durationPs)).get();
      assertThat(longest.activity().name()).isEqualTo(bottleneck.get(1));
      assertThat(longest.durationPs()).isGreaterThan(message.latencyPs() * 8 / 10);
      assertThat(message.stages().stream().map(Stage::packet)).isSorted();
    }
  }

  @Test
  void aBusyReceiverFillsItsQueueAndStarvesTheSender() {
    Machine small = sparc.with("protocol.host_bytes", "17000");
    Trace trace = trace(small, 2, stream(200, 16, Duration.ofMillis(5)));
    assertThat(allStageNames(trace)).contains("wait for credit");
    assertThat(trace.messages().getFirst().waitingPs()).isGreaterThan(4_900_000_000L);
    assertThat(trace.track(0, Part.HOST).slices().getFirst().activity().name())
        .isEqualTo("compute");
    assertThat(trace.track(1, Part.HOST).slices())
        .anyMatch(slice -> slice.activity().name().equals("wait for credit"));
    List<Integer> credit = values(trace, 1, Counter.Kind.CREDIT);
    List<Integer> queued = values(trace, 0, Counter.Kind.HOST_QUEUE);
    assertThat(credit).contains(0);
    assertThat(queued).contains(credit.getFirst() + 1).endsWith(0);
  }

  private static List<Integer> values(Trace trace, int rank, Counter.Kind kind) {
    return trace.counters().stream()
        .filter(counter -> counter.rank() == rank && counter.kind() == kind)
        .flatMap(counter -> counter.samples().stream().map(Sample::value))
        .toList();
  }

  @Test
  void sendersToOneRankWaitForItsLink() {
    assertThat(allStageNames(trace(sparc, 12, stream(3, 128, Duration.ZERO))))
        .contains("wait for a blocked link");
  }

  @Test
  void aLostPacketWaitsToBeSentAgain() {
    Machine lossy = Machine.load("myrinet-2000").with("faults.drop_rate", "0.2");
    assertThat(trace(lossy, 2, stream(40, 16, Duration.ZERO)).messages())
        .allMatch(Message::handled)
        .anyMatch(m -> m.resends() > 0 && stageNames(m).contains("wait to be sent again"));
  }

  @Test
  void rawPacketsThatAreLostStayUnhandled() {
    int[] received = {0};
    NodeProgram program =
        endpoint -> {
          RawPort port = RawPort.of(endpoint);
          for (int i = 0; i < 20 * endpoint.rank(); i++) {
            port.send(0, new byte[8], 0, 8);
          }
          while (port.receive(Duration.ofMillis(1)).isPresent()) {
            received[0]++;
          }
        };
    List<Message> messages = trace(sparc.with("faults.drop_rate", "0.3"), 2, program).messages();
    assertThat(messages).hasSize(20).allMatch(message -> message.handler() == Message.RAW);
    assertThat(received[0]).isBetween(1, 19);
    assertThat(messages).filteredOn(Message::handled).hasSize(received[0]);
  }

  @Test
  void abortedMessagesDoNotTakeTheNextOnesPackets() {
    NodeProgram program =
        endpoint -> {
          if (endpoint.rank() == 0) {
            receive(endpoint, 1);
            return;
          }
          endpoint.beginMessage(0, 0, 10).close();
          try (OutgoingMessage message = endpoint.beginMessage(0, 0, 9000)) {
            message.sendPiece(new byte[5000], 0, 5000);
          }
          endpoint.send(0, 0, new byte[7], 0, 7);
        };
    assertThat(trace(sparc, 2, program).messages().stream().map(Message::handled))
        .containsExactly(false, false, true);
  }

  @Test
  void aTraceIsCutAtItsLimitAndSaysWhere() {
    Trace whole = trace(sparc, 2, stream(100, 16, Duration.ZERO));
    Trace cut = trace(sparc, 2, 40, stream(100, 16, Duration.ZERO));
    assertThat(whole.cut()).isNull();
    assertThat(cut.messages()).isEqualTo(whole.messages().subList(0, 40));
    assertThat(cut.cut().timePs()).isEqualTo(whole.messages().get(40).startPs());
    assertThat(cut.cut().notice()).contains("limit of 40 messages");
    assertThat(cut.traffic()).isEqualTo(whole.traffic());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 6, 41})
  void aCutKeepsTheEarliestMessagesOfAllRanksAndNothingElseBeyondIt(int most) {
    Trace whole = trace(sparc, 5, stream(50, 16, Duration.ZERO));
    Trace cut = trace(sparc, 5, most, stream(50, 16, Duration.ZERO));
    List<Long> starts = whole.messages().stream().map(Message::startPs).sorted().toList();
    assertThat(cut.messages())
        .map(Message::startPs)
        .containsExactlyInAnyOrderElementsOf(starts.subList(0, most));
    assertThat(cut.messages()).allMatch(Message::handled);
    assertThat(cut.cut().timePs()).isEqualTo(starts.get(most));
    assertThat(cut.tracks())
        .flatMap(Track::slices)
        .allMatch(
            slice ->
                slice.message() == Message.NONE
                    ? slice.startPs() < cut.cut().timePs()
                    : slice.startPs() >= cut.messages().get(slice.message()).startPs());
  }

  @Test
  @Tag("slow")
  void aHundredThousandMessagesAreKeptWhole() {
    try (Myrinet network = Myrinet.create(sparc, 2)) {
      network.startTrace();
      network.run(stream(100_000, 16, Duration.ZERO));
      Trace trace = network.trace();
      assertThat(trace.cut()).isNull();
      assertThat(trace.messages().get(99_999).handled()).isTrue();
    }
  }

  /** Sends each frame from a copy in the last slot of the receive queue. */
  static class CopyingProgram extends BaselineProgram {
    @Override
    public void step(Lanai lanai) {
      if (lanai.rank() == 0) {
        super.step(lanai);
        return;
      }
      lanai.sendDma().acknowledge();
      if (lanai.sendDma().idle() && !lanai.sendQueue().isEmpty()) {
        int bytes = lanai.queues().slotBytes();
        int copy = (int) lanai.queues().sramBytes() - bytes;
        MemorySegment.copy(lanai.sram(), lanai.sendQueue().first(), lanai.sram(), copy, bytes);
        lanai.sendQueue().remove();
        lanai.execute(40);
        lanai.sendDma().startFrame(copy);
      }
    }
  }

  @Test
  void aFrameThatAProgramMovesInItsSramIsFoundAgainAtTheReceiver() {
    Machine copying = sparc.with("lanai.program", CopyingProgram.class.getName());
    assertThat(trace(copying, 2, stream(5, 16, Duration.ZERO)).messages())
        .hasSize(5)
        .allMatch(m -> m.handled() && stageNames(m).contains("carried by the control programs"));
  }

  private record Reply(int peer) implements BooleanSupplier, Wait {
    @Override
    public boolean getAsBoolean() {
      return false;
    }

    @Override
    public String describe() {
      return "a reply";
    }
  }

  @Test
  void aDeadlockLeavesItsReportAndCycle() {
    try (Myrinet network = Myrinet.create(sparc, 3)) {
      network.startTrace();
      assertThatThrownBy(() -> network.run(e -> e.extractUntil(new Reply((e.rank() + 1) % 3))))
          .satisfies(thrown -> assertThat(thrown).hasMessage(network.trace().deadlock().report()));
      assertThat(network.trace().deadlock().ranks()).containsExactly(0, 1, 2);
    }
  }

  @Test
  void aTraceStartsBeforeTheClusterIsUsed() {
    try (Myrinet network = Myrinet.create(sparc, 2)) {
      assertThatThrownBy(network::trace).hasMessageContaining("startTrace");
      network.endpoint(0).send4(1, 0, 1, 2, 3, 4);
      assertThatThrownBy(network::startTrace).hasMessageContaining("before the cluster is used");
    }
  }
}
