package io.fastmessages.sim.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventQueueTest {
  private record Due(long time, int origin, int sequence, int event) {}

  @ParameterizedTest
  @CsvSource({"2,3", "2,100000", "64,3", "64,100000000"})
  void eventsThatAreMovedAndCancelledFireByTimeOriginAndSequence(int origins, int spreadPs) {
    var random = new Random(1);
    var queue = new EventQueue(origins, 0);
    var expected =
        new TreeSet<>(
            Comparator.comparingLong(Due::time)
                .thenComparingInt(Due::origin)
                .thenComparingInt(Due::sequence));
    List<Event> events = new ArrayList<>();
    Due[] due = new Due[500];
    for (int i = 0; i < due.length; i++) {
      int event = i;
      events.add(Event.of(() -> assertThat(expected.removeFirst().event()).isEqualTo(event)));
    }
    for (int step = 0; step < 10_000; step++) {
      int event = random.nextInt(due.length);
      if (due[event] != null) {
        expected.remove(due[event]);
      }
      if (random.nextInt(8) == 0) {
        queue.cancel(events.get(event));
      } else {
        due[event] =
            new Due(queue.now() + random.nextInt(spreadPs), random.nextInt(origins), step, event);
        expected.add(due[event]);
        queue.schedule(events.get(event), due[event].time(), due[event].origin());
      }
      if (random.nextInt(3) == 0) {
        queue.fireNext();
      }
    }
    while (!expected.isEmpty()) {
      assertThat(queue.fireNext()).isTrue();
    }
    assertThat(queue.fireNext()).isFalse();
  }
}
