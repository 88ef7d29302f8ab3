package io.fastmessages.bench.result;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads saved JSON, and says where and how it is damaged. Left alone, Gson takes an unknown name
 * for null, "yes" for false and 16.5 for 16, and its messages are for programmers.
 */
final class StrictJson {
  private static final int QUOTED_CHARS = 30;
  private static final Pattern OBJECT_START = Pattern.compile("\uFEFF?\\s*\\{");
  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

  private StrictJson() {}

  /** Returns the one object that the text holds. */
  static JsonObject object(String text) {
    if (text.replace('\uFEFF', ' ').isBlank()) {
      throw new IllegalArgumentException("it is empty; did the run fail?");
    }
    var reader = new JsonReader(new StringReader(text));
    try {
      if (JsonParser.parseReader(reader) instanceof JsonObject object) {
        requireEnd(reader);
        return object;
      }
    } catch (JsonParseException e) {
      if (OBJECT_START.matcher(text).lookingAt()) {
        boolean cut = e.getCause() instanceof EOFException || !text.stripTrailing().endsWith("}");
        throw new IllegalArgumentException(
            (cut ? "it is cut off at " : "malformed JSON at ") + position(reader), e);
      }
    }
    throw new IllegalArgumentException(
        "not what 'fm bench --json' prints: it starts with '" + quote(text.strip()) + "'");
  }

  private static void requireEnd(JsonReader reader) {
    try {
      var _ = reader.peek(); // Throws at anything but the end.
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "more text follows the results at " + position(reader) + "; a file holds one run", e);
    }
  }

  private static String position(JsonReader reader) {
    return POSITION.matcher(reader.toString()).results().findFirst().orElseThrow().group();
  }

  private static String quote(String text) {
    String start = text.substring(0, Math.min(text.length(), QUOTED_CHARS)).split("\\R", 2)[0];
    return start.replaceAll("[\\p{Cc}\\p{Cf}]", "") + (start.length() < text.length() ? "..." : "");
  }

  /** Returns the object as a record, if each value that it has is of its field's type. */
  static <T extends Record> T bind(JsonObject object, Class<T> type) {
    checkFields(object, type, "");
    try {
      return Json.COMPACT.fromJson(object, type);
    } catch (JsonParseException | NumberFormatException e) {
      throw new IllegalArgumentException("a value cannot be read: " + e.getMessage(), e);
    }
  }

  private static void checkFields(JsonObject object, Class<?> type, String prefix) {
    for (Field field : type.getDeclaredFields()) {
      SerializedName given = field.getAnnotation(SerializedName.class);
      String name =
          given == null ? Json.COMPACT.fieldNamingStrategy().translateName(field) : given.value();
      JsonElement value = object.get(name);
      boolean absent = value == null || (value.isJsonNull() && !field.getType().isPrimitive());
      if (!absent && !Modifier.isStatic(field.getModifiers())) {
        check(Objects.requireNonNull(value), field.getGenericType(), prefix + name);
      }
    }
  }

  private static void check(JsonElement value, Type type, String where) {
    if (type instanceof ParameterizedType list) {
      require(value.isJsonArray(), value, where, "a list");
      int index = 0;
      for (JsonElement element : value.getAsJsonArray()) {
        check(element, list.getActualTypeArguments()[0], where + "[" + index++ + "]");
      }
    } else if (type instanceof Class<?> record && record.isRecord()) {
      require(value.isJsonObject(), value, where, "an object");
      checkFields(value.getAsJsonObject(), record, where + ".");
    } else {
      checkScalar(value, (Class<?>) type, where);
    }
  }

  private static void checkScalar(JsonElement value, Class<?> type, String where) {
    String text = value.isJsonPrimitive() ? value.getAsString() : "";
    if (type == String.class) {
      require(value.isJsonPrimitive(), value, where, "a text");
    } else if (type == boolean.class) {
      require(text.equals("true") || text.equals("false"), value, where, "true or false");
    } else if (type.isEnum()) {
      List<String> names = Stream.of(type.getEnumConstants()).map(String::valueOf).toList();
      require(names.contains(text), value, where, "one of " + String.join(", ", names));
    } else {
      double number = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
      require(Double.isFinite(number), value, where, "a number");
      if (type != double.class && type != Double.class) {
        double most = type == int.class || type == Integer.class ? Integer.MAX_VALUE : 0x1p63;
        require(
            number == Math.rint(number) && Math.abs(number) <= most,
            value,
            where,
            "a whole number in range");
      }
    }
  }

  private static void require(boolean holds, JsonElement value, String where, String wanted) {
    if (!holds) {
      throw new IllegalArgumentException(
          where + " is " + quote(value.toString()) + ", and must be " + wanted);
    }
  }
}
