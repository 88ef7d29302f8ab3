package io.fastmessages.bench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads saved results, and refuses what is not a whole run. */
final class StoredReport {
  private static final int MAX_MIB = 64;
  private static final String FOREIGN = "JSON, but not that of 'fm bench --json'";

  private record Header(int format) {}

  private StoredReport() {}

  static Report read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((MAX_MIB << 20) + 1);
      require(bytes.length <= MAX_MIB << 20, "larger than the limit of " + MAX_MIB + " MiB");
      return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(file + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new IllegalArgumentException(file + ": permission denied", e);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + ": not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + ": cannot be read (" + e.getMessage() + ")", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  static Report parse(String text) {
    JsonObject run = StrictJson.object(text);
    require(run.has("format") && (run.has("nic") || run.has("sweep")), FOREIGN);
    int format = StrictJson.bind(run, Header.class).format();
    require(
        format == Report.FORMAT,
        "the results' format is " + format + ", and this release reads format " + Report.FORMAT);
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
    Report report = StrictJson.bind(run, Report.class);
    requireFields(run.get("environment"), "environment", "jvm", "os", "cpu");
    requireInEach(
        run, "results", "contender", "case", "bytes", "ns", "like_placement", "samples_ns");
    requireInEach(run, "fits", "contender", "r_infinity_mbps", "levelled");
    requireInEach(run, "published", "figure", "published", "model", "unit", "use");
    check(report);
    return report;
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
    String clock = report.nic() == Platform.Nic.SIM ? "modelled" : "wall";
    require(report.clock().equals(clock), "\"clock\" must be " + clock + " on NIC " + report.nic());
    require(!report.results().isEmpty(), "the run has no results");
    Set<List<Object>> seen = new HashSet<>();
    for (Measurement result : report.results()) {
      String where = "results[" + seen.size() + "]";
      require(
          result.bytes() >= 0 && result.bytes() <= Plan.MAX_BYTES,
          where + " has an impossible size");
      require(
          isTime(result.ns())
              && !result.samplesNs().isEmpty()
              && result.samplesNs().stream().allMatch(StoredReport::isTime),
          where + " needs positive times in \"ns\" and \"samples_ns\"");
      require(
          result.cacheLineNs() == null || isTime(result.cacheLineNs()),
          where + " needs a positive time in \"cache_line_ns\"");
      require(
          seen.add(List.of(result.contender(), result.kind(), result.bytes())),
          where + " repeats an earlier result");
    }
  }

  /** From a picosecond to days, so that every ratio is finite. */
  private static boolean isTime(double ns) {
    return ns >= 1e-3 && ns <= 1e15;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
