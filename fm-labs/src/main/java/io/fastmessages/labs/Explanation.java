package io.fastmessages.labs;

import io.fastmessages.PeerClosedException;
import io.fastmessages.sim.DeadlockException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts whatever ended a check into a student's terms, with the line of their file. */
record Explanation(Set<String> studentClasses) {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_REPORT_LINES = 12;

  static List<Throwable> causes(Throwable problem) {
    return Stream.iterate(problem, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .toList();
  }

  String of(Throwable problem) {
    List<Throwable> causes = causes(problem);
    Throwable root = causes.getLast();
    for (Throwable cause : causes) {
      if (cause instanceof CheckFailure || cause instanceof Budget.Overrun) {
        return cause.getMessage() + where(cause);
      }
      if (cause instanceof DeadlockException deadlock) {
        return "The ranks wait for something that will never happen. Check that every message"
            + " that is awaited is sent, and that its handler ends the wait.\n"
            + shortened(deadlock.report());
      }
    }
    return switch (root) {
      case OutOfMemoryError _ ->
          "Your code ran out of memory. Look for an array or a collection that grows without end."
              + where(root);
      case StackOverflowError _ ->
          "Your code overflowed the stack. Look for a method that calls itself without end.";
      case PeerClosedException _ ->
          "A rank returned while another still needed it: " + root.getMessage() + where(root);
      case UnsupportedOperationException _ when root.getMessage() != null ->
          "Not done yet: " + root.getMessage() + where(root);
      default -> "The run ended with " + root + where(root);
    };
  }

  private static String shortened(String report) {
    long more = report.lines().count() - MAX_REPORT_LINES;
    return report.lines().limit(MAX_REPORT_LINES).collect(Collectors.joining("\n"))
        + (more > 0 ? "\n... and " + more + " more lines" : "");
  }

  private String where(Throwable problem) {
    return where(problem, frame -> studentClasses.contains(frame.getClassName()));
  }

  static String where(Throwable problem, Predicate<StackTraceElement> isStudents) {
    return Stream.of(problem.getStackTrace())
        .filter(frame -> isStudents.test(frame) && frame.getLineNumber() > 0)
        .findFirst()
        .map(frame -> "\nSee " + frame.getFileName() + ", line " + frame.getLineNumber() + ".")
        .orElse("");
  }
}
