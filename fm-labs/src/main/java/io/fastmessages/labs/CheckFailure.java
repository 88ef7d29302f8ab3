package io.fastmessages.labs;

import java.util.Locale;
import java.util.Optional;

/** Fails a check, with a message for the student. It may be thrown by a rank or a handler. */
public final class CheckFailure extends RuntimeException {
  /** Formats the message as {@link String#format} does, alike in every locale. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public CheckFailure(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }

  /** Returns the one among the causes of a problem, if there is one. */
  public static Optional<CheckFailure> behind(Throwable problem) {
    return Explanation.causes(problem).stream()
        .filter(CheckFailure.class::isInstance)
        .map(CheckFailure.class::cast)
        .findFirst();
  }

  /** Returns the message, and the line of the student's file that led to it. */
  public String advice() {
    return getMessage() + Explanation.where(this, CheckFailure::isStudents);
  }

  /** A skeleton's main only starts the experiment, and is never the place to look. */
  private static boolean isStudents(StackTraceElement frame) {
    return !frame.getClassName().matches("(io\\.fastmessages|java|jdk)\\..*")
        && !frame.getMethodName().equals("main");
  }

  /** Fails the check unless {@code holds}. */
  public static void require(boolean holds, String format, Object... arguments) {
    if (!holds) {
      throw new CheckFailure(format, arguments);
    }
  }
}
