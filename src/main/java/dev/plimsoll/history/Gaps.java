package dev.plimsoll.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the stretches in which nothing was observed, without being told the polling interval. */
public final class Gaps {
  private static final int NEIGHBOURS = 7;
  private static final int USUAL_STEPS = 3;
  private static final Duration SHORTEST = Duration.ofSeconds(20);
  private static final Duration LONE_STEP = Duration.ofMinutes(5);

  private Gaps() {}

  /**
   * The steps that are over three times the usual one both before and after them, so that a change
   * of interval is no gap.
   */
  public static List<Span> in(List<Instant> times) {
    long[] steps = new long[Math.max(0, times.size() - 1)];
    Arrays.setAll(steps, i -> Duration.between(times.get(i), times.get(i + 1)).toMillis());
    List<Span> gaps = new ArrayList<>();
    for (int i = 0; i < steps.length; i++) {
      long usual =
          Math.max(median(steps, i - NEIGHBOURS, i), median(steps, i + 1, i + 1 + NEIGHBOURS));
      long limit =
          steps.length == 1
              ? LONE_STEP.toMillis()
              : Math.max(SHORTEST.toMillis(), USUAL_STEPS * usual);
      if (steps[i] > limit && !repeated(steps, i)) {
        gaps.add(new Span(times.get(i), times.get(i + 1)));
      }
    }
    return List.copyOf(gaps);
  }

  /** Three like steps in a row are a slower interval, even before they outnumber the old one. */
  private static boolean repeated(long[] steps, int i) {
    return i >= 2 && USUAL_STEPS * Math.min(steps[i - 1], steps[i - 2]) >= steps[i];
  }

  private static long median(long[] steps, int from, int to) {
    long[] near = Arrays.copyOfRange(steps, Math.max(0, from), Math.min(steps.length, to));
    Arrays.sort(near);
    return near.length == 0 ? 0 : near[(near.length - 1) / 2];
  }
}
