package dev.plimsoll.source.prometheus;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Collects samples for {@code promtool tsdb create-blocks-from openmetrics}. */
final class OpenMetrics {
  private final Map<String, SortedMap<Instant, Number>> series;
  private final Map<String, String> labels;

  OpenMetrics() {
    this(new TreeMap<>(), Map.of());
  }

  private OpenMetrics(Map<String, SortedMap<Instant, Number>> series, Map<String, String> labels) {
    this.series = series;
    this.labels = labels;
  }

  /**
   * The same collection, with labels added to whatever is put through the result. An empty value
   * removes one.
   */
  OpenMetrics with(String... namesAndValues) {
    Map<String, String> more = new TreeMap<>(labels);
    for (int index = 0; index < namesAndValues.length; index += 2) {
      more.put(namesAndValues[index], namesAndValues[index + 1]);
    }
    more.values().removeIf(String::isEmpty);
    return new OpenMetrics(series, more);
  }

  void put(String metric, Number value, Instant time) {
    String name =
        labels.entrySet().stream()
            .map(
                label ->
                    label.getKey()
                        + "=\""
                        + label
                            .getValue()
                            .replace("\\", "\\\\")
                            .replace("\"", "\\\"")
                            .replace("\n", "\\n")
                        + '"')
            .collect(Collectors.joining(",", metric + "{", "}"));
    series.computeIfAbsent(name, _ -> new TreeMap<>()).put(time, value);
  }

  String text() {
    StringBuilder text = new StringBuilder();
    series.forEach(
        (name, samples) ->
            samples.forEach(
                (time, value) ->
                    text.append(
                        name
                            + " "
                            + value
                            + " "
                            + BigDecimal.valueOf(time.toEpochMilli(), 3)
                            + "\n")));
    return text + "# EOF\n";
  }
}
