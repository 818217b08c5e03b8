package dev.plimsoll.history;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Finding;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.flags.Severity;
import dev.plimsoll.model.PodName;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Marks red and amber flags as they are raised and cleared. */
final class FlagMarks {
  private Map<Key, Finding> raised = Map.of();
  private boolean first = true;

  void compare(Analysis analysis, Instant time, Consumer<TimelineMark> sink) {
    Map<Key, Finding> now = new LinkedHashMap<>();
    for (Finding flag : analysis.flags()) {
      if (flag.severity() != Severity.NOTE) {
        now.putIfAbsent(Key.of(flag), flag);
      }
    }
    now.forEach(
        (key, flag) -> {
          Finding before = raised.get(key);
          if (before == null || flag.severity().compareTo(before.severity()) < 0) {
            sink.accept(
                mark(
                    time,
                    TimelineMark.Kind.FLAG_RAISED,
                    flag,
                    first ? " (already raised at the start)" : ""));
          } else if (flag.severity() != before.severity()) {
            sink.accept(mark(time, TimelineMark.Kind.FLAG_CLEARED, before, " (now amber)"));
          }
        });
    if (!now.keySet().containsAll(raised.keySet())) {
      clear(analysis, time, now, sink);
    }
    // A flag is cleared under the words that it was raised with.
    now.replaceAll(
        (key, flag) -> {
          Finding before = raised.get(key);
          return before != null && before.severity() == flag.severity() ? before : flag;
        });
    raised = now;
    first = false;
  }

  /** A flag that was muted, or whose rule could not run, is not known to have cleared. */
  private void clear(
      Analysis analysis, Instant time, Map<Key, Finding> now, Consumer<TimelineMark> sink) {
    Set<Key> undecided = new HashSet<>();
    analysis.muted().forEach(flag -> undecided.add(Key.of(flag)));
    analysis.notChecked().forEach(rule -> undecided.add(new Key(rule.rule(), rule.node(), null)));
    Set<String> nodes = analysis.nodes().stream().map(NodeResult::name).collect(Collectors.toSet());
    raised.forEach(
        (key, flag) -> {
          if (now.containsKey(key)) {
            return;
          }
          if (key.node() != null && !nodes.contains(key.node())) {
            sink.accept(mark(time, TimelineMark.Kind.FLAG_CLEARED, flag, " (the node is gone)"));
          } else if (undecided.contains(key)
              || undecided.contains(new Key(key.rule(), key.node(), null))
              || undecided.contains(new Key(key.rule(), null, null))) {
            now.put(key, flag);
          } else {
            sink.accept(mark(time, TimelineMark.Kind.FLAG_CLEARED, flag, ""));
          }
        });
  }

  private static TimelineMark mark(
      Instant time, TimelineMark.Kind kind, Finding flag, String remark) {
    return new TimelineMark(
        time,
        kind,
        flag.severity(),
        flag.rule(),
        flag.node(),
        flag.pod(),
        flag.headline() + remark);
  }

  private record Key(String rule, @Nullable String node, @Nullable PodName pod) {
    static Key of(Finding flag) {
      return new Key(flag.rule(), flag.node(), flag.pod());
    }
  }
}
