package io.fastmessages.cli;

import static io.fastmessages.cli.Outcome.fm;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunProgramFormsTest {
  @TempDir Path directory;

  @Test
  void aCompactFileRunsUnderANameThatNoClassCouldHave() throws IOException {
    String file = Sources.write(directory, "2 Hello (1).java", "void main() { IO.println(7); }");
    assertThat(fm("run", "-n", "1", file).cleanLines()).containsExactly("7");
  }

  @Test
  void utf16WithoutAByteOrderMarkIsRefusedByName() throws IOException {
    Path file = directory.resolve("Wide.java");
    Files.writeString(file, "void main() {}", StandardCharsets.UTF_16LE);
    assertThat(fm("run", "-n", "1", file.toString()).refusal()).contains("save it as UTF-8");
  }

  @Test
  void runsAPackagedClassWhateverItsFileIsCalledAndHoweverItIsSaved() throws IOException {
    String file =
        Sources.write(
            directory,
            "my program.java",
            """
            \uFEFFpackage a.b;\r
            class Helper {}\r
            public class Main {\r
              public static void main(String[] args) { System.out.println("é"); }\r
            }\
            """);
    assertThat(fm("run", "-n", "2", file).cleanLines()).containsExactly("é", "é");
  }

  @Test
  void runsAnInheritedInstanceMain() throws IOException {
    String file =
        Sources.write(
            directory,
            "Main.java",
            "class Main extends Base {} class Base { void main() { IO.println(getClass()); } }");
    assertThat(fm("run", "-n", "1", file).cleanLines()).containsExactly("class Main");
  }

  @Test
  void aProgramSeesTheLayers() throws IOException {
    String file =
        Sources.compact(
            directory,
            """
            void main() {
              IO.println(io.fastmessages.layers.match.Matcher.of(fm).endpoint().rank());
            }
            """);
    assertThat(fm("run", "-n", "2", file).cleanLines()).containsExactlyInAnyOrder("0", "1");
  }

  @Test
  void passesArgumentsUntouched() throws IOException {
    String file =
        Sources.compact(directory, "void main(String[] args) { IO.println(List.of(args)); }");
    Outcome run =
        fm("run", "-n", "1", file, "--", "-n", "--help", "", "@" + file, "\"a b\"", "${HOME}");
    assertThat(run.cleanLines())
        .containsExactly("[--, -n, --help, , @" + file + ", \"a b\", ${HOME}]");
  }

  @Test
  void runsAClassFromAWildcardOfJarsWithItsResources() throws IOException {
    String classes =
        Sources.javac(
            Sources.compact(
                directory,
                """
                void main() throws Exception {
                  try (var in = getClass().getResourceAsStream("/word.txt")) {
                    IO.println(new String(in.readAllBytes()) + fm.rank());
                  }
                }\
                """));
    Files.writeString(Path.of(classes, "word.txt"), "rank ");
    String[] jar = {"cf", directory.resolve("app.jar").toString(), "-C", classes, "."};
    assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, jar))
        .isZero();
    String path = directory + "/*" + File.pathSeparator + System.getProperty("fm.library");
    assertThat(fm("run", "-n", "2", "-cp", path, "Program").cleanLines())
        .containsExactlyInAnyOrder("rank 0", "rank 1");
  }

  @Test
  void showsTheJdkToAProgramButNotTheCommandsLibraries() throws IOException {
    String file =
        Sources.compact(
            directory,
            """
            void main() throws Exception {
              IO.println(java.sql.Types.INTEGER + RandomGenerator.getDefault().nextInt(1));
              Class.forName("picocli.CommandLine");
            }\
            """);
    Outcome run = fm("run", "-n", "1", file);
    assertThat(run.out()).isEqualToIgnoringNewLines("4");
    assertThat(run.err()).contains("ClassNotFoundException: picocli.CommandLine");
  }

  @Test
  void showsCompileErrorsAsJavacDoes() throws IOException {
    String file = Sources.write(directory, "Bad.java", "void main() {\n  int x = \"one\";\n}\n");
    Outcome run = fm("run", "-n", "2", file);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith(file + ":2: error: incompatible types").contains("^");
    assertThat(run.err()).doesNotContain("Exception");
  }

  @Test
  void namesTheCauseWhenThereIsNothingToRun() throws IOException {
    assertThat(fm("run", "-n", "2", "Absent.java").refusal()).contains("no such file: Absent.java");
    assertThat(fm("run", "-n", "2", "Absent").refusal()).contains("no class Absent");
    assertThat(fm("run", "-n", "2", Sources.write(directory, "A.java", "class A {}")).refusal())
        .contains("no main method in A");
    assertThat(fm("run", "-n", "2", Sources.write(directory, "B.java", "")).refusal())
        .contains("declares no class");
    Path wide = Files.writeString(directory.resolve("C.java"), "void main() {}", UTF_16);
    assertThat(fm("run", "-n", "2", wide.toString()).refusal()).contains("not UTF-8");
    Sources.write(directory, "D.class", "not a class file");
    assertThat(fm("run", "-n", "2", "-cp", directory.toString(), "D").refusal())
        .contains("cannot load class D");
  }
}
