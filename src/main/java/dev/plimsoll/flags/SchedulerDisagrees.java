package dev.plimsoll.flags;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.accounting.Figure;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Event;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The scheduler finds more nodes short of memory than the API's own sums explain. */
final class SchedulerDisagrees extends Rule {
  static final String ID = "scheduler-disagrees";

  SchedulerDisagrees() {
    super(
        ID,
        "The scheduler refuses pods that fit",
        Timing.EXACT,
        Need.NODE,
        Need.ALL_PODS,
        Need.SETTLED);
  }

  @Override
  void judgeCluster(ClusterView cluster, Verdict verdict) {
    if (cluster.scene().missingPods() != null || cluster.scene().staleNodes() != null) {
      return;
    }
    // One flag a node, and one for all the pods whose nodes cannot be told.
    Map<String, List<Dispute>> byNode = new TreeMap<>();
    List<Dispute> unplaced = new ArrayList<>();
    for (Dispute dispute : Dispute.all(cluster)) {
      if (dispute.unexplained() >= dispute.nodes().size()) {
        dispute
            .nodes()
            .forEach(
                node ->
                    byNode
                        .computeIfAbsent(node.ledger().name(), _ -> new ArrayList<>())
                        .add(dispute));
      } else {
        unplaced.add(dispute);
      }
    }
    byNode.forEach(
        (name, disputes) -> {
          Dispute best = strongest(disputes);
          verdict.raiseOn(
              name, onNode(cluster, best, disputes, requireNonNull(best.byName().get(name))));
        });
    if (!unplaced.isEmpty()) {
      verdict.raise(onCluster(cluster, strongest(unplaced), unplaced));
    }
  }

  /** The smallest refused request proves the most miscounted memory. */
  private static Dispute strongest(List<Dispute> disputes) {
    return Collections.min(
        disputes,
        Comparator.comparing(Dispute::severity)
            .thenComparingLong(dispute -> dispute.candidate().memory()));
  }

  private static Draft onNode(
      ClusterView cluster, Dispute dispute, List<Dispute> all, NodeView node) {
    long request = dispute.candidate().memory();
    long free = cluster.rooms().free(dispute.candidate(), node);
    long phantom = free - request + 1;
    Draft draft =
        new Draft(
                dispute.severity(),
                refused(dispute) + ", yet " + Bytes.brief(free) + " is unrequested")
            .summary(
                "The scheduler refuses "
                    + dispute.pending().names()
                    + " for insufficient memory, although it requests "
                    + Bytes.brief(request)
                    + " and "
                    + node.ledger().name()
                    + " has "
                    + Bytes.brief(free)
                    + " unrequested: the scheduler counts at least "
                    + Bytes.brief(phantom)
                    + " that no pod in the API asks for.")
            .evidence("Allocatable", node.allocation().schedulable())
            .evidence("Requests of the node's pods", node.ledger().demand().requests())
            .evidence(
                "Counted only by the scheduler",
                Figure.derived(phantom, Origin.PODS, null).as(Figure.Certainty.AT_LEAST, ""))
            .mark(
                dispute.severity() == Severity.RED
                    ? new Finding.Mark.PhantomRequests(phantom)
                    : null);
    return complete(draft, dispute, all);
  }

  private static Draft onCluster(ClusterView cluster, Dispute dispute, List<Dispute> all) {
    long request = dispute.candidate().memory();
    long phantom =
        cluster.rooms().free(dispute.candidate(), dispute.nodes().getFirst()) - request + 1;
    Draft draft =
        new Draft(
                dispute.severity(),
                refused(dispute) + ", yet fits " + Words.count(dispute.nodes().size(), "node"))
            .summary(
                "The scheduler refuses "
                    + dispute.pending().names()
                    + ", which requests "
                    + Bytes.brief(request)
                    + ", for insufficient memory on "
                    + Words.count(dispute.unexplained(), "node")
                    + " more than the API's sums explain, so it miscounts at least "
                    + Bytes.brief(phantom)
                    + " on one of "
                    + dispute.nodeNames()
                    + ".");
    return complete(draft, dispute, all);
  }

  private static String refused(Dispute dispute) {
    return Draft.clipped(dispute.pending().first().name().name())
        + " ("
        + Bytes.brief(dispute.candidate().memory())
        + ") refused";
  }

  private static Draft complete(Draft draft, Dispute dispute, List<Dispute> all) {
    PendingPods pending = dispute.pending();
    Event.Refusal refusal = requireNonNull(pending.refusal());
    draft
        .pod(pending.first().name())
        .evidence(
            "Request of " + pending.first().name(),
            Figure.derived(dispute.candidate().memory(), Origin.PODS, null))
        .fact(
            "Nodes that the scheduler finds short",
            refusal.insufficientMemory()
                + (refusal.nodes() == null ? "" : " of " + refusal.nodes()),
            Origin.PODS,
            pending.refusedAt())
        .fact("Should fit on", dispute.nodeNames(), Origin.PODS, null)
        .cause(
            "The scheduler's cache most likely still counts pods that were deleted. Limits play no"
                + " part in scheduling: only requests do."
                + dispute.doubt());
    if (all.size() > 1) {
      draft.fact("Workloads refused like this", String.valueOf(all.size()), Origin.PODS, null);
    }
    return dispute.severity() == Severity.RED
        ? draft.advice(
            "Restart kube-scheduler, which rebuilds its cache. If the provider runs it, replace the"
                + " node instead. On each control-plane host:",
            "sudo crictl stop $(sudo crictl ps -q --name kube-scheduler)")
        : draft.advice(
            "Read the scheduler's latest answer. If it stays the same, restart kube-scheduler.",
            Snippets.kubectl("describe pod", pending.first().name()));
  }
}
