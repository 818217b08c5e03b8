package dev.plimsoll.flags;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.PodName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one rule's live flags on one node from flickering. A flag eases or goes only once samples
 * {@link Tolerances#SAMPLE_SKEW} apart agree that it should; a skewed one is raised likewise. A
 * node's first verdict stands at once.
 *
 * @param ran whether the rule was checked last time
 */
record Steadiness(boolean ran, Map<Key, Track> tracks) {
  static final Steadiness NEW = new Steadiness(false, Map.of());
  private static final Steadiness CLEAR = new Steadiness(true, Map.of());

  /** The state after another verdict, given at {@code now}. */
  Steadiness next(Rule.Timing timing, Verdict verdict, NodeView node, Instant now) {
    boolean runs = verdict.skipped() == null;
    if (tracks.isEmpty() && verdict.findings().isEmpty()) {
      return runs ? CLEAR : NEW;
    }
    Map<Key, Finding> raised = new LinkedHashMap<>();
    for (Finding finding : verdict.findings()) {
      raised.put(Key.of(finding), finding);
    }
    Set<Key> keys = new LinkedHashSet<>(raised.keySet());
    tracks.keySet().stream().filter(key -> key.isStillOn(node)).forEach(keys::add);
    // Time passes with each new sample or, while there are none, with the cluster's clock.
    Instant sample =
        runs && Need.REPLY.lack(node) == null ? node.state().summary().status().time() : null;
    Map<Key, Track> next = new LinkedHashMap<>();
    for (Key key : keys) {
      Track last = tracks.getOrDefault(key, Track.NONE);
      Finding wanted = raised.get(key);
      Instant since = requireNonNullElse(last.disputedSince(), requireNonNullElse(sample, now));
      boolean doubtful =
          rank(wanted) > rank(last.shown())
              || (last.shown() == null && ran && timing == Rule.Timing.SKEWED);
      boolean waiting =
          doubtful
              && (sample == null
                  ? node.moment().within(Tolerances.SAMPLE_SKEW, since)
                  : sample.isBefore(since.plus(Tolerances.SAMPLE_SKEW)));
      if (waiting && (wanted != null || last.shown() != null)) {
        next.put(key, new Track(last.shown(), since));
      } else if (wanted != null) {
        next.put(key, new Track(wanted, null));
      }
    }
    return new Steadiness(runs, next);
  }

  List<Finding> shown() {
    List<Finding> shown = new ArrayList<>(tracks.size());
    for (Track track : tracks.values()) {
      Finding flag = track.shown();
      if (flag != null) {
        shown.add(track.disputedSince() == null ? flag : held(flag));
      }
    }
    return shown;
  }

  /** The figures are no longer the present ones, so the flag says so and draws nothing. */
  private static Finding held(Finding flag) {
    return new Finding(
        flag.rule(),
        flag.severity(),
        flag.node(),
        flag.pod(),
        "Just before: " + flag.headline(),
        "Not in the latest sample, but just before it: " + flag.summary(),
        flag.cause(),
        flag.evidence(),
        flag.advice(),
        null);
  }

  private static int rank(@Nullable Finding finding) {
    return finding == null
        ? 3
        : switch (finding.severity()) {
          case RED -> 0;
          case AMBER -> 1;
          case NOTE -> 2;
        };
  }

  /** What tells a rule's flags on one node apart: the pod, or which reservation is a cap. */
  record Key(@Nullable PodName pod, boolean systemCap) {
    static Key of(Finding finding) {
      return new Key(finding.pod(), finding.mark() instanceof Finding.Mark.Cap cap && cap.system());
    }

    boolean isStillOn(NodeView node) {
      return pod == null
          || node.ledger().pods().stream().anyMatch(account -> account.pod().name().equals(pod));
    }
  }

  /** The flag on show, if any, and since when verdicts have differed from it. */
  record Track(@Nullable Finding shown, @Nullable Instant disputedSince) {
    static final Track NONE = new Track(null, null);
  }
}
