package io.fastmessages.sim;

import io.fastmessages.nic.Nic;
import io.fastmessages.sim.lanai.Queues;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/**
 * One key of a machine file and the values it takes.
 *
 * @param fallback the value when a file leaves the key out, or null if it must not
 * @param choices the names that it takes, or none if it takes any
 */
record Parameter(
    String key,
    Kind kind,
    double least,
    double most,
    @Nullable Object fallback,
    List<String> choices) {
  enum Kind {
    NUMBER,
    WHOLE,
    TEXT
  }

  Parameter(String key, Kind kind, double least, double most, @Nullable Object fallback) {
    this(key, kind, least, most, fallback, List.of());
  }

  /** Returns this parameter with a fallback. */
  Parameter orElse(Object value) {
    return new Parameter(key, kind, least, most, value, choices);
  }

  /** Returns a parameter that takes one of some names, and falls back on the first. */
  static Parameter choice(String key, String... names) {
    return new Parameter(key, Kind.TEXT, 0, 0, names[0], List.of(names));
  }

  static Parameter name(String key) {
    return new Parameter(key, Kind.TEXT, 0, 0, null);
  }

  static Parameter number(String key, double least, double most) {
    return new Parameter(key, Kind.NUMBER, least, most, null);
  }

  static Parameter whole(String key, int least, int most) {
    return new Parameter(key, Kind.WHOLE, least, most, null);
  }

  static Parameter time(String key) {
    return number(key, 0, 1e9);
  }

  static Parameter rate(String key) {
    return number(key, 0.01, 1e6);
  }

  static Parameter count(String key) {
    return whole(key, 0, 1_000_000);
  }

  static Parameter packet(String key) {
    return whole(key, Nic.MIN_PACKET_BYTES, Queues.MOST_PACKET_BYTES);
  }

  /** Returns the value that {@code given} stands for. {@code where} starts the refusal. */
  Object check(Object given, String where) {
    Object value = given;
    if (kind != Kind.TEXT && given instanceof String text) {
      value = Decimals.parse(text.strip()).map(Object.class::cast).orElse(text);
    }
    if (!takes(value)) {
      String advice = kind != Kind.TEXT && value instanceof String ? "; " + Decimals.ADVICE : "";
      throw new MachineException(
          where + key + " must be " + expectation() + ", not " + show(value) + advice);
    }
    return value;
  }

  private boolean takes(Object value) {
    if (kind == Kind.TEXT) {
      return value instanceof String text
          && (choices.isEmpty() ? !text.isBlank() : choices.contains(text));
    }
    return value instanceof Number number
        && number.doubleValue() >= least
        && number.doubleValue() <= most
        && (kind == Kind.NUMBER || number.doubleValue() == number.longValue());
  }

  static String show(Object value) {
    return switch (value) {
      case String text -> TextFile.quote(text);
      case TomlArray _ -> "a list";
      case TomlTable _ -> "a table";
      default -> value.toString();
    };
  }

  private String expectation() {
    return switch (kind) {
      case TEXT -> choices.isEmpty() ? "a name" : String.join(" or ", choices);
      case NUMBER -> "a number from " + plain(least) + " to " + plain(most);
      case WHOLE -> "a whole number from " + plain(least) + " to " + plain(most);
    };
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
