package dev.plimsoll.flags;

import java.util.List;

/**
 * One kind of flag. A rule keeps no state and names the parts that it needs: the {@link Analyzer}
 * reports it as not checked wherever one is missing.
 */
abstract class Rule {
  private final String id;
  private final String title;
  private final Timing timing;
  private final List<Need> needs;

  Rule(String id, String title, Timing timing, Need... needs) {
    this.id = id;
    this.title = title;
    this.timing = timing;
    this.needs = List.of(needs);
  }

  final String id() {
    return id;
  }

  final String title() {
    return title;
  }

  final Timing timing() {
    return timing;
  }

  /** Runs the rule on one node, or records what it lacks there. */
  final Verdict run(NodeView node) {
    Verdict verdict = new Verdict(id, node.ledger().name());
    if (appliesTo(node) && needs.stream().allMatch(need -> verdict.has(need, node))) {
      judge(node, verdict);
    }
    return verdict;
  }

  /** A rule that does not apply to a node counts as checked there. */
  boolean appliesTo(NodeView node) {
    return !node.virtual();
  }

  /** Judges a node that has every part that the rule needs. */
  void judge(NodeView node, Verdict verdict) {}

  /** Judges what no single node shows. It runs whatever the nodes lack. */
  void judgeCluster(ClusterView cluster, Verdict verdict) {}

  /** How a live flag follows its inputs. */
  enum Timing {
    /** It comes and goes at once. */
    EXACT,
    /** It comes at once, and goes when samples have been clear for a while. */
    SAMPLED,
    /** It compares samples taken apart, so it must also last a while to be raised. */
    SKEWED
  }
}
