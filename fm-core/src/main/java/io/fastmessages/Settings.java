package io.fastmessages;

import io.fastmessages.spelling.Spelling;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Immutable limits and tuning for endpoints. Start from {@link #defaults()}. */
public final class Settings {
  private static final Settings DEFAULTS = new Settings(new EnumMap<>(Key.class));

  private enum Key {
    LINGER("linger_ms", 10_000, 0, Long.MAX_VALUE / 1_000_000),
    BACKLOG_CAP("backlog_cap_bytes", 256 << 20, 0, Long.MAX_VALUE),
    MAX_MESSAGE("max_message_bytes", 256 << 20, 0, Long.MAX_VALUE),
    RING("ring_bytes", 0, 0, 1 << 30),
    JOIN_TIMEOUT("join_timeout_ms", 60_000, 0, Long.MAX_VALUE / 1_000_000),
    WAITING("waiting", Waiting.values()),
    ENCRYPTION("encryption", Encryption.values()),
    SILENCE_TIMEOUT("silence_timeout_ms", 10_000, 3_000, Long.MAX_VALUE / 1_000_000),
    LOCAL_NIC("local_nic", LocalNic.values());

    final String text;
    final long initial;
    final long least;
    final long most;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
    final List<String> choices;

    Key(String text, long initial, long least, long most) {
      this.text = text;
      this.initial = initial;
      this.least = least;
      this.most = most;
      choices = List.of();
    }

    /** A choice among constants, of which the first is the default. */
    Key(String text, Enum<?>[] constants) {
      this.text = text;
      initial = 0;
      least = 0;
      most = constants.length - 1L;
      choices = Arrays.stream(constants).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    }
  }

  /** The smallest ring that {@link #withRingBytes} accepts. */
  public static final int MIN_RING_BYTES = 1024;

  private final EnumMap<Key, Long> changed;

  private Settings(EnumMap<Key, Long> changed) {
    this.changed = changed;
  }

  /** Returns the settings that apply when none are given. */
  public static Settings defaults() {
    return DEFAULTS;
  }

  /** Returns the keys that {@link #with} accepts. */
  public static List<String> keys() {
    return Arrays.stream(Key.values()).map(key -> key.text).toList();
  }

  /** Returns how long {@code close} waits for the backlog to drain: 10 s by default. */
  public Duration linger() {
    return Duration.ofMillis(get(Key.LINGER));
  }

  /** Returns a copy with another {@link #linger}, in whole milliseconds. */
  public Settings withLinger(Duration linger) {
    return with(Key.LINGER, linger.toMillis());
  }

  /** Returns the backlog past which a send that cannot wait throws: 256 MiB by default. */
  public long backlogCapBytes() {
    return get(Key.BACKLOG_CAP);
  }

  /** Returns a copy with another {@link #backlogCapBytes}. */
  public Settings withBacklogCapBytes(long bytes) {
    return with(Key.BACKLOG_CAP, bytes);
  }

  /** Returns the longest message that a {@link Handler} takes: 256 MiB by default. */
  public long maxMessageBytes() {
    return get(Key.MAX_MESSAGE);
  }

  /** Returns a copy with another {@link #maxMessageBytes}. */
  public Settings withMaxMessageBytes(long bytes) {
    return with(Key.MAX_MESSAGE, bytes);
  }

  /** Returns the size of each shared-memory ring, or 0 to suit it to the number of ranks. */
  public int ringBytes() {
    return (int) get(Key.RING);
  }

  /** Returns a copy with another {@link #ringBytes}: a power of two from 1 KiB to 1 GiB, or 0. */
  public Settings withRingBytes(int bytes) {
    return with(Key.RING, bytes);
  }

  /** Returns how long joining waits for the other ranks: 60 s by default. */
  public Duration joinTimeout() {
    return Duration.ofMillis(get(Key.JOIN_TIMEOUT));
  }

  /** Returns a copy with another {@link #joinTimeout}, in whole milliseconds. */
  public Settings withJoinTimeout(Duration timeout) {
    return with(Key.JOIN_TIMEOUT, timeout.toMillis());
  }

  /** Returns how a shared-memory rank waits: {@link Waiting#BACKOFF} by default. */
  public Waiting waiting() {
    return Waiting.valueOf(chosen(Key.WAITING));
  }

  /** Returns a copy with another {@link #waiting}. */
  public Settings withWaiting(Waiting waiting) {
    return choose(Key.WAITING, waiting.name());
  }

  /** Returns which network traffic is encrypted: {@link Encryption#AUTO} by default. */
  public Encryption encryption() {
    return Encryption.valueOf(chosen(Key.ENCRYPTION));
  }

  /** Returns a copy with another {@link #encryption}. */
  public Settings withEncryption(Encryption encryption) {
    return choose(Key.ENCRYPTION, encryption.name());
  }

  /** Returns the time within which a cut network link is reported: 10 s by default. */
  public Duration silenceTimeout() {
    return Duration.ofMillis(get(Key.SILENCE_TIMEOUT));
  }

  /** Returns a copy with another {@link #silenceTimeout}, in whole milliseconds, at least 3 s. */
  public Settings withSilenceTimeout(Duration timeout) {
    return with(Key.SILENCE_TIMEOUT, timeout.toMillis());
  }

  /** Returns what joins a cluster's ranks on one host: {@link LocalNic#SHM} by default. */
  public LocalNic localNic() {
    return LocalNic.valueOf(chosen(Key.LOCAL_NIC));
  }

  /** Returns a copy with another {@link #localNic}. */
  public Settings withLocalNic(LocalNic nic) {
    return choose(Key.LOCAL_NIC, nic.name());
  }

  private String chosen(Key key) {
    return key.choices.get((int) get(key)).toUpperCase(Locale.ROOT);
  }

  private Settings choose(Key key, String name) {
    int index = key.choices.indexOf(name.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new IllegalArgumentException(
          key.text + " takes one of " + key.choices + ", not '" + name + "'");
    }
    return with(key, index);
  }

  /**
   * Returns a copy with one setting changed, given as text.
   *
   * @throws IllegalArgumentException naming the nearest key, or the values that the key takes
   */
  public Settings with(String key, String value) {
    int index = keys().indexOf(key);
    if (index < 0) {
      throw new IllegalArgumentException(
          "unknown setting '" + key + "'; the nearest is '" + Spelling.nearest(key, keys()) + "'");
    }
    if (!Key.values()[index].choices.isEmpty()) {
      return choose(Key.values()[index], value);
    }
    try {
      return with(Key.values()[index], Long.parseLong(value.strip()));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(key + " takes a whole number, not '" + value + "'", e);
    }
  }

  private Settings with(Key key, long value) {
    if (value < key.least || value > key.most) {
      throw new IllegalArgumentException(
          key.text + " must be from " + key.least + " to " + key.most + ", not " + value);
    }
    if (key == Key.RING && value != 0 && (value < MIN_RING_BYTES || Long.bitCount(value) != 1)) {
      throw new IllegalArgumentException(
          key.text + " must be a power of two of at least " + MIN_RING_BYTES + ", not " + value);
    }
    var copy = new EnumMap<>(changed);
    copy.put(key, value);
    return new Settings(copy);
  }

  private long get(Key key) {
    return changed.getOrDefault(key, key.initial);
  }

  @Override
  public String toString() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Key key : Key.values()) {
      values.put(key.text, key.choices.isEmpty() ? get(key) : key.choices.get((int) get(key)));
    }
    return values.toString();
  }
}
