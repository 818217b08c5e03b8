package dev.plimsoll.planning;

import dev.plimsoll.accounting.Figure;
import dev.plimsoll.model.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A total over parts of which some may be unknown. It is then a lower bound, and unknown if all
 * are.
 */
final class Sum {
  private long total;
  private boolean anyKnown;
  private boolean anyMissing;
  private boolean anyEstimated;

  /** Adds sizes that are not negative, saturating. */
  static long add(long first, long second) {
    long sum = first + second;
    return sum < 0 && first > 0 && second > 0 ? Long.MAX_VALUE : sum;
  }

  void add(Figure part) {
    add(part.bytes(), part.certainty());
  }

  void add(@Nullable Long part, Figure.Certainty certainty) {
    if (part == null || certainty == Figure.Certainty.UNKNOWN) {
      anyMissing = true;
      return;
    }
    total = add(total, part);
    anyKnown = true;
    anyMissing |= certainty == Figure.Certainty.AT_LEAST || total == Long.MAX_VALUE;
    anyEstimated |= certainty == Figure.Certainty.ESTIMATE || certainty == Figure.Certainty.AT_MOST;
  }

  Figure figure(Origin origin) {
    if (!anyKnown) {
      return Figure.unknown(origin, "no node gives it");
    }
    Figure sum = Figure.derived(total, origin, null);
    if (anyMissing) {
      return sum.as(Figure.Certainty.AT_LEAST, "some nodes or pods do not give it");
    }
    return anyEstimated
        ? sum.as(Figure.Certainty.ESTIMATE, "some of its parts are stale or estimated")
        : sum;
  }
}
