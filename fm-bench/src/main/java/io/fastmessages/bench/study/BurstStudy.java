package io.fastmessages.bench.study;

import io.fastmessages.bench.Listener;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.page.Plot;
import io.fastmessages.sim.burst.BurstLink;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** A Maestro-style burst link layer against packet-at-a-time. */
final class BurstStudy extends Study {
  private static final int CABLE_MBPS = 25;
  private static final int BUS_MBPS = 132;
  private static final int FIFO_PACKETS = 32;

  /** The one fitted value. */
  private static final int TURNAROUND_NS = 680;

  private static final int LONG_BYTES = 65_536;
  private static final BurstLink BURSTS = link(FIFO_PACKETS, BurstLink.MAX_PACKETS);
  private static final BurstLink SINGLES = link(FIFO_PACKETS, 1);

  BurstStudy() {
    super("burst", "a Maestro-style burst link layer against packet-at-a-time");
  }

  @Override
  public Findings run(Platform platform, Listener listener) {
    listener.starting(0, 1, "bursts and single packets");
    List<Row> rows =
        List.of(
            Row.fitted("bursts, share of the cable", 88, share(BURSTS, LONG_BYTES), "%"),
            Row.predicted("packet-at-a-time, share of the cable", share(SINGLES, LONG_BYTES), "%"),
            Row.predicted("bursts, both ways", twoWayShare(BURSTS), "%"),
            Row.predicted("packet-at-a-time, both ways", twoWayShare(SINGLES), "%"),
            Row.predicted("bursts, room for 8 packets", shareWithRoom(8), "%"),
            Row.predicted("bursts, room for 128 packets", shareWithRoom(128), "%"),
            Row.predicted("bursts, one message of 256 B", us(BURSTS, 256), "µs"),
            Row.predicted("packet-at-a-time, one message of 256 B", us(SINGLES, 256), "µs"));
    var byLength =
        new Plot(
            "share of the cable in %, one message",
            Plot.Axis.BYTES,
            List.of(
                curve("bursts", 16, LONG_BYTES, bytes -> share(BURSTS, bytes)),
                curve("packet-at-a-time", 16, LONG_BYTES, bytes -> share(SINGLES, bytes))));
    var byRoom =
        new Plot(
            "share of the cable in %, by packets of room",
            Plot.Axis.COUNT, List.of(curve("bursts", 1, 128, BurstStudy::shareWithRoom)));
    return new Findings(rows, List.of(byLength, byRoom), notes());
  }

  private static BurstLink link(int fifoPackets, int burstPackets) {
    return new BurstLink(CABLE_MBPS, TURNAROUND_NS, BUS_MBPS, fifoPackets, burstPackets);
  }

  private static double us(BurstLink link, int bytes) {
    return link.carry(List.of(new byte[bytes])).doneNs() / 1e3;
  }

  private static double share(BurstLink link, int bytes) {
    return percentOfCable(bytes, us(link, bytes));
  }

  private static double shareWithRoom(int packets) {
    return share(link(packets, BurstLink.MAX_PACKETS), LONG_BYTES);
  }

  private static double twoWayShare(BurstLink link) {
    List<byte[]> message = List.of(new byte[LONG_BYTES]);
    BurstLink.Exchange exchange = link.exchange(message, message);
    double doneNs = Math.max(exchange.forward().doneNs(), exchange.backward().doneNs());
    return percentOfCable(2 * LONG_BYTES, doneNs / 1e3);
  }

  private static double percentOfCable(int bytes, double us) {
    return 100 * (bytes / us) / CABLE_MBPS;
  }

  private static Plot.Curve curve(String name, int from, int to, IntToDoubleFunction value) {
    return Plot.Curve.of(name, Stream.iterate(from, at -> at <= to, at -> 2 * at).toList(), value);
  }

  private static List<String> notes() {
    return List.of(
        "This is a reconstruction. Maestro cuts messages into 16 B packets and sends in one burst"
            + " as many as the receiver has room for. The 88% of the physical layer's throughput is"
            + " from Wada's KAKEN report 14580361 on Tsukuba's cluster network.",
        ("Assumed: a half-duplex cable of %s MB/s, a 2 B header a turn, a 1 B tag a packet, FIFOs"
             + " of %s packets and DMA at %s MB/s. The turnaround of %s ns is fitted to the 88%%,"
             + " so that row confirms nothing; the others follow from the same parts. Shares are of"
             + " payload, in a message of %s B.")
            .formatted(CABLE_MBPS, FIFO_PACKETS, BUS_MBPS, TURNAROUND_NS, LONG_BYTES));
  }
}
