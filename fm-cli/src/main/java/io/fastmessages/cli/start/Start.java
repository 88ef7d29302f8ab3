package io.fastmessages.cli.start;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the start scripts run. */
final class Start {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private Start() {}

  /**
   * Takes a mode and then the command's arguments. Mode {@code print} prints what must stand
   * between {@code java} and those arguments, a word to a line, for a shell that can replace itself
   * with that JVM. Mode {@code spawn} runs it as a child.
   */
  public static void main(String[] args) throws InterruptedException {
    List<String> arguments = List.of(args).subList(1, args.length);
    try {
      var installation = new Installation(Path.of(System.getProperty("java.class.path")));
      List<String> line = new CommandJvm(installation, arguments, System.getenv()).line();
      if (args[0].equals("print")) {
        System.out.println(String.join("\n", line));
      } else {
        System.exit(spawn(line, arguments));
      }
    } catch (IOException e) {
      System.err.println("fm: cannot start: " + e);
      System.exit(1);
    }
  }

  /** Windows would split and expand a command line again, so the words go through a file. */
  private static int spawn(List<String> line, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(line);
    words.addAll(arguments);
    Path file = Files.createFile(Path.of(System.getProperty("java.io.tmpdir"), uniqueName()));
    file.toFile().deleteOnExit();
    String text = String.join("\n", words.stream().map(Start::quoted).toList()) + "\n";
    Files.write(file, text.getBytes(Charset.forName(System.getProperty("native.encoding"))));
    Process command = new ProcessBuilder(JAVA, "@" + file).inheritIO().start();
    // Ctrl-C reaches both JVMs, and the prompt must not return until the command has tidied up.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> command.onExit().join()));
    return command.waitFor();
  }

  /** The JDK's names for temporary files need a seed, for which Windows lists every network. */
  static String uniqueName() {
    return "fm-" + ProcessHandle.current().pid() + "-" + System.nanoTime();
  }

  private static String quoted(String word) {
    String escaped = word.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
