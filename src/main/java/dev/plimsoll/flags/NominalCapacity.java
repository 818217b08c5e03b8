package dev.plimsoll.flags;

import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The node's capacity is not memory of its own. */
final class NominalCapacity extends Rule {
  static final String ID = "nominal-capacity";

  /** The kernel makes a random UUID, of version 4, at each boot. */
  private static final Pattern BOOT_ID =
      Pattern.compile(
          "\\p{XDigit}{8}-\\p{XDigit}{4}-4\\p{XDigit}{3}-[89abAB]\\p{XDigit}{3}-\\p{XDigit}{12}");

  private static final int FEWEST_DIGITS = 7;

  NominalCapacity() {
    super(ID, "Capacity is only nominal", Timing.EXACT, Need.NODE);
  }

  @Override
  boolean appliesTo(NodeView node) {
    return true;
  }

  @Override
  void judge(NodeView node, Verdict verdict) {
    if (node.virtual()) {
      verdict.raise(
          draft(node, "Virtual node: capacity is nominal")
              .summary(
                  "This Fargate or virtual node advertises "
                      + node.allocation().capacity().brief()
                      + ", which is not what its pods may use.")
              .cause(
                  "Such a node stands for a service, not a machine. Each pod gets what its own"
                      + " requests and limits buy.")
              .advice(
                  "Leave it out of totals, and size each pod by its requests. Fargate states what a"
                      + " pod got in its CapacityProvisioned annotation.",
                  ""));
    }
  }

  @Override
  void judgeCluster(ClusterView cluster, Verdict verdict) {
    Map<String, List<NodeView>> machines = HashMap.newHashMap(cluster.nodes().size());
    cluster
        .nodes()
        .forEach(
            node ->
                machines
                    .computeIfAbsent(node.node().info().bootId(), _ -> new ArrayList<>(1))
                    .add(node));
    machines.forEach(
        (id, nodes) -> {
          if (nodes.size() > 1 && genuine(id)) {
            String names = Draft.listed(nodes.stream().map(node -> node.ledger().name()).toList());
            nodes.stream()
                .filter(node -> !node.virtual())
                .forEach(
                    node ->
                        verdict.raiseOn(
                            node.ledger().name(),
                            draft(
                                    node,
                                    "Shares one machine with "
                                        + Words.count(nodes.size() - 1L, "other node"))
                                .summary(
                                    names
                                        + " have one boot id, so the "
                                        + node.allocation().capacity().brief()
                                        + " that this node advertises is their shared host's.")
                                .cause(
                                    "Nodes in containers, as under kind, k3d and minikube, each"
                                        + " report all of the host's memory. Together they promise"
                                        + " it several times over.")
                                .fact("Boot id", id, Origin.NODE, null)
                                .advice(
                                    "Do not add these nodes' capacities. To keep the scheduler"
                                        + " within a node's share, reserve the rest in"
                                        + " systemReserved.",
                                    "")));
          }
        });
  }

  /** An id that was blanked out, or filled in with a few digits, is no evidence. */
  private static boolean genuine(String id) {
    return BOOT_ID.matcher(id).matches()
        && id.replace("-", "").chars().distinct().count() >= FEWEST_DIGITS;
  }

  private static Draft draft(NodeView node, String headline) {
    return new Draft(Severity.NOTE, headline)
        .evidence("Advertised capacity", node.allocation().capacity());
  }
}
