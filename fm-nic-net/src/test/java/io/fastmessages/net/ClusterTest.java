package io.fastmessages.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Encryption;
import io.fastmessages.Endpoint;
import io.fastmessages.JoinException;
import io.fastmessages.LocalNic;
import io.fastmessages.Network;
import io.fastmessages.PeerClosedException;
import io.fastmessages.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
  private static final Settings DEFAULTS = Settings.defaults();
  private static final Settings HASTY = DEFAULTS.withJoinTimeout(Duration.ofMillis(300));
  private static final Credentials CREDENTIALS = Credentials.generate();

  @TempDir Path directory;

  /** Has every rank send its number to every rank, and returns the sum that came. */
  private static int sum(Endpoint fm) {
    int[] seen = new int[2];
    fm.register(
        0,
        message -> {
          seen[0]++;
          seen[1] += message.receiveInt();
        });
    for (int peer = 0; peer < fm.size(); peer++) {
      fm.send4(peer, 0, fm.rank(), 0, 0, 0);
    }
    fm.extractUntil(() -> seen[0] == fm.size());
    return seen[1];
  }

  /** Returns what became of each process: its sum, or why it could not join. */
  private static List<String> outcomes(int processes, IntFunction<Endpoint> join) {
    List<CompletableFuture<String>> started = new ArrayList<>();
    IntStream.range(0, processes)
        .forEach(
            process ->
                started.add(
                    CompletableFuture.supplyAsync(
                        () -> outcome(join, process), Thread.ofPlatform().daemon()::start)));
    return started.stream().map(CompletableFuture::join).toList();
  }

  private static String outcome(IntFunction<Endpoint> join, int process) {
    try (Endpoint fm = join.apply(process)) {
      return "sum " + sum(fm);
    } catch (JoinException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static List<InetSocketAddress> freeAddresses(int count) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    if (count == 0) {
      return new ArrayList<>();
    }
    try (var socket = new ServerSocket(0, 1, loopback)) {
      List<InetSocketAddress> addresses = freeAddresses(count - 1);
      addresses.add(new InetSocketAddress(loopback, socket.getLocalPort()));
      return addresses;
    }
  }

  @Test
  void ranksOfOneJvmTalk() {
    try (Network network = Cluster.create(3)) {
      network.run(fm -> assertThat(sum(fm)).isEqualTo(3));
    }
  }

  @ParameterizedTest
  @EnumSource(LocalNic.class)
  void jobsFollowEachOtherInADirectoryAndLeaveNothing(LocalNic nic) {
    Settings settings = DEFAULTS.withLocalNic(nic);
    IntFunction<Endpoint> twice =
        rank -> {
          Cluster.join(directory, rank, 3, settings).close();
          return Cluster.join(directory, rank, 3, settings);
        };
    assertThat(outcomes(3, twice)).containsOnly("sum 3");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aJobOfOneTalksToItself() {
    assertThat(outcomes(1, rank -> Cluster.join(directory, rank, 1))).containsOnly("sum 0");
  }

  @Test
  void jobsOfDifferentNamesShareADirectory() {
    assertThat(
            outcomes(5, i -> Cluster.join(directory, "j" + i % 2, i / 2, 3 - i % 2, DEFAULTS, "")))
        .containsExactly("sum 3", "sum 1", "sum 3", "sum 1", "sum 3");
  }

  @Test
  void anEarlierJobsFilesAreIgnoredAndSweptAway() throws IOException {
    String old = "0123456789abcdef";
    Files.createFile(directory.resolve("fm-join.job.call." + old));
    Files.writeString(directory.resolve("fm-join.job.card." + old + ".0.1.ff"), "a m\nsize 9\n");
    Files.writeString(directory.resolve("fm-join.job.summary." + old + ".0"), "a a m\nb b m\n");
    Path other = Files.createFile(directory.resolve("notes.txt"));
    assertThatThrownBy(() -> Cluster.join(directory, 1, 2, HASTY))
        .hasMessageContaining("missing ranks [0] of 2");
    assertThat(outcomes(2, rank -> Cluster.join(directory, rank, 2))).containsOnly("sum 1");
    assertThat(directory.toFile().listFiles()).containsExactly(other.toFile());
  }

  @Test
  void aTimeoutListsTheMissingRanks() {
    assertThatThrownBy(() -> Cluster.join(directory, 0, 3, HASTY))
        .hasMessageContainingAll("join_timeout_ms", "missing ranks [1, 2] of 3");
    assertThatThrownBy(() -> Cluster.join(directory, 1, 3, HASTY))
        .hasMessageContaining("missing ranks [0, 2] of 3");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anotherSizeIsRefusedWithBothValues() {
    assertThat(outcomes(2, rank -> Cluster.join(directory, rank, 2 + rank)))
        .allSatisfy(outcome -> assertThat(outcome).contains("size 2", "rank 1 has size 3"));
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aRankTakenTwiceIsRefused() {
    assertThat(outcomes(3, process -> Cluster.join(directory, Math.min(process, 1), 3)))
        .allSatisfy(outcome -> assertThat(outcome).contains("rank 1 is taken twice"));
    assertThat(outcomes(2, _ -> Cluster.join(directory, 0, 2)))
        .allSatisfy(outcome -> assertThat(outcome).contains("rank 0 is taken twice"));
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDirectoryThatOthersCanWriteToIsRefused() throws IOException {
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(() -> Cluster.join(directory, 0, 2)).hasMessageContaining("other users");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 4})
  void ranksWithKnownAddressesNeedNoDirectoryAndShareMemoryIfBothMay(int onlyTcp)
      throws IOException {
    List<InetSocketAddress> addresses = freeAddresses(4);
    IntFunction<Endpoint> join =
        rank ->
            Cluster.join(
                addresses,
                rank,
                CREDENTIALS,
                rank < 4 - onlyTcp ? DEFAULTS : DEFAULTS.withLocalNic(LocalNic.NET));
    assertThat(outcomes(4, join)).containsOnly("sum 6");
  }

  @Test
  void ranksAtKnownAddressesOfOneHostEndUpWithNoSocket() throws IOException {
    List<InetSocketAddress> addresses = freeAddresses(2);
    IntFunction<Endpoint> join =
        rank -> {
          Endpoint fm = Cluster.join(addresses, rank, CREDENTIALS);
          InetSocketAddress own = addresses.get(rank);
          assertThatThrownBy(() -> new Socket(own.getAddress(), own.getPort()).close())
              .isInstanceOf(ConnectException.class);
          return fm;
        };
    assertThat(outcomes(2, join)).containsOnly("sum 1");
  }

  @Test
  void aRankThatChangedOverToSharedMemoryNoticesThatAllHaveClosed() throws IOException {
    List<InetSocketAddress> addresses = freeAddresses(3);
    Settings onlyTcp = DEFAULTS.withLocalNic(LocalNic.NET);
    Thread.ofPlatform().daemon().start(() -> joinAndLeave(addresses, 1, DEFAULTS));
    Thread.ofPlatform().daemon().start(() -> joinAndLeave(addresses, 2, onlyTcp));
    try (Endpoint fm = Cluster.join(addresses, 0, CREDENTIALS)) {
      assertThatThrownBy(() -> fm.extractUntil(() -> false))
          .isInstanceOf(PeerClosedException.class);
    }
  }

  @Test
  void ranksAtKnownAddressesRefuseAnotherEncryptionWithBothValues() throws IOException {
    List<InetSocketAddress> addresses = freeAddresses(2);
    List<Settings> settings = List.of(DEFAULTS, DEFAULTS.withEncryption(Encryption.OFF));
    assertThat(outcomes(2, rank -> Cluster.join(addresses, rank, CREDENTIALS, settings.get(rank))))
        .anySatisfy(
            outcome -> assertThat(outcome.toLowerCase(Locale.ROOT)).contains("auto", "off"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void listsOfDifferentLengthsAreRefusedWithBothSizes(int longer) throws IOException {
    List<InetSocketAddress> all = freeAddresses(3);
    IntFunction<Endpoint> join =
        rank -> Cluster.join(rank == longer ? all : all.subList(0, 2), rank, CREDENTIALS);
    List<String> outcomes = outcomes(2, join);
    assertThat(outcomes.get(longer)).contains("job size 3, but rank " + (1 - longer) + " has 2");
    assertThat(outcomes.get(1 - longer)).contains("job size 2, but rank " + longer + " has 3");
  }

  @Test
  @Tag("slow")
  void aHandshakeThatIsNeverAnsweredFailsTheJoin() throws IOException {
    try (var mute = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      List<InetSocketAddress> right = freeAddresses(3);
      List<InetSocketAddress> wrong = new ArrayList<>(right);
      wrong.set(1, (InetSocketAddress) mute.getLocalSocketAddress());
      Settings settings = DEFAULTS.withJoinTimeout(Duration.ofSeconds(2)).withLinger(Duration.ZERO);
      for (int rank : List.of(0, 1)) {
        Thread.ofPlatform().daemon().start(() -> joinAndLeave(right, rank, settings));
      }
      assertThatThrownBy(() -> Cluster.join(wrong, 2, CREDENTIALS, settings))
          .hasMessageContaining("did not answer within join_timeout_ms");
    }
  }

  private static void joinAndLeave(List<InetSocketAddress> addresses, int rank, Settings settings) {
    try {
      Cluster.join(addresses, rank, CREDENTIALS, settings).close();
    } catch (JoinException _) {
      // It depends on which rank gives up first.
    }
  }

  @Test
  void aRankWhoseAddressIsSilentIsListedAsMissing() throws IOException {
    List<InetSocketAddress> addresses = freeAddresses(3);
    assertThatThrownBy(() -> Cluster.join(addresses, 1, CREDENTIALS, HASTY))
        .hasMessageContaining("missing ranks [0, 2] of 3");
  }

  @Test
  void aRankWhoseAddressIsTakenIsRefused() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var address = new InetSocketAddress(taken.getInetAddress(), taken.getLocalPort());
      assertThatThrownBy(() -> Cluster.join(List.of(address), 0, CREDENTIALS))
          .hasMessageContaining("rank 0 cannot listen");
    }
  }
}
