package dev.plimsoll.model.spec;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes quantity, exact to 10⁻⁹: {@code whole + nanos / 10⁹}. Values and sums beyond a
 * {@code long} saturate.
 */
public record Quantity(long whole, int nanos) implements Comparable<Quantity> {
  public static final Quantity ZERO = new Quantity(0, 0);

  private static final int BILLION = 1_000_000_000;
  private static final int LONGEST_TEXT = 100;
  private static final Quantity MAX = new Quantity(Long.MAX_VALUE, 0);
  private static final Quantity MIN = new Quantity(-Long.MAX_VALUE, 0);
  private static final Pattern FORM =
      Pattern.compile(
          "([+-]?(?:\\d+\\.?\\d*|\\.\\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\\d{1,9}))?");

  public Quantity {
    if (nanos < 0 || nanos >= BILLION) {
      throw new IllegalArgumentException("nanos out of range: " + nanos);
    }
  }

  public static Quantity of(long whole) {
    return new Quantity(whole, 0);
  }

  /**
   * Reads {@code 128Mi}, {@code 1.5G}, {@code 12e6} or {@code 400m}.
   *
   * @throws NumberFormatException for anything that the API server would refuse
   */
  public static Quantity parse(String text) {
    Quantity quantity = tryParse(text);
    if (quantity == null) {
      throw new NumberFormatException(
          "\"" + text + "\" is not a Kubernetes quantity such as 512Mi, 2Gi or 500M");
    }
    return quantity;
  }

  /** As {@link #parse}, with null for invalid text. */
  public static @Nullable Quantity tryParse(String text) {
    Quantity plain = plain(text);
    if (plain != null) {
      return plain;
    }
    Matcher form = FORM.matcher(text);
    if (text.length() > LONGEST_TEXT || !form.matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(form.group(1));
    if (form.group(2) != null) {
      int power = 10 * ("KMGTPE".indexOf(form.group(2)) + 1);
      return round(number.multiply(BigDecimal.valueOf(1L << power)));
    }
    int exponent = 0;
    if (form.group(3) != null) {
      exponent = 3 * ("num kMGTPE".indexOf(form.group(3)) - 3);
    } else if (form.group(4) != null) {
      // Past these exponents every accepted number saturates, or rounds to one nano.
      exponent = Math.clamp(Long.parseLong(form.group(4)), -2 * LONGEST_TEXT, 2 * LONGEST_TEXT);
    }
    return round(number.scaleByPowerOfTen(exponent));
  }

  /** The forms of nearly all requests and limits, which need no decimals; null for any other. */
  private static @Nullable Quantity plain(String text) {
    long number = 0;
    int at = 0;
    for (;
        at < Math.min(text.length(), 18) && text.charAt(at) >= '0' && text.charAt(at) <= '9';
        at++) {
      number = number * 10 + (text.charAt(at) - '0');
    }
    boolean small = number <= Integer.MAX_VALUE;
    return at == 0
        ? null
        : switch (text.substring(at)) {
          case "" -> of(number);
          case "m" -> new Quantity(number / 1000, (int) (number % 1000) * 1_000_000);
          case "Mi" -> small ? of(number << 20) : null;
          case "Gi" -> small ? of(number << 30) : null;
          default -> null;
        };
  }

  private static Quantity round(BigDecimal value) {
    if (value.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) >= 0) {
      return value.signum() > 0 ? MAX : MIN;
    }
    BigDecimal exact = value.setScale(9, RoundingMode.UP);
    BigDecimal whole = exact.setScale(0, RoundingMode.FLOOR);
    return new Quantity(
        whole.longValueExact(), exact.subtract(whole).unscaledValue().intValueExact());
  }

  /** The whole number that Kubernetes uses: rounded away from zero, so {@code 400m} is 1. */
  public long value() {
    return nanos > 0 && whole >= 0 ? whole + 1 : whole;
  }

  /** Thousandths, rounded away from zero: how the scheduler counts CPU. */
  public long milliValue() {
    return round(decimal().movePointRight(3)).value();
  }

  /** Whether the true value was too large to hold. */
  public boolean saturated() {
    return equals(MAX) || equals(MIN);
  }

  public Quantity plus(Quantity other) {
    if (other.signum() == 0) {
      return this;
    }
    if (signum() == 0) {
      return other;
    }
    boolean small = Math.abs(whole) < 1L << 61 && Math.abs(other.whole) < 1L << 61;
    int sum = nanos + other.nanos;
    return small
        ? new Quantity(whole + other.whole + sum / BILLION, sum % BILLION)
        : round(decimal().add(other.decimal()));
  }

  public Quantity minus(Quantity other) {
    return round(decimal().subtract(other.decimal()));
  }

  public Quantity max(Quantity other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public int signum() {
    return whole == 0 ? Integer.signum(nanos) : Long.signum(whole);
  }

  public BigDecimal decimal() {
    return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(nanos, 9));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Quantity that && whole == that.whole && nanos == that.nanos;
  }

  /** Mixed, since the low 20 bits of nearly every memory size are zero. */
  @Override
  public int hashCode() {
    return (int) (((whole + nanos) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  @Override
  public int compareTo(Quantity other) {
    return whole != other.whole
        ? Long.compare(whole, other.whole)
        : Integer.compare(nanos, other.nanos);
  }

  /** Text that {@link #parse} reads back, with the largest binary suffix that leaves an integer. */
  @Override
  public String toString() {
    int step = nanos == 0 && whole != 0 ? Long.numberOfTrailingZeros(whole) / 10 : 0;
    return step == 0
        ? decimal().stripTrailingZeros().toPlainString()
        : (whole >> (10 * step)) + "" + "KMGTPE".charAt(step - 1) + "i";
  }
}
