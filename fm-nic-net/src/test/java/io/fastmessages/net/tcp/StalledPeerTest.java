package io.fastmessages.net.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Encryption;
import io.fastmessages.Endpoint;
import io.fastmessages.Settings;
import io.fastmessages.UndeliveredException;
import io.fastmessages.job.Rank;
import io.fastmessages.net.gate.Gate;
import io.fastmessages.net.gate.Keys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StalledPeerTest {
  @Test
  void closeReportsWhatAStoppedPeerHasNotTaken() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Settings settings = Settings.defaults().withLinger(Duration.ZERO);
    // The kernel accepts connections and nobody reads them, as for a stopped process.
    try (var stopped = new ServerSocket(0, 8, loopback)) {
      var gate = new Gate(Keys.withoutTls(), 1, 2, Encryption.OFF);
      TcpNic nic = TcpNic.bind(1, 2, new InetSocketAddress(loopback, 0), gate, settings);
      nic.start(
          Map.of(0, new InetSocketAddress(loopback, stopped.getLocalPort()), 1, nic.address()));
      Endpoint endpoint = new Rank(nic, settings).endpoint();
      for (int i = 0; i < 3; i++) {
        endpoint.send4(0, 1, i, 0, 0, 0);
      }
      assertThatThrownBy(endpoint::close)
          .hasMessageContaining("at most 3 to rank 0")
          .isInstanceOfSatisfying(
              UndeliveredException.class, report -> assertThat(report.count()).isEqualTo(3));
    }
  }
}
