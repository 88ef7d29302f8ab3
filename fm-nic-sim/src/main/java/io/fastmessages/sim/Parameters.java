package io.fastmessages.sim;

import static io.fastmessages.sim.Parameter.choice;
import static io.fastmessages.sim.Parameter.count;
import static io.fastmessages.sim.Parameter.name;
import static io.fastmessages.sim.Parameter.number;
import static io.fastmessages.sim.Parameter.packet;
import static io.fastmessages.sim.Parameter.rate;
import static io.fastmessages.sim.Parameter.time;
import static io.fastmessages.sim.Parameter.whole;

import io.fastmessages.sim.fabric.Wiring;
import io.fastmessages.spelling.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of a machine file. */
final class Parameters {
  private static final int DAY_MS = 86_400_000;

  /** What every file of format 1 has. Stored files would not open if this list grew. */
  private static final List<Parameter> REQUIRED =
      List.of(
          time("host.send_ns"),
          time("host.receive_ns"),
          time("host.credit_ns"),
          number("host.poll_ns", 1, 1e9),
          rate("host.copy_mbps"),
          rate("bus.write_mbps"),
          rate("bus.dma_mbps"),
          time("bus.dma_setup_ns"),
          name("lanai.program"),
          rate("lanai.mhz"),
          number("lanai.cycles_per_instruction", 0.01, 1000),
          count("lanai.dma_start_cycles"),
          whole("lanai.sram_bytes", 1, 1 << 30),
          whole("lanai.code_bytes", 0, 1 << 30),
          packet("queues.packet_bytes"),
          whole("queues.send_slots", 1, 65_536),
          whole("queues.receive_slots", 1, 65_536),
          whole("queues.window_packets", 2, 65_535),
          count("fm.loop_instructions"),
          count("fm.send_instructions"),
          count("fm.receive_instructions"),
          count("fm.deliver_instructions"),
          packet("vendor.packet_bytes"),
          count("vendor.command_instructions"),
          count("vendor.route_instructions"),
          count("vendor.match_instructions"),
          count("vendor.complete_instructions"),
          rate("link.mbps"),
          time("link.delay_ns"),
          time("switch.delay_ns"));

