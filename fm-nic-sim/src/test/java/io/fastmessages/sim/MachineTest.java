package io.fastmessages.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MachineTest {
  private final Machine sparc = Machine.load("sparc-1995");
  @TempDir private Path directory;

  private String save(String text) throws IOException {
    return Files.writeString(directory.resolve("mine.toml"), text).toString();
  }

  private static List<String> values(Machine machine) {
    return machine.keys().stream().map(machine::value).toList();
  }

  @Test
  void everyBuiltInParameterHasAUnitAndASource() {
    for (String name : Machine.names()) {
      Machine machine = Machine.load(name);
      assertThat(machine.text().lines().filter(line -> line.matches("\\w+ = .*")).skip(2))
          .hasSameSizeAs(machine.keys())
          .allMatch(line -> line.matches(".*# .+ \\((published|assumed|assumed, fitted)\\)"));
    }
  }

  @Test
  void changesSurviveBeingPrintedAndLoadedWithTheirComments() throws IOException {
    Machine changed =
        sparc.with("link.mbps", "12.5").with("lanai.program", "a.B$C").with("lanai.mhz", "1_000");
    Machine loaded = Machine.load(save(changed.text()));
    assertThat(values(loaded)).isEqualTo(values(changed)).isNotEqualTo(values(sparc));
    assertThat(loaded.value("lanai.program")).isEqualTo("a.B$C");
    assertThat(loaded.text()).contains("# MB/s in each direction");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", " \t\n\n"})
  void aByteOrderMarkTabsAndOtherLineEndsGiveTheSameMachine(String lineEnd) throws IOException {
    String text = "\uFEFF" + sparc.text().replace(" = ", "\t=\t").replace("\n", lineEnd);
    assertThat(values(Machine.load(save(text)))).isEqualTo(values(sparc));
  }

  @Test
  void numbersInQuotesGiveTheSameMachine() throws IOException {
    String quoted =
        sparc
            .text()
            .replaceAll("(?m)^(\\w+) = ([-.\\d]+) ", "$1 = \"$2\" ")
            .replace("format = 1", "format = \"1\"");
    assertThat(quoted).contains("mhz = \"25\"");
    assertThat(values(Machine.load(save(quoted)))).isEqualTo(values(sparc));
  }

  @ParameterizedTest
  @CsvSource({".5,0.5", "2.,2", "025,25", "+5e-1,0.5", "1_000,1000", "' 80 ',80"})
  void aChangeTakesANumberHoweverItIsSpelled(String typed, double value) {
    assertThat(sparc.with("link.mbps", typed).number("link.mbps")).isEqualTo(value);
  }

  @Test
  void whatIsNoMachineFileIsRefusedWithTheCause() throws IOException {
    Path wide = Files.writeString(directory.resolve("wide"), sparc.text(), StandardCharsets.UTF_16);
    assertThatThrownBy(() -> Machine.load(wide.toString()))
        .hasMessageEndingWith("save it as UTF-8");
    assertThatThrownBy(() -> Machine.load(directory.toString()))
        .hasMessageEndingWith("a directory, not a file");
    assertThatThrownBy(() -> Machine.load(save(""))).hasMessageContaining("it has no keys");
    assertThatThrownBy(() -> Machine.load(save(sparc.text() + "#".repeat(1 << 20))))
        .hasMessageEndingWith("limit of 1 MiB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mhz = 25            | mzh = 25           | unknown key 'lanai.mzh'; the nearest is 'lanai.mhz'
          mhz = 25            | mhz = 0            | lanai.mhz must be a number from 0.01 to 1000000, not 0
          mhz = 25            | mhz = nan          | lanai.mhz must be a number
          mhz = 25            | mhz = "2,5"        | not '2,5'; write a number as 0.5
          mhz = 25            | mhz = 25 MHz       | cannot read 'mhz = 25 MHz': write a number as
          mhz = 25            | mhz = 2,5          | with no comma
          mhz = 25            | mhz =              | the value is missing
          mhz = 25            | mhz: 25            | a line is key = value
          mhz = 25            | mhz =\u00a025      | without U+00A0 (no-break space)
          mhz = 25            | MHZ = 25           | 'lanai.MHZ'; the nearest is 'lanai.mhz'
          mhz = 25            | program = "fm"     | previously defined at line
          program = "fm"      | program = fm       | write text in quotes
          program = "fm"      | program = “fm”     | left double quotation mark
          send_slots = 8      | send_slots = 2.5   | must be a whole number
          format = 1          | format = 2         | reads format 1, not 2
          sram_bytes = 131072 | sram_bytes = 40000 | which need 41152
          program = "fm"      | program = "FM"     | the nearest is 'fm'
          """)
  void aBadLineIsRefusedWithFileLineAndCause(String good, String bad, String cause)
      throws IOException {
    long line = sparc.text().lines().takeWhile(text -> !text.startsWith(good)).count() + 1;
    String file = save(sparc.text().replace(good, bad));
    assertThatThrownBy(() -> Myrinet.create(file, 2))
        .isInstanceOf(MachineException.class)
        .hasMessageStartingWith(file + ":" + line + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aMissingKeyIsNamed() throws IOException {
    String file = save(sparc.text().replace("mhz = 25", "#"));
    assertThatThrownBy(() -> Machine.load(file)).hasMessageContaining("lanai.mhz is missing");
    assertThatThrownBy(() -> Machine.load(save("format = 1\nhost.send_ns = 1")))
        .hasMessageContainingAll(": host.receive_ns, host.credit_ns, ", " more are missing");
  }

  @Test
  void aBadChangeIsRefused() {
    assertThatThrownBy(() -> sparc.with("mhz", "1")).hasMessageEndingWith("is 'lanai.mhz'");
    assertThatThrownBy(() -> sparc.with("link.mbps", "1,5")).hasMessageContaining("'1,5'");
    assertThatThrownBy(() -> sparc.with("link.mbps", "")).hasMessageContaining("a number");
  }

  @Test
  void anUnknownMachineIsRefusedWithTheNearest() {
    assertThatThrownBy(() -> Machine.load("pci1998")).hasMessageEndingWith("is 'pci-1998'");
  }
}
