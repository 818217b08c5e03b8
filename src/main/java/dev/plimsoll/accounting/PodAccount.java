package dev.plimsoll.accounting;

import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.KubeVersion;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Summary;
import dev.plimsoll.model.spec.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One pod that the scheduler counts on a node.
 *
 * @param request its effective memory request
 * @param limits the sum of its memory limits; see {@link PodRequests#limited}
 * @param usage null where the kubelet reports nothing for it
 * @param swapAllowed null where the config is unknown or sets no bound
 */
public record PodAccount(
    Pod pod,
    long request,
    long limits,
    Summary.@Nullable PodStats usage,
    @Nullable Long swapAllowed) {

  private static final Comparator<CgroupStats> BY_TIME =
      Comparator.comparing(CgroupStats::time, Comparator.nullsFirst(Comparator.naturalOrder()));

  static List<PodAccount> of(NodeState state, Swap swap) {
    Summary summary = state.summary().value();
    Map<PodName, List<Summary.PodStats>> reported =
        summary == null
            ? Map.of()
            : summary.pods().stream().collect(Collectors.groupingBy(Summary.PodStats::name));
    KubeVersion version = state.node().version();
    List<PodAccount> accounts = new ArrayList<>();
    for (Pod pod : state.knownPods()) {
      if (!pod.finished()) {
        accounts.add(
            new PodAccount(
                pod,
                PodRequests.counted(pod, Resources.MEMORY, version).total().value(),
                PodRequests.summedLimits(pod),
                own(pod, reported.getOrDefault(pod.name(), List.of())),
                swap.allowance(pod)));
      }
    }
    return List.copyOf(accounts);
  }

  /** A dead namesake, such as a StatefulSet's last pod, may still be reported. */
  private static Summary.@Nullable PodStats own(Pod pod, List<Summary.PodStats> namesakes) {
    for (Summary.PodStats stats : namesakes) {
      String uid = stats.uid();
      if (uid.isEmpty()
          || pod.uid().isEmpty()
          || uid.equals(pod.kubeletUid())
          || uid.equals(pod.uid())) {
        return stats;
      }
    }
    return null;
  }

  /**
   * One container's figures; empty where there are none. The newest, should a dead instance be
   * reported too.
   */
  public CgroupStats containerStats(String container) {
    if (usage == null) {
      return CgroupStats.NONE;
    }
    CgroupStats newest = null;
    for (Summary.ContainerStats reported : usage.containers()) {
      if (reported.name().equals(container)
          && (newest == null || BY_TIME.compare(reported.stats(), newest) > 0)) {
        newest = reported.stats();
      }
    }
    return newest == null ? CgroupStats.NONE : newest;
  }

  /** The pod cgroup's figures; empty where there are none. */
  public CgroupStats stats() {
    return usage == null ? CgroupStats.NONE : usage.stats();
  }
}
