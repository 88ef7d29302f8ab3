package io.fastmessages.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Reader;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tomlj.Toml;
import org.tomlj.TomlTable;

/** Files that users have stored keep opening, and keep their meaning. */
class StoredFilesTest {
  private Path stored(String name) throws URISyntaxException {
    return Path.of(getClass().getResource("stored/" + name).toURI());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sparc-1995", "pci-1998", "myrinet-2000", "atm-1995", "format-1"})
  void aMachineOpensWithEveryValueThatItHas(String name) throws Exception {
    Path file = stored(name + ".toml");
    Machine machine = Machine.load(file.toString());
    TomlTable toml = Toml.parse(file);
    assertThat(machine.description()).isEqualTo(toml.getString("description"));
    assertThat(toml.dottedKeySet().stream().filter(key -> key.contains(".")))
        .hasSizeGreaterThanOrEqualTo(30)
        .allSatisfy(key -> assertThat(machine.value(key)).isEqualTo(toml.get(key).toString()));
  }

  @Test
  void aMachineWithOnlyTheRequiredKeysRunsOnTheSameDefaults() throws Exception {
    Machine machine = Machine.load(stored("format-1.toml").toString());
    var defaults = new Properties();
    try (Reader reader = Files.newBufferedReader(stored("defaults.properties"))) {
      defaults.load(reader);
    }
    assertThat(defaults)
        .isNotEmpty()
        .allSatisfy((key, value) -> assertThat(machine.value((String) key)).isEqualTo(value));
    assertThat(Measure.latency(machine, 16)).isBetween(24.0, 24.5);
  }

  @Test
  void aTopologyOpensWithItsCablesSpeedsAndRoutes() throws Exception {
    Topology ring = Topology.of(stored("ring.topology").toString(), 4, 16, 0);
    assertThat(ring.neighbours(0)).containsExactly(1, 3);
    assertThat(ring.speed(3)).isEqualTo(0.5);
    assertThat(ring.route(3, 1)).containsExactly(3, 0, 1);
  }
}
