package io.fastmessages.sim;

import io.fastmessages.spelling.Spelling;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/**
 * The parameters of a simulated machine: rates, clocks, sizes and instruction counts. Immutable.
 */
public final class Machine {
  private static final List<String> NAMES =
      List.of("sparc-1995", "pci-1998", "myrinet-2000", "atm-1995");
  private static final Map<String, MachineFile> BUILT_IN = new ConcurrentHashMap<>();

  private final String name;
  private final MachineFile file;
  private final Map<String, Object> changes;

  private Machine(String name, MachineFile file, Map<String, Object> changes) {
    this.name = name;
    this.file = file;
    this.changes = changes;
  }

  /** Returns the names of the built-in machines. */
  public static List<String> names() {
    return NAMES;
  }

  /**
   * Returns a built-in machine, or else the one in a TOML file.
   *
   * @throws MachineException naming the file, the line and the cause
   */
  public static Machine load(String nameOrFile) {
    if (NAMES.contains(nameOrFile)) {
      return new Machine(
          nameOrFile, BUILT_IN.computeIfAbsent(nameOrFile, MachineFile::builtIn), Map.of());
    }
    Path path = TextFile.find(nameOrFile).orElseThrow(() -> notFound(nameOrFile));
    return new Machine(nameOrFile, MachineFile.read(path), Map.of());
  }

  private static MachineException notFound(String name) {
    return new MachineException(
        "no machine or file '%s'; the nearest machine is '%s'"
            .formatted(name, Spelling.nearest(name, NAMES)));
  }

  /**
   * Returns a copy with one parameter changed. A number is written as in the file, a name without
   * quotes.
   *
   * @throws MachineException naming the nearest key, or the values that the key takes
   */
  public Machine with(String key, String value) {
    Parameter parameter = Parameters.named(key.strip());
    Object parsed = value.strip();
    if (parameter.kind() != Parameter.Kind.TEXT) {
      TomlParseResult toml = Toml.parse("value = " + parsed);
      if (!toml.hasErrors() && toml.size() == 1) {
        parsed = Objects.requireNonNull(toml.get("value"));
      }
    }
    var changed = new LinkedHashMap<>(changes);
    changed.put(parameter.key(), parameter.check(parsed, ""));
    return new Machine(name, file, changed);
  }

  /** Returns the name or file that it was loaded by. */
  public String name() {
    return name;
  }

  /** Returns the file's description, which may be empty. */
  public String description() {
    return file.description();
  }

  /** Returns the machine as commented TOML, which {@link #load} reads back from a file. */
  public String text() {
    return file.textWith(changes);
  }

  /** Returns the keys that {@link #with} accepts. */
  public List<String> keys() {
    return Parameters.KEYS;
  }

  /** Returns what {@link #with} has changed, in order. */
  public Map<String, String> changes() {
    Map<String, String> texts = new LinkedHashMap<>();
    changes.forEach((key, value) -> texts.put(key, value.toString()));
    return Collections.unmodifiableMap(texts);
  }

  /** Returns a parameter as text. */
  public String value(String key) {
    return get(key).toString();
  }

  /** Returns a numeric parameter, in the unit that its key names. */
  public double number(String key) {
    if (get(key) instanceof Number number) {
      return number.doubleValue();
    }
    throw refuse(key, "not a number");
  }

  /** Returns a parameter that is a count or a size. */
  public int integer(String key) {
    return (int) number(key);
  }

  /** Returns the exception for a value that cannot work, with the file and line it came from. */
  public MachineException refuse(String key, String problem) {
    return new MachineException(
        (changes.containsKey(key) ? "" : file.where(key)) + key + ": " + problem);
  }

  private Object get(String key) {
    Object value = changes.getOrDefault(key, file.values().get(key));
    if (value == null) {
      throw Parameters.unknown("", key, keys());
    }
    return value;
  }

  @Override
  public String toString() {
    return changes.isEmpty() ? name : name + " with " + changes;
  }
}
