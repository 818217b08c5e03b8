package dev.plimsoll.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Reduces a line to what a chart can show, without losing a peak, a trough or a break. */
public final class Thinning {
  private Thinning() {}

  /**
   * Keeps the first, lowest, highest and last point of each unbroken run in each of so many equal
   * stretches of time.
   */
  public static List<Point> keepPeaks(List<Point> points, int stretches) {
    if (points.size() <= 4L * stretches) {
      return points;
    }
    Instant start = points.getFirst().time();
    long width = Duration.between(start, points.getLast().time()).toMillis() / stretches + 1;
    List<Point> kept = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= points.size(); next++) {
      Point head = points.get(first);
      if (next == points.size()
          || (points.get(next).bytes() == null) != (head.bytes() == null)
          || Duration.between(start, points.get(next).time()).toMillis() / width
              != Duration.between(start, head.time()).toMillis() / width) {
        kept.addAll(outline(points.subList(first, next)));
        first = next;
      }
    }
    return List.copyOf(kept);
  }

  private static List<Point> outline(List<Point> run) {
    Comparator<Point> size =
        Comparator.comparingLong(point -> requireNonNullElse(point.bytes(), 0L));
    return Stream.of(
            run.getFirst(), Collections.min(run, size), Collections.max(run, size), run.getLast())
        .distinct()
        .sorted(Comparator.comparing(Point::time))
        .toList();
  }
}
