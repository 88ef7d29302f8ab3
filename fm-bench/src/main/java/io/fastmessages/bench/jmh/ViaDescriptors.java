package io.fastmessages.bench.jmh;

import io.fastmessages.Endpoint;
import io.fastmessages.architectures.via.Descriptor;
import io.fastmessages.architectures.via.ProtectionTag;
import io.fastmessages.architectures.via.Region;
import io.fastmessages.architectures.via.Reliability;
import io.fastmessages.architectures.via.Vi;
import io.fastmessages.architectures.via.ViAttributes;
import io.fastmessages.architectures.via.Via;
import io.fastmessages.bench.study.Exchange;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** VIA's own calls on a reliable connection. */
public class ViaDescriptors extends InterfaceBenchmark {
  private static final int MESSAGES = 100;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  @Param({"4", "4096"})
  public int bytes;

  @Override
  String interfaceName() {
    return "via";
  }

  @Benchmark
  public void pingPong() {
    simulate(2 * MESSAGES, this::connect);
  }

  private Runnable connect(Endpoint endpoint) {
    Via via = Via.of(endpoint);
    ProtectionTag tag = via.createTag();
    Region region = via.allocate(tag, bytes);
    Vi vi = via.createVi(tag, ViAttributes.of(Reliability.RELIABLE_DELIVERY));
    for (int count = 0; count < MESSAGES; count++) {
      vi.receives().post(Descriptor.of(region.all()));
    }
    if (endpoint.rank() == 0) {
      vi.connect(1, 0, PATIENCE);
    } else {
      via.awaitRequest(0, PATIENCE).accept(vi);
    }
    Descriptor send = Descriptor.of(region.all());
    return () ->
        Exchange.pingPong(MESSAGES, bytes)
            .play(
                endpoint.rank(),
                _ -> {
                  vi.sends().post(send);
                  vi.sends().take();
                },
                _ -> vi.receives().take());
  }
}
