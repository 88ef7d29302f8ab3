package io.fastmessages.bench.result;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;

/** Records as JSON, with names in {@code snake_case} and absent values left out. */
public final class Json {
  /** Writes a value on one line. */
  public static final Gson COMPACT =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .disableHtmlEscaping()
          .create();

  private Json() {}

  /** Returns a value as indented lines. */
  public static String indented(Object value) {
    return COMPACT.newBuilder().setPrettyPrinting().create().toJson(value) + "\n";
  }
}
