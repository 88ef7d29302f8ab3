package io.fastmessages.net.rendezvous;

import io.fastmessages.JoinException;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/**
 * Where a rank runs.
 *
 * @param host the same for ranks that share a loopback interface
 * @param memory the same for those of them that also share {@link #memoryDirectory} and a user
 * @param addresses where other hosts may reach it, best first, each as address/prefix length
 */
public record Site(String host, String memory, List<String> addresses) {
  private static final Path BOOT = Path.of("/proc/sys/kernel/random/boot_id");
  private static final Path PROCESS = Path.of("/proc/self");
  private static final Path NAMESPACE = PROCESS.resolve("ns/net");
  private static final Path SHM = Path.of("/dev/shm");

  /** Describes this process, with only the addresses of an interface or subnet if one is named. */
  public static Site here(String network) throws IOException {
    boolean linux = Files.exists(BOOT);
    String host =
        linux
            ? Files.readString(BOOT) + Files.readSymbolicLink(NAMESPACE)
            : InetAddress.getLocalHost().getHostName();
    Object memory = Files.readAttributes(memoryDirectory(), BasicFileAttributes.class).fileKey();
    Object user = linux ? Files.getOwner(PROCESS) : System.getProperty("user.name");
    // Virtual machines that were cloned while they ran differ in nothing but their addresses.
    String sharing = host + addresses("") + memory + user;
    return new Site(digest(host), digest(sharing), addresses(network.strip()));
  }

  /** Returns where the ranks of a host keep their rings. */
  public static Path memoryDirectory() {
    return Files.isWritable(SHM) ? SHM : Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static List<String> addresses(String network) throws IOException {
    List<NetworkInterface> interfaces = Collections.list(NetworkInterface.getNetworkInterfaces());
    interfaces.sort(Comparator.comparingInt(NetworkInterface::getIndex));
    List<String> all = new ArrayList<>();
    List<String> chosen = new ArrayList<>();
    for (NetworkInterface candidate : interfaces) {
      for (InterfaceAddress bound : candidate.getInterfaceAddresses()) {
        InetAddress address = InetAddress.getByAddress(bound.getAddress().getAddress());
        if (candidate.isUp() && !(address.isLinkLocalAddress() && isIpv6(address))) {
          String text = address.getHostAddress() + "/" + bound.getNetworkPrefixLength();
          all.add(candidate.getName() + " " + text);
          if (network.isEmpty() ? !address.isLoopbackAddress() : names(network, candidate, text)) {
            chosen.add(text);
          }
        }
      }
    }
    if (chosen.isEmpty() && !network.isEmpty()) {
      throw new JoinException("this host has no address in network '" + network + "', only " + all);
    }
    chosen.sort(Comparator.comparing(text -> isIpv6(addressOf(text))));
    return chosen;
  }

  private static boolean isIpv6(InetAddress address) {
    return !(address instanceof Inet4Address);
  }

  private static boolean names(String network, NetworkInterface candidate, String address) {
    try {
      return network.contains("/") ? holds(network, address) : network.equals(candidate.getName());
    } catch (IllegalArgumentException e) {
      throw new JoinException("'" + network + "' is not a subnet such as 10.1.0.0/16", e);
    }
  }

  private static boolean holds(String subnet, String address) {
    InetAddress base = addressOf(subnet);
    InetAddress other = addressOf(address);
    int prefix = Integer.parseInt(subnet.substring(subnet.indexOf('/') + 1));
    var rule = new IpSubnetFilterRule(base, prefix, IpFilterRuleType.ACCEPT);
    return isIpv6(base) == isIpv6(other) && rule.matches(new InetSocketAddress(other, 0));
  }

  private static InetAddress addressOf(String text) {
    return InetAddress.ofLiteral(text.substring(0, text.indexOf('/')));
  }

  /** Reads what {@link #line} wrote. */
  public static Site parse(String line) {
    List<String> words = List.of(line.strip().split(" ", -1));
    return new Site(words.get(0), words.get(1), words.subList(2, words.size()));
  }

  /** Returns it as one line of text. */
  public String line() {
    return host + " " + memory + " " + String.join(" ", addresses);
  }

  /**
   * Returns where to listen in a job of these sites: on loopback if they are one host, else in a
   * subnet that all are on, else at the first address. An address that another host has too, such
   * as that of a bridge for containers, is passed over.
   */
  public InetAddress listenAddress(List<Site> job) {
    List<Site> others = job.stream().filter(site -> !site.host.equals(host)).distinct().toList();
    if (others.isEmpty()) {
      return InetAddress.getLoopbackAddress();
    }
    List<String> usable =
        addresses.stream()
            .filter(own -> !addressOf(own).isLoopbackAddress())
            .filter(own -> others.stream().noneMatch(site -> site.addresses.contains(own)))
            .toList();
    if (usable.isEmpty()) {
      throw new JoinException(
          "the job spans hosts, but this one has no address of its own for the others to reach,"
              + " among "
              + addresses);
    }
    return addressOf(
        usable.stream()
            .filter(own -> others.stream().allMatch(site -> site.isOn(own)))
            .findFirst()
            .orElse(usable.getFirst()));
  }

  private boolean isOn(String subnet) {
    return addresses.stream().anyMatch(address -> holds(subnet, address));
  }
}
