package dev.plimsoll.flags;

import dev.plimsoll.accounting.Composition;
import dev.plimsoll.accounting.Figure;
import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.accounting.PodAccount;
import dev.plimsoll.accounting.Usage;
import dev.plimsoll.model.PodName;
import org.jspecify.annotations.Nullable;

/**
 * A rule on one kind of memory that makes up much of a working set, a pod's or else a whole node's.
 */
abstract class WorkingSetShare extends Rule {
  private final double share;

  WorkingSetShare(String id, String title, double share) {
    super(id, title, Timing.SAMPLED);
    this.share = share;
  }

  /** The rule's kind of memory. */
  abstract Figure part(Composition composition);

  /** The cgroup that stands for the node. */
  abstract Composition whole(Ledger ledger);

  /** The flag for a pod, or without one for the node. */
  abstract Draft draft(
      NodeView node, Severity severity, @Nullable PodName pod, Figure part, Figure workingSet);

  @Override
  final boolean appliesTo(NodeView node) {
    return node.linux();
  }

  @Override
  final void judge(NodeView node, Verdict verdict) {
    if (node.state().host().cgroups().isEmpty()
        && node.state().cadvisor().value() == null
        && !verdict.has(Need.USAGE, node)) {
      return;
    }
    for (PodAccount account : node.ledger().pods()) {
      // The Summary clears most pods, which spares a search of cAdvisor's series for each.
      if (account.usage() == null || Suspects.mayHold(account.stats(), share)) {
        judge(node, account.pod().name(), Composition.ofPod(node.ledger(), account), verdict);
      }
    }
    if (verdict.findings().isEmpty() && node.usage().quality() != Usage.Quality.IMPOSSIBLE) {
      Composition whole = whole(node.ledger());
      verdict.knows(whole.workingSet());
      judge(node, null, whole, verdict);
    }
  }

  private void judge(
      NodeView node, @Nullable PodName pod, Composition composition, Verdict verdict) {
    Figure workingSet = composition.workingSet();
    Figure part = part(composition);
    long most =
        part.known()
            ? part.orZero()
            : composition.unattributed().known()
                ? composition.unattributed().orZero()
                : workingSet.orZero();
    if (workingSet.orZero() < Tolerances.NOTABLE_WORKING_SET
        || most <= share * workingSet.orZero()) {
      return;
    }
    if (!part.known() || part.certainty() == Figure.Certainty.AT_MOST) {
      verdict.skip(part.note());
      return;
    }
    verdict.raise(
        draft(
                node,
                NearEviction.holds(node) ? Severity.AMBER : Severity.NOTE,
                pod,
                part,
                workingSet)
            .pod(pod)
            .evidence("Working set", workingSet)
            .evidence("Process memory", composition.process()));
  }
}
