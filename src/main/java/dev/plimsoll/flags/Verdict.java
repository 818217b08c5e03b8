package dev.plimsoll.flags;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Figure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one run of a rule found, and what it could not look at. It may hold both. */
final class Verdict {
  private final String rule;
  private final @Nullable String node;
  private final List<Finding> findings = new ArrayList<>(0);
  private @Nullable String skipped;

  Verdict(String rule, @Nullable String node) {
    this.rule = rule;
    this.node = node;
  }

  void raise(Draft draft) {
    findings.add(draft.finding(rule, node));
  }

  /** Raises a flag on a node from a rule that judges the cluster. */
  void raiseOn(String other, Draft draft) {
    findings.add(draft.finding(rule, other));
  }

  /** Reports the rule as not checked. The first reason is kept. */
  void skip(String reason) {
    skipped = requireNonNullElse(skipped, reason);
  }

  /** Whether the node has the part. If not, the rule is reported as not checked. */
  boolean has(Need need, NodeView view) {
    String lack = need.lack(view);
    if (lack != null) {
      skip(lack);
    }
    return lack == null;
  }

  /** Whether every figure is known. If not, the rule is reported as not checked. */
  boolean knows(Figure... figures) {
    for (Figure figure : figures) {
      if (!figure.known()) {
        skip(figure.note());
        return false;
      }
    }
    return true;
  }

  List<Finding> findings() {
    return findings;
  }

  @Nullable String skipped() {
    return skipped;
  }
}
