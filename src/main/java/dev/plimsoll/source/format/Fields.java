package dev.plimsoll.source.format;

import dev.plimsoll.model.spec.Quantity;
import dev.plimsoll.model.spec.Resources;
import dev.plimsoll.text.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.POJONode;

/** Typed access to the tree that a {@link Shape} kept. Absent text is empty. */
public final class Fields {
  private static final Pattern BARE_OFFSET = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");

  private static final String USUAL_TIME = "0000-00-00T00:00:00Z";

  private Fields() {}

  public static String text(JsonNode object, String field) {
    return text(object.path(field));
  }

  public static String text(JsonNode value) {
    return value.isValueNode() && !value.isNull() ? value.asString() : "";
  }

  public static @Nullable String textOrNull(JsonNode object, String field) {
    String text = text(object, field);
    return text.isEmpty() ? null : text;
  }

  public static boolean flag(JsonNode object, String field, boolean byDefault) {
    String text = text(object, field);
    return text.isEmpty() ? byDefault : Boolean.parseBoolean(text);
  }

  public static int integer(JsonNode object, String field, int byDefault) {
    Long number = number(object, field);
    return number == null ? byDefault : Math.clamp(number, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  /** A whole number. Values from 2⁶³ are negative, as the kubelet's eviction manager reads them. */
  public static @Nullable Long number(JsonNode object, String field) {
    String text = text(object, field);
    try {
      return text.isEmpty() ? null : wholeNumber(text);
    } catch (NumberFormatException | ArithmeticException notANumber) {
      throw new FormatException(field + " is " + quote(text) + ", not a whole number");
    }
  }

  /** Also reads the exponent form in which tools such as jq rewrite large numbers. */
  static long wholeNumber(String text) {
    if (text.length() <= 18 && digits(text, 0, text.length()) >= 0) {
      return Long.parseLong(text);
    }
    BigDecimal number = new BigDecimal(text);
    if (Math.abs((long) number.scale()) > 40 || number.precision() - number.scale() > 20) {
      throw new NumberFormatException();
    }
    BigInteger whole = number.toBigInteger();
    // A counter that wrapped below zero is just under 2^64, which a float rounds up to that.
    return whole.signum() > 0 && whole.bitLength() > Long.SIZE ? -1 : whole.longValue();
  }

  public static @Nullable Double decimal(JsonNode object, String field) {
    String text = text(object, field);
    try {
      return text.isEmpty() ? null : Double.valueOf(text);
    } catch (NumberFormatException notANumber) {
      throw new FormatException(field + " is " + quote(text) + ", not a number");
    }
  }

  /** An RFC 3339 time, also as YAML libraries rewrite it. Go's zero time is none. */
  public static @Nullable Instant time(JsonNode object, String field) {
    if (object.path(field) instanceof POJONode value
        && value.getPojo() instanceof Instant decoded) {
      return decoded;
    }
    String text = text(object, field);
    if (text.isEmpty() || text.startsWith("0001-")) {
      return null;
    }
    Instant usual = wholeSecondInUtc(text);
    if (usual != null) {
      return usual;
    }
    try {
      Instant time =
          Instant.parse(BARE_OFFSET.matcher(text.replace(' ', 'T')).replaceFirst("$1:$2"));
      if (Character.isDigit(text.charAt(0))) {
        return time;
      }
    } catch (DateTimeParseException notATime) {
      // Reported below, like a year of more than four digits.
    }
    throw new FormatException(field + " is " + quote(text) + ", not a time");
  }

  public static @Nullable Quantity quantity(JsonNode object, String field) {
    String text = text(object, field).strip();
    Quantity quantity = Quantity.tryParse(text);
    if (quantity == null && !text.isEmpty()) {
      throw new FormatException(
          field + " is " + quote(text) + ", not a quantity such as 512Mi or 2Gi");
    }
    return quantity;
  }

  public static Resources resources(JsonNode object) {
    if (object.isEmpty()) {
      return Resources.NONE;
    }
    Map<String, Quantity> amounts = new HashMap<>();
    for (String name : object.propertyNames()) {
      Quantity amount = quantity(object, name);
      if (amount != null) {
        amounts.put(name, amount);
      }
    }
    return new Resources(amounts);
  }

  public static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new HashMap<>();
    object.properties().forEach(field -> texts.put(field.getKey(), text(field.getValue())));
    return texts;
  }

  public static <T> List<T> list(JsonNode array, Function<JsonNode, T> element) {
    if (!array.isArray() || array.isEmpty()) {
      return List.of();
    }
    // Most lists have one element, and setting up a stream would cost more than reading it.
    List<T> elements = new ArrayList<>(array.size());
    for (int at = 0; at < array.size(); at++) {
      elements.add(element.apply(array.path(at)));
    }
    return List.copyOf(elements);
  }

  public static boolean any(JsonNode array, Predicate<JsonNode> test) {
    for (int at = 0; at < array.size(); at++) {
      if (test.test(array.path(at))) {
        return true;
      }
    }
    return false;
  }

  /**
   * The form of nearly all of Kubernetes' times, read without the JDK's far slower parser; null for
   * any other.
   */
  private static @Nullable Instant wholeSecondInUtc(String text) {
    if (text.length() != USUAL_TIME.length()) {
      return null;
    }
    for (int at = 0; at < text.length(); at++) {
      char wanted = USUAL_TIME.charAt(at);
      if (wanted == '0' ? digits(text, at, at + 1) < 0 : text.charAt(at) != wanted) {
        return null;
      }
    }
    try {
      return LocalDateTime.of(
              (int) digits(text, 0, 4),
              (int) digits(text, 5, 7),
              (int) digits(text, 8, 10),
              (int) digits(text, 11, 13),
              (int) digits(text, 14, 16),
              (int) digits(text, 17, 19))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException leapSecondOrNoTime) {
      return null;
    }
  }

  /** The value of up to 18 digits; −1 if there is any other character. */
  private static long digits(String text, int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      int digit = text.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  private static String quote(String text) {
    return '"' + Words.printable(text.length() > 40 ? text.substring(0, 40) + "…" : text) + '"';
  }
}
