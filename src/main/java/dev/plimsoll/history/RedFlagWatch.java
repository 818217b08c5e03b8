package dev.plimsoll.history;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells which red flags are new in each of successive analyses. Those of the first are not. Not
 * thread-safe.
 */
public final class RedFlagWatch {
  private final FlagMarks flags = new FlagMarks();
  private boolean started;

  public List<TimelineMark> raisedIn(Analysis analysis) {
    List<TimelineMark> marks = new ArrayList<>();
    flags.compare(
        analysis, requireNonNullElse(analysis.snapshot().time(), Instant.EPOCH), marks::add);
    boolean first = !started;
    started = true;
    return marks.stream()
        .filter(
            mark ->
                !first
                    && mark.kind() == TimelineMark.Kind.FLAG_RAISED
                    && mark.severity() == Severity.RED)
        .toList();
  }
}
