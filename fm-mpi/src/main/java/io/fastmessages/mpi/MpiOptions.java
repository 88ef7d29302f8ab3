package io.fastmessages.mpi;

import io.fastmessages.layers.match.MatchOptions;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.spelling.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * How a session works. Every rank of a job must use the same options.
 *
 * @param synchronousSends whether standard and ready sends wait for their receive, which exposes
 *     programs that rely on buffering
 * @param progressThread whether a thread advances transfers between calls; the simulator ignores it
 * @param match how data moves, or null to take the endpoint's matcher as it is
 */
public record MpiOptions(
    boolean synchronousSends, boolean progressThread, @Nullable MatchOptions match) {
  private static final String PREFIX = "fm.mpi.";
  private static final List<String> NAMES =
      List.of(
          "synchronous",
          "progress",
          "gather",
          "inPlace",
          "rendezvous",
          "eagerBytes",
          "unexpectedBytes");

  /** Returns the options of a program that sets none. */
  public static MpiOptions defaults() {
    return new MpiOptions(false, false, null);
  }

  /** Returns the options that the system properties {@code fm.mpi.*} give. */
  static MpiOptions fromSystemProperties() {
    return from(System.getProperties());
  }

  static MpiOptions from(Properties given) {
    for (String key : given.stringPropertyNames()) {
      if (key.startsWith(PREFIX) && !NAMES.contains(key.substring(PREFIX.length()))) {
        String nearest = Spelling.nearest(key.substring(PREFIX.length()), NAMES);
        throw new MpiError(
            ErrorClass.ARG, "there is no option " + key + "; the nearest is " + PREFIX + nearest);
      }
    }
    MatchOptions usual = MatchOptions.defaults();
    MatchOptions match =
        usual
            .withTechniques(
                flag(given, "gather", usual.gather()),
                flag(given, "inPlace", usual.inPlace()),
                flag(given, "rendezvous", usual.rendezvous()))
            .withLimits(
                (int) bytes(given, "eagerBytes", usual.eagerBytes(), 1 << 30),
                bytes(given, "unexpectedBytes", usual.unexpectedBytes(), Long.MAX_VALUE));
    return new MpiOptions(
        flag(given, "synchronous", false),
        flag(given, "progress", false),
        match.equals(usual) ? null : match);
  }

  private static boolean flag(Properties given, String name, boolean usual) {
    String text = given.getProperty(PREFIX + name, String.valueOf(usual));
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "" -> true;
      case "false" -> false;
      default -> throw badValue(name, "true or false", text);
    };
  }

  private static long bytes(Properties given, String name, long usual, long most) {
    String text = given.getProperty(PREFIX + name, String.valueOf(usual));
    long value;
    try {
      value = Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      value = -1;
    }
    if (value < 0 || value > most) {
      throw badValue(name, "a number of bytes from 0 to " + most, text);
    }
    return value;
  }

  private static MpiError badValue(String name, String wanted, String text) {
    return new MpiError(
        ErrorClass.ARG, "%s%s must be %s, not '%s'".formatted(PREFIX, name, wanted, text));
  }

  /** Returns these options with every standard and ready send synchronous, or not. */
  public MpiOptions withSynchronousSends(boolean on) {
    return new MpiOptions(on, progressThread, match);
  }

  /** Returns these options with or without a progress thread. */
  public MpiOptions withProgressThread(boolean on) {
    return new MpiOptions(synchronousSends, on, match);
  }
}
