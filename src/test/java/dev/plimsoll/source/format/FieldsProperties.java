package dev.plimsoll.source.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

class FieldsProperties {
  /** The fields run past their ends, to take in 31 February, 24:00:00 and leap seconds. */
  @Property(seed = "7", tries = 2000)
  void aTimeIsReadAsTheJdkReadsIt(
      @ForAll @IntRange(min = 2, max = 9999) int year,
      @ForAll @IntRange(max = 13) int month,
      @ForAll @IntRange(max = 32) int day,
      @ForAll @IntRange(max = 24) int hour,
      @ForAll @IntRange(max = 60) int minute,
      @ForAll @IntRange(max = 60) int second) {
    String text =
        String.format(
            Locale.ROOT, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month, day, hour, minute, second);
    JsonNode object = JsonNodeFactory.instance.objectNode().put("time", text);
    Instant expected;
    try {
      expected = Instant.parse(text);
    } catch (DateTimeParseException noTime) {
      assertThatThrownBy(() -> Fields.time(object, "time")).isInstanceOf(FormatException.class);
      return;
    }
    assertThat(Fields.time(object, "time")).isEqualTo(expected);
  }
}
