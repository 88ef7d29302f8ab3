package io.fastmessages.bench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads saved results, and refuses what is not a whole run. Gson alone would leave nulls. */
final class StoredReport {
  private static final int MAX_MIB = 64;
  private static final String FOREIGN = "not the JSON of one run of 'fm bench --json'";

  private StoredReport() {}

  static Report read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((MAX_MIB << 20) + 1);
      require(bytes.length <= MAX_MIB << 20, "larger than the limit of " + MAX_MIB + " MiB");
      return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(file + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + ": not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + ": cannot be read (" + e + ")", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  static Report parse(String text) {
    try {
      JsonElement root = JsonParser.parseString(text);
      require(root.isJsonObject() && root.getAsJsonObject().has("format"), FOREIGN);
      JsonObject run = root.getAsJsonObject();
      require(
          run.get("format").equals(Json.COMPACT.toJsonTree(Report.FORMAT)),
          "the results' format is "
              + run.get("format")
              + ", and this release reads format "
              + Report.FORMAT);
      require(!run.has("sweep"), "a sweep, not one run; take a run out with jq '.runs[0].run'");
      requireFields(
          run,
          "the run",
          "date",
          "nic",
          "clock",
          "set",
          "environment",
          "effort",
          "results",
          "fits",
          "published");
      Report report = Json.COMPACT.fromJson(run, Report.class);
      requireFields(run.get("environment"), "environment", "jvm", "os", "cpu");
      requireInEach(
          run, "results", "contender", "case", "bytes", "ns", "like_placement", "samples_ns");
      requireInEach(run, "fits", "contender", "r_infinity_mbps");
      requireInEach(run, "published", "figure", "published", "unit", "use");
      check(report);
      return report;
    } catch (JsonParseException | NumberFormatException e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      // Gson's advice is for programmers.
      String fault =
          cause.lines().findFirst().orElse("").replaceFirst("Use JsonReader.* accept ", "");
      throw new IllegalArgumentException(FOREIGN + ": " + fault, e);
    }
  }

  private static void requireInEach(JsonObject run, String array, String... fields) {
    int index = 0;
    for (JsonElement element : run.getAsJsonArray(array)) {
      requireFields(element, array + "[" + index++ + "]", fields);
    }
  }

  private static void requireFields(JsonElement element, String where, String... fields) {
    for (String field : fields) {
      require(
          element instanceof JsonObject object
              && object.has(field)
              && !object.get(field).isJsonNull(),
          where + " lacks \"" + field + "\"");
    }
  }

  private static void check(Report report) {
    require(report.nic() != null, "\"nic\" is not one that this release knows");
    String clock = report.nic() == Platform.Nic.SIM ? "modelled" : "wall";
    require(report.clock().equals(clock), "\"clock\" must be " + clock + " on NIC " + report.nic());
    require(!report.results().isEmpty(), "the run has no results");
    require(
        report.fits().stream().allMatch(fit -> fit.contender() != null),
        "a fit names an unknown contender");
    Set<List<Object>> seen = new HashSet<>();
    for (Measurement result : report.results()) {
      String where = "results[" + seen.size() + "]";
      require(
          result.contender() != null && result.kind() != null,
          where + " names an unknown contender or case");
      require(
          result.bytes() >= 0 && result.bytes() <= Plan.MAX_BYTES,
          where + " has an impossible size");
      require(
          isTime(result.ns())
              && !result.samplesNs().isEmpty()
              && result.samplesNs().stream().allMatch(StoredReport::isTime),
          where + " needs positive times in \"ns\" and \"samples_ns\"");
      require(
          seen.add(List.of(result.contender(), result.kind(), result.bytes())),
          where + " repeats an earlier result");
    }
  }

  /** From a picosecond to days, so that every ratio is finite. */
  private static boolean isTime(@Nullable Double ns) {
    return ns != null && ns >= 1e-3 && ns <= 1e15;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
