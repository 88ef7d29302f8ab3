package io.fastmessages.bench.jmh;

import io.fastmessages.Endpoint;
import io.fastmessages.architectures.kernel.KernelSocket;
import io.fastmessages.bench.study.Exchange;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Sockets through the simulated kernel. */
public class KernelSockets extends InterfaceBenchmark {
  private static final int MESSAGES = 100;

  @Param({"16", "65536"})
  public int bytes;

  @Override
  String interfaceName() {
    return "kernel";
  }

  @Benchmark
  public void pingPong() {
    simulate(2 * MESSAGES, endpoint -> connect(endpoint, Exchange.pingPong(MESSAGES, bytes)));
  }

  @Benchmark
  public void oneWay() {
    simulate(MESSAGES, endpoint -> connect(endpoint, Exchange.stream(MESSAGES, bytes, 1)));
  }

  private Runnable connect(Endpoint endpoint, Exchange exchange) {
    KernelSocket socket = KernelSocket.connect(endpoint, 1 - endpoint.rank(), 0);
    byte[] data = new byte[Math.max(bytes, exchange.replyBytes())];
    return () ->
        exchange.play(
            endpoint.rank(),
            length -> socket.write(data, 0, length),
            length -> socket.readFully(data, 0, length));
  }
}
