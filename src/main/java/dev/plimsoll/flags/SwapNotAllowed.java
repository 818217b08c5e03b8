package dev.plimsoll.flags;

import dev.plimsoll.accounting.CgroupVersion;
import dev.plimsoll.accounting.Figure;
import dev.plimsoll.accounting.Swap;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Status;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A container has swap, or could have, that the kubelet's config does not allow it. */
final class SwapNotAllowed extends Rule {
  SwapNotAllowed() {
    super("swap-not-allowed", "Pods swap more than they are allowed", Timing.SAMPLED, Need.CONFIG);
  }

  @Override
  boolean appliesTo(NodeView node) {
    Swap swap = node.ledger().swap();
    KubeletConfig config = node.state().config().value();
    // Under failSwapOn a kubelet does not start on a node that has swap.
    boolean none =
        swap.capacity().known()
            ? !swap.present()
            : config != null && config.failSwapOn() && swap.used().orZero() == 0;
    return node.linux() && !none && swap.mode() != Swap.Mode.UNBOUNDED;
  }

  @Override
  void judge(NodeView node, Verdict verdict) {
    Swap swap = node.ledger().swap();
    if (swap.mode() == Swap.Mode.UNKNOWN) {
      verdict.skip("the kubelet's swapBehavior is not one that Plimsoll knows");
      return;
    }
    if (verdict.has(Need.USAGE, node)) {
      // Under NoSwap every allowance is zero, so no pod's spec is needed.
      if (swap.mode() == Swap.Mode.NO_SWAP
          || verdict.has(Need.PODS, node)
          || !node.state().pods().stale()) {
        judgePods(node, verdict);
      }
    }
    if (verdict.findings().isEmpty()
        && swap.present()
        && swap.mode() == Swap.Mode.LIMITED
        && node.node().info().runtime().startsWith("docker://")) {
      verdict.raise(
          explained(
              node,
              new Draft(Severity.AMBER, "Docker may not apply LimitedSwap")
                  .summary(
                      "The node has "
                          + swap.capacity().brief()
                          + " of swap under LimitedSwap, but runs "
                          + runtime(node)
                          + ", which may leave every container's swap unlimited.")));
    }
  }

  private static void judgePods(NodeView node, Verdict verdict) {
    List<SwapUse> uses = SwapUse.of(node);
    if (uses.isEmpty()
        && !node.summary().pods().isEmpty()
        && !Objects.equals(node.ledger().swap().used().exact(), 0L)) {
      verdict.skip(
          node.state().summary().status().origin().label() + " has no swap figures for pods");
    }
    uses.stream()
        .filter(use -> use.excess() > 0)
        .sorted(Comparator.comparingLong(SwapUse::excess).reversed())
        .forEach(use -> verdict.raise(swapping(node, use)));
    List<PodName> unlimited = uses.stream().filter(SwapUse::unlimited).map(SwapUse::pod).toList();
    if (verdict.findings().isEmpty() && !unlimited.isEmpty()) {
      verdict.raise(
          explained(
              node,
              new Draft(
                      node.redOn(),
                      unlimited.size() == 1
                          ? Draft.clipped(unlimited.getFirst().name()) + " has no swap limit"
                          : unlimited.size() + " pods have no swap limit")
                  .pod(unlimited.getFirst())
                  .summary(
                      "The config calls for a swap limit, but "
                          + runtime(node)
                          + " has set none for "
                          + Draft.listed(unlimited)
                          + ", which may take all "
                          + node.ledger().swap().capacity().brief()
                          + " of swap.")));
    }
  }

  private static Draft swapping(NodeView node, SwapUse use) {
    String allowed = use.allowed() == 0 ? "0" : Bytes.brief(use.allowed());
    String who = use.qos() == null ? "Pod" : use.qos().label() + " pod";
    Status config = node.state().config().status();
    Draft draft =
        new Draft(
                node.redOn(),
                who + " has " + Bytes.brief(use.used()) + " in swap; " + allowed + " allowed")
            .pod(use.pod())
            .summary(
                use.pod()
                    + (use.container().isEmpty() ? "" : ", container " + use.container() + ",")
                    + " has "
                    + Bytes.brief(use.used())
                    + " in swap where the config allows "
                    + (use.allowed() == 0 ? "none" : allowed)
                    + "; the runtime is "
                    + runtime(node)
                    + ".")
            .evidence("Swap in use", node.sampled(use.stats(), use.used()))
            .evidence("Swap allowed", Figure.derived(use.allowed(), config.origin(), config.time()))
            .mark(new Finding.Mark.ForbiddenSwap(use.excess()));
    if (use.unlimited()) {
      draft.fact("Swap limit on the cgroup", "none", Origin.SUMMARY, use.stats().time());
    }
    return explained(node, draft);
  }

  private static Draft explained(NodeView node, Draft draft) {
    draft
        .fact(
            "Swap behaviour",
            node.ledger().swap().mode() == Swap.Mode.LIMITED ? "LimitedSwap" : "NoSwap",
            node.state().config().status())
        .fact("Runtime", runtime(node), Origin.NODE, null);
    return node.ledger().cgroups() == CgroupVersion.V1
        ? draft
            .cause(
                "The kubelet cannot limit swap on cgroup v1. Swapped pods run slowly, and their"
                    + " working set hides what they really hold.")
            .advice(
                "Move the node to cgroup v2, or turn its swap off. On the node:", "sudo swapoff -a")
        : draft
            .cause(
                "The runtime does not apply the swap limit that the kubelet asks for, as"
                    + " cri-dockerd and old containerd releases do not, or the container is older"
                    + " than the setting. Swapped pods run slowly, and their working set hides what"
                    + " they really hold.")
            .advice(
                "Recreate the pod. If it still has no limit, upgrade or replace the runtime. To"
                    + " list the cgroups without one, on the node (only containers' should have a"
                    + " limit):",
                "grep -rlx max /sys/fs/cgroup/kubepods* --include=memory.swap.max");
  }

  private static String runtime(NodeView node) {
    return node.node().info().runtime().isEmpty()
        ? "an unknown runtime"
        : node.node().info().runtime();
  }
}
