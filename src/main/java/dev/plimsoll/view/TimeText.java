package dev.plimsoll.view;

import dev.plimsoll.model.InputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the durations and times that people type. */
public final class TimeText {
  private static final Pattern DURATION_PART =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(ms|s|m|h|d)");
  private static final Pattern DURATION =
      Pattern.compile("(?:" + DURATION_PART.pattern() + "){1,5}");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  private TimeText() {}

  /** {@code 15s}, {@code 1h30m}, or a bare number of seconds, as kubectl takes them. */
  public static Duration duration(String text) {
    String full = text.matches("\\d+") ? text + "s" : text;
    if (!DURATION.matcher(full).matches()) {
      throw new InputException("\"" + text + "\" is not a duration such as 15s, 5m or 1h30m");
    }
    return Duration.ofMillis(
        DURATION_PART
            .matcher(full)
            .results()
            .mapToLong(
                part ->
                    Math.round(
                        Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0L)))
            .sum());
  }

  /**
   * RFC 3339, a date and time taken as UTC, Unix seconds, {@code now}, or {@code -2h} for "ago".
   */
  public static Instant time(String text) {
    if (text.equals("now") || text.matches("(now)?-\\d.*")) {
      return Instant.now()
          .minus(
              text.equals("now") ? Duration.ZERO : duration(text.substring(text.indexOf('-') + 1)));
    }
    if (text.matches("\\d{9,11}")) {
      return Instant.ofEpochSecond(Long.parseLong(text));
    }
    String iso = text.strip().replaceFirst(" ?UTC$", "Z").replace(' ', 'T');
    try {
      return iso.matches(".*T.*[Zz+-].*")
          ? OffsetDateTime.parse(iso).toInstant()
          : LocalDateTime.parse(iso).toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException notATime) {
      throw new InputException(
          "\""
              + text
              + "\" is not a time such as 2026-12-25T03:12:00Z, \"2026-12-25 03:12\" (UTC) or -2h");
    }
  }
}
