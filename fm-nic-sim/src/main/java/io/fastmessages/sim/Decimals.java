package io.fastmessages.sim;

import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as people type them. A comma is refused, since 1,500 could be either of two. */
final class Decimals {
  static final String ADVICE = "write a number as 0.5 or 131072, with no comma, space or unit";

  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,18}");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

  private Decimals() {}

  /** Returns the value of {@code 25}, {@code 025}, {@code .5}, {@code 2.} or {@code 5e-1}. */
  static Optional<Number> parse(String text) {
    if (WHOLE.matcher(text).matches()) {
      return Optional.of(Long.valueOf(text));
    }
    return DECIMAL.matcher(text).matches() ? Optional.of(Double.valueOf(text)) : Optional.empty();
  }
}
