package dev.plimsoll.report.postmortem;

import dev.plimsoll.accounting.Headroom;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.flags.Severity;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node at the first, worst and last moment at which it was seen.
 *
 * @param tightest when it had least room, whatever its flags
 */
record NodeCourse(Moment first, Moment worst, Moment tightest, Moment last) {
  /** A red flag outweighs an amber one; between equals, the least room before eviction is worse. */
  static final Comparator<Moment> WORST_FIRST =
      Comparator.comparingInt(Moment::level).thenComparingLong(Moment::room);

  static NodeCourse of(Moment only) {
    return new NodeCourse(only, only, only, only);
  }

  NodeCourse then(Moment next) {
    return new NodeCourse(
        first,
        WORST_FIRST.compare(next, worst) < 0 ? next : worst,
        next.room() < tightest.room() ? next : tightest,
        next);
  }

  String name() {
    return last.node().name();
  }

  /** First, worst and last, or fewer where they coincide. */
  List<Moment> moments() {
    Set<@Nullable Instant> times = new HashSet<>();
    return Stream.of(first, worst, last).filter(moment -> times.add(moment.time())).toList();
  }

  /** A node at one time. */
  record Moment(@Nullable Instant time, NodeResult node) {
    /** 0 with a red flag, 1 with an amber one, else 2. */
    int level() {
      return node.count(Severity.RED) > 0 ? 0 : node.count(Severity.AMBER) > 0 ? 1 : 2;
    }

    Headroom.@Nullable Line line() {
      return node.ledger().headroom().loadLine();
    }

    long room() {
      Headroom.Line line = line();
      return line == null ? Long.MAX_VALUE : line.distance();
    }
  }
}