  /** A new key goes here, with the default under which a stored file behaves as it did. */
  private static final List<Parameter> OPTIONAL =
      List.of(
          number("lanai.sram_bytes_per_cycle", 0, 1024).orElse(0L),
          count("fm.dispatch_instructions").orElse(0L),
          choice("fm.loop", "streamed", "baseline"),
          choice("fm.payload", "hybrid", "all-dma"),
          count("gm.fetch_instructions").orElse(260L),
          count("gm.send_instructions").orElse(10L),
          count("gm.receive_instructions").orElse(50L),
          count("gm.deliver_instructions").orElse(30L),
          count("gm.ack_instructions").orElse(70L),
          count("gm.complete_instructions").orElse(350L),
          whole("resend.timeout_us", 1, 100_000_000).orElse(1_000L),
          whole("resend.limit", 0, 10_000).orElse(50L),
          whole("simulator.grace_ms", 0, DAY_MS).orElse(1_000L),
          whole("simulator.watchdog_ms", 1, DAY_MS).orElse(10_000L),
          whole("simulator.polling_ms", 1, DAY_MS).orElse(10_000L),
          choice("link.framing", "myrinet", "atm"),
          whole("switch.ports", 4, Wiring.MOST_PORTS).orElse(16L),
          whole("switch.slack_bytes", 1, 1 << 20).orElse(80L),
          number("faults.drop_rate", 0, 1).orElse(0L),
          number("faults.bit_error_rate", 0, 0.5).orElse(0L),
          name("faults.cut").orElse("none"),
          number("faults.cut_at_us", 0, 1e12).orElse(0L),
          whole("faults.crash_rank", -1, Myrinet.MAX_RANKS - 1).orElse(-1L),
          number("faults.crash_at_us", 0, 1e12).orElse(0L),
          choice("protocol.flow_control", "credits", "return-to-sender", "none"),
          whole("protocol.host_bytes", 1, 1 << 30).orElse(1L << 30),
          whole("protocol.silence_ms", 1, 3_600_000).orElse(1_000L),
          number("protocol.crc_mbps", 0.01, 1e6).orElse(50L),
          whole("protocol.raw_packets", 1, 65_536).orElse(16L),
          choice("node.interface", "fm", "unet", "via", "bcl", "kernel"),
          whole("node.ranks", 1, 64).orElse(1L),
          time("kernel.trap_ns").orElse(2_000L),
          time("kernel.interrupt_ns").orElse(10_000L),
          time("kernel.send_ns").orElse(10_000L),
          time("kernel.receive_ns").orElse(10_000L),
          number("kernel.checksum_copies", 0, 100).orElse(0.5),
          whole("kernel.socket_bytes", 1024, 1 << 28).orElse(65_536L),
          count("kernel.card_instructions").orElse(20L),
          whole("unet.endpoints", 0, 1024).orElse(8L),
          time("unet.descriptor_ns").orElse(300L),
          time("unet.protocol_ns").orElse(500L),
          count("unet.send_instructions").orElse(30L),
          count("unet.receive_instructions").orElse(30L),
          count("unet.buffer_instructions").orElse(15L),
          whole("via.translation_entries", 1, 1 << 20).orElse(1024L),
          time("via.pin_ns").orElse(1_000L),
          count("via.doorbell_instructions").orElse(15L),
          count("via.dma_instructions").orElse(10L),
          count("via.translate_instructions").orElse(8L),
          count("via.build_instructions").orElse(45L),
          count("via.send_instructions").orElse(10L),
          count("via.receive_instructions").orElse(25L),
          count("via.match_instructions").orElse(37L),
          count("via.ack_instructions").orElse(30L),
          time("bcl.check_ns").orElse(600L),
          time("bcl.translate_ns").orElse(100L),
          time("bcl.pin_ns").orElse(2_000L),
          whole("bcl.pinned_pages", 1, 1 << 19).orElse(16_384L),
          whole("bcl.system_buffers", 1, 4096).orElse(32L),
          whole("bcl.send_requests", 1, 1024).orElse(16L),
          count("bcl.fetch_instructions").orElse(120L),
          count("bcl.send_instructions").orElse(10L),
          count("bcl.receive_instructions").orElse(50L),
          count("bcl.deliver_instructions").orElse(60L),
          count("bcl.control_instructions").orElse(70L));

  static final List<Parameter> ALL = Stream.concat(REQUIRED.stream(), OPTIONAL.stream()).toList();
  static final List<String> KEYS = ALL.stream().map(Parameter::key).toList();

  private static final Map<String, Parameter> BY_KEY =
      ALL.stream().collect(Collectors.toMap(Parameter::key, Function.identity()));

  private Parameters() {}

  static boolean has(String key) {
    return BY_KEY.containsKey(key);
  }

  /** Returns the parameter with this key, or throws and names the nearest. */
  static Parameter named(String key) {
    Parameter parameter = BY_KEY.get(key);
    if (parameter == null) {
      throw unknown("", key, KEYS);
    }
    return parameter;
  }

  /** A key typed without its table, or under the wrong one, is nearest to the one it names. */
  static MachineException unknown(String where, String key, Collection<String> known) {
    String typed = key.toLowerCase(Locale.ROOT);
    String ending = "." + typed.substring(typed.lastIndexOf('.') + 1);
    List<String> namesakes = known.stream().filter(other -> other.endsWith(ending)).toList();
    String nearest = Spelling.nearest(typed, namesakes.isEmpty() ? known : namesakes);
    return new MachineException(
        where + "unknown key " + TextFile.quote(key) + "; the nearest is '" + nearest + "'");
  }
}
