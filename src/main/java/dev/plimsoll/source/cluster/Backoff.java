package dev.plimsoll.source.cluster;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Waits that double up to a cap, each cut by a random share so that clients do not return together.
 */
final class Backoff {
  private static final int MAX_DOUBLINGS = 4;

  private final Duration first;
  private int failures;

  Backoff(Pace pace) {
    first = pace.pulse().dividedBy(5);
  }

  /** The next wait, which is never shorter than the server asked for. */
  Duration next(Duration asked) {
    return asked.plus(jitter(first.multipliedBy(1L << Math.min(failures++, MAX_DOUBLINGS))));
  }

  void reset() {
    failures = 0;
  }

  /** From half the duration to all of it. */
  static Duration jitter(Duration duration) {
    return Duration.ofNanos(
        (long) (duration.toNanos() * ThreadLocalRandom.current().nextDouble(0.5, 1)));
  }
}
