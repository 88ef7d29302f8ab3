package io.fastmessages.sim;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * A machine's TOML text, read and checked.
 *
 * @param origin the file or built-in name, as messages cite it
 * @param values a checked value for every parameter
 * @param lines the line of each key that the text has
 */
record MachineFile(
    String origin,
    String text,
    String description,
    Map<String, Object> values,
    Map<String, Integer> lines) {
  private static final long FORMAT = 1;
  private static final int MOST_MIB = 1;
  private static final int MOST_MISSING_NAMED = 5;
  private static final String FORMAT_KEY = "format";
  private static final String DESCRIPTION_KEY = "description";

  static MachineFile builtIn(String name) {
    try (InputStream in = MachineFile.class.getResourceAsStream(name + ".toml")) {
      byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
      return parse(name, new String(bytes, StandardCharsets.UTF_8).lines().toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static MachineFile read(Path file) {
    return parse(file.toString(), TextFile.lines(file, MOST_MIB, MachineException::new));
  }

  private static MachineFile parse(String origin, List<String> source) {
    String text = String.join("\n", source) + "\n";
    TomlParseResult toml = Toml.parse(text);
    if (toml.hasErrors()) {
      throw TomlMistake.explain(origin, source, toml.errors().getFirst());
    }
    checkFormat(origin, toml);
    Map<String, Object> values = new HashMap<>();
    Map<String, Integer> lines = new HashMap<>();
    for (Map.Entry<List<String>, Object> entry : toml.entryPathSet()) {
      String key = Toml.joinKeyPath(entry.getKey());
      int line = line(toml, entry.getKey());
      String where = TextFile.where(origin, line);
      if (Parameters.has(key)) {
        values.put(key, Parameters.named(key).check(entry.getValue(), where));
        lines.put(key, line);
      } else if (key.equals(DESCRIPTION_KEY) && !toml.isString(key)) {
        throw new MachineException(where + "description must be text in quotes");
      } else if (!key.equals(DESCRIPTION_KEY) && !key.equals(FORMAT_KEY)) {
        List<String> known = new ArrayList<>(List.of(FORMAT_KEY, DESCRIPTION_KEY));
        known.addAll(Parameters.KEYS);
        throw Parameters.unknown(where, key, known);
      }
    }
    if (!toml.contains(FORMAT_KEY)) {
      throw incomplete(
          origin, toml.isEmpty() ? "it has no keys" : "format = " + FORMAT + " is missing");
    }
    addDefaults(origin, values);
    return new MachineFile(origin, text, toml.getString(DESCRIPTION_KEY, () -> ""), values, lines);
  }

  /** Comes before the keys, which a later format may have changed. */
  private static void checkFormat(String origin, TomlTable toml) {
    Object format = toml.get(FORMAT_KEY);
    if (format != null && Decimals.parse(format.toString()).orElse(0).doubleValue() != FORMAT) {
      throw new MachineException(
          TextFile.where(origin, line(toml, List.of(FORMAT_KEY)))
              + ("this release reads format " + FORMAT + ", not " + Parameter.show(format)));
    }
  }

  private static void addDefaults(String origin, Map<String, Object> values) {
    List<String> missing = new ArrayList<>();
    for (Parameter parameter : Parameters.ALL) {
      if (values.computeIfAbsent(parameter.key(), _ -> parameter.fallback()) == null) {
        missing.add(parameter.key());
      }
    }
    if (!missing.isEmpty()) {
      int named = Math.min(missing.size(), MOST_MISSING_NAMED);
      throw incomplete(
          origin,
          String.join(", ", missing.subList(0, named))
              + (named < missing.size() ? " and " + (missing.size() - named) + " more" : "")
              + (named == 1 ? " is missing" : " are missing"));
    }
  }

  /** Returns the text with some values replaced and its comments kept. */
  String textWith(Map<String, Object> changes) {
    if (changes.isEmpty()) {
      return text;
    }
    TomlParseResult toml = Toml.parse(text);
    changes.forEach(toml::set);
    String keys = String.join(", ", changes.keySet());
    return "# Changed, whatever their comments say of their source: " + keys + "\n" + toml.toToml();
  }

  /** Returns the start of a message about a key. */
  String where(String key) {
    Integer line = lines.get(key);
    return line == null ? origin + ": " : TextFile.where(origin, line);
  }

  private static int line(TomlTable toml, List<String> key) {
    return Objects.requireNonNull(toml.inputPositionOf(key)).line();
  }

  private static MachineException incomplete(String origin, String problem) {
    return new MachineException(
        origin + ": " + problem + "; `fm machines sparc-1995` prints a complete file");
  }
}
