package dev.plimsoll.history;

import java.time.Duration;
import java.time.Instant;

/** A stretch of time, both ends included. */
public record Span(Instant from, Instant to) {
  public static final Span ALWAYS = new Span(Instant.MIN, Instant.MAX);

  public boolean contains(Instant time) {
    return !time.isBefore(from) && !time.isAfter(to);
  }

  public Duration length() {
    return Duration.between(from, to);
  }
}
