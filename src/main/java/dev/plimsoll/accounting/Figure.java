package dev.plimsoll.accounting;

import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Words;
import java.time.Instant;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A size with its certainty and source.
 *
 * @param bytes null exactly when it is unknown
 * @param note why it is unknown, a bound or an estimate; otherwise empty
 */
public record Figure(
    @Nullable Long bytes, Certainty certainty, Origin origin, @Nullable Instant time, String note) {

  public static Figure measured(long bytes, Origin origin, @Nullable Instant time) {
    return new Figure(bytes, Certainty.MEASURED, origin, time, "");
  }

  public static Figure derived(long bytes, Origin origin, @Nullable Instant time) {
    return new Figure(bytes, Certainty.DERIVED, origin, time, "");
  }

  public static Figure unknown(Origin origin, String reason) {
    return new Figure(null, Certainty.UNKNOWN, origin, null, reason);
  }

  /** Unknown because of the state of a part. */
  public static Figure unknown(Status status) {
    return unknown(status.origin(), status.describe());
  }

  /** The same size, with less certainty. An unknown figure stays as it is. */
  public Figure as(Certainty weaker, String why) {
    return bytes == null ? this : new Figure(bytes, weaker, origin, time, why);
  }

  /** This figure, as an estimate if the input that it was computed from is one. */
  Figure limitedBy(Figure input) {
    return input.certainty == Certainty.ESTIMATE && exact() != null
        ? as(Certainty.ESTIMATE, input.note)
        : this;
  }

  public boolean known() {
    return bytes != null;
  }

  /** The size, unless it is unknown, a bound or an estimate. */
  public @Nullable Long exact() {
    return certainty == Certainty.MEASURED || certainty == Certainty.DERIVED ? bytes : null;
  }

  /** For laying out known figures only: never show the result of an unknown one. */
  public long orZero() {
    return bytes == null ? 0 : bytes;
  }

  /** {@code 1.9 GiB}, {@code ≥ 81 MiB} or {@code unknown}. */
  public String brief() {
    return format(Bytes::brief);
  }

  public String format(LongFunction<String> size) {
    return bytes == null ? "unknown" : certainty.sign() + size.apply(bytes);
  }

  /** Where it came from and when, or why it is missing. */
  public String source() {
    if (bytes == null) {
      return note;
    }
    return (certainty == Certainty.MEASURED ? "" : "from ")
        + origin.label()
        + (time == null ? "" : ", " + Words.time(time))
        + (note.isEmpty() ? "" : "; " + note);
  }

  /** How well a figure is known. */
  public enum Certainty {
    /** Reported as it is. */
    MEASURED(""),
    /** Exact arithmetic on reported figures. */
    DERIVED(""),
    ESTIMATE("≈ "),
    AT_LEAST("≥ "),
    AT_MOST("≤ "),
    UNKNOWN("");

    private final String sign;

    Certainty(String sign) {
      this.sign = sign;
    }

    /** What stands before the number. */
    public String sign() {
      return sign;
    }
  }
}
