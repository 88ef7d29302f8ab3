import io.fastmessages.Network;
import io.fastmessages.Settings;
import io.fastmessages.net.Cluster;

void main() {
  try (Network network = Cluster.create(2, Settings.defaults().with("encryption", "always"))) {
    network.run(
        fm -> {
          int[] heard = {0};
          fm.register(0, message -> heard[0] = message.receiveInt());
          fm.send4(1 - fm.rank(), 0, 42, 0, 0, 0);
          fm.extractUntil(() -> heard[0] == 42);
        });
  }
  IO.println("swapped a number over TLS");
}
