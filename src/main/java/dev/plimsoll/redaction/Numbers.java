package dev.plimsoll.redaction;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Other integers in the same order, for the label values that {@code Gt} and {@code Lt} compare.
 */
final class Numbers {
  private static final long FIRST = 1L << 56;
  private static final long STEP = 1L << 36;

  private final NavigableMap<Long, Long> order = new TreeMap<>();
  private final Map<String, String> given = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** Null for text that is no integer. */
  @Nullable String of(String text) {
    try {
      long number = Long.parseLong(text);
      return given.computeIfAbsent(text, _ -> spell(place(number)));
    } catch (NumberFormatException noInteger) {
      return null;
    }
  }

  private long place(long number) {
    Map.Entry<Long, Long> below = order.floorEntry(number);
    Map.Entry<Long, Long> above = order.ceilingEntry(number);
    long place;
    if (below == null) {
      place = above == null ? FIRST : above.getValue() - STEP;
    } else {
      place = above == null ? below.getValue() + STEP : (below.getValue() + above.getValue()) / 2;
    }
    order.put(number, place);
    return place;
  }

  /** {@code 7} and {@code 007} are one number, but two values to a selector. */
  private String spell(long place) {
    String text = Long.toString(place);
    while (!taken.add(text)) {
      text = "0" + text;
    }
    return text;
  }
}
