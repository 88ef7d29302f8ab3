package io.fastmessages.sim;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.TomlParseError;

/** Turns the parser's complaint into one that shows the line and says how to write it. */
final class TomlMistake {
  private static final Pattern ASSIGNMENT = Pattern.compile("[\\w.]++\\s*+=\\s*+(.*)");
  private static final Pattern NUMBER = Pattern.compile("[-+.\\d]");
  private static final Pattern FOREIGN = Pattern.compile("[^\\t -~]");

  private TomlMistake() {}

  static MachineException explain(String origin, List<String> lines, TomlParseError error) {
    int number = Math.clamp(error.position().line(), 1, lines.size());
    String line = lines.get(number - 1).split("#", 2)[0].strip();
    String complaint = String.valueOf(error.getMessage());
    return new MachineException(
        TextFile.where(origin, number)
            + ("cannot read " + TextFile.quote(line) + ": ")
            + (complaint.startsWith("Unexpected") ? advice(line, complaint) : complaint));
  }

  private static String advice(String line, String complaint) {
    if (line.isEmpty()) {
      return complaint;
    }
    // Such as a no-break space or a curly quote, which look like the right thing.
    Matcher foreign = FOREIGN.matcher(line);
    if (foreign.find() && line.lastIndexOf('"', foreign.start()) < 0) {
      int character = line.codePointAt(foreign.start());
      String name = Objects.toString(Character.getName(character), "unassigned");
      return "retype it without U+%04X (%s)".formatted(character, name.toLowerCase(Locale.ROOT));
    }
    Matcher assignment = ASSIGNMENT.matcher(line);
    if (!assignment.matches()) {
      return "a line is key = value, [table] or # comment";
    }
    String value = assignment.group(1);
    if (value.isEmpty()) {
      return "the value is missing";
    }
    if (NUMBER.matcher(value).lookingAt()) {
      return Decimals.ADVICE;
    }
    return value.startsWith("\"") ? complaint : "write text in quotes, as \"fm\"";
  }
}
