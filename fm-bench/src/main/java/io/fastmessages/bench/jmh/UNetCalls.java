package io.fastmessages.bench.jmh;

import io.fastmessages.bench.study.Exchange;
import io.fastmessages.bench.study.UNetTraffic;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** U-Net's endpoints, and its two protocols. */
@SuppressWarnings("NullAway.Init") // JMH fills in the parameters.
public class UNetCalls extends InterfaceBenchmark {
  private static final int MESSAGES = 100;

  @Param public UNetTraffic calls;

  @Param({"16", "512"})
  public int bytes;

  @Override
  String interfaceName() {
    return "unet";
  }

  @Benchmark
  public void pingPong() {
    simulate(2 * MESSAGES, fm -> calls.prepare(fm, Exchange.pingPong(MESSAGES, bytes)));
  }

  @Benchmark
  public void oneWay() {
    simulate(MESSAGES, fm -> calls.prepare(fm, Exchange.stream(MESSAGES, bytes, 0)));
  }
}
