package dev.plimsoll.flags.rule;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Pages;
import dev.plimsoll.accounting.Reservations;
import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Metric;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Summary;
import dev.plimsoll.model.spec.Quantity;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes are worth a further read. The Summary bounds what cAdvisor could show: active cache,
 * kernel memory and counter drift all lie in the working set less RSS.
 */
public final class FurtherReads {
  private FurtherReads() {}

  /** Whether {@code /metrics/cadvisor} could raise or explain a flag, by the Summary alone. */
  public static boolean needsCadvisor(NodeState state) {
    Summary summary = state.summary().value();
    if (summary == null || state.summary().status().origin() != Origin.SUMMARY || state.windows()) {
      return false;
    }
    // cAdvisor measures kernel memory on cgroup v1 only, where the pods cgroup counts no faults.
    Long faults = summary.system(Summary.PODS).get(Metric.PAGE_FAULTS);
    double share = faults != null && faults > 0 ? Tolerances.CACHE_SHARE : Tolerances.KERNEL_SHARE;
    CgroupStats root = summary.node();
    return requireNonNullElse(root.available(), 0L) < 0
        || mayDrift(root)
        || mayHold(root, Tolerances.CACHE_SHARE)
        || mayHold(summary.system(Summary.PODS), share)
        || summary.pods().stream().anyMatch(pod -> mayHold(pod.stats(), share));
  }

  /**
   * Whether a {@code /configz} that was read well before the Summary is from before the kubelet's
   * start, or contradicts the pods cgroup's limit. The flag waits until the config has been read
   * again.
   */
  public static boolean needsConfig(NodeState state) {
    Summary summary = state.summary().current();
    KubeletConfig config = state.config().current();
    Quantity capacity = state.node().capacity().memory();
    Long observed = summary == null ? null : summary.system(Summary.PODS).limit();
    Instant read = state.config().status().time();
    Instant started = summary == null ? null : summary.kubeletStarted();
    if (config != null && read != null && started != null && read.isBefore(started)) {
      return configPredatesSummary(state);
    }
    if (config == null || capacity == null || observed == null || !configPredatesSummary(state)) {
      return false;
    }
    Reservations exact = Reservations.of(config, capacity, Quantity.ZERO);
    boolean enforced = config.enforcement().enforces(KubeletConfig.Enforcement.PODS);
    return exact != null
        && !Pages.sameLimit((enforced ? exact.podsLimit() : capacity).value(), observed);
  }

  /** Whether a container or a pod is near its limit, by the Summary alone. */
  public static boolean nearLimit(NodeState state) {
    Summary summary = state.summary().value();
    return summary != null
        && summary.pods().stream()
            .anyMatch(pod -> pod.anyCgroup(stats -> near(stats.workingSet(), stats.limit())));
  }

  /** The root, and the cgroups of the pods that have had a kill or have been near a limit. */
  public static Cadvisor signsOfKills(Cadvisor reply) {
    Set<PodName> pods = new HashSet<>();
    for (Cadvisor.Cgroup cgroup : reply.cgroups()) {
      CgroupStats stats = cgroup.stats();
      Long highest = stats.get(Metric.PEAK) != null ? stats.get(Metric.PEAK) : stats.workingSet();
      if (cgroup.pod() != null
          && (requireNonNullElse(stats.get(Metric.OOM_EVENTS), 0L) > 0
              || near(highest, stats.limit()))) {
        pods.add(cgroup.pod());
      }
    }
    return new Cadvisor(
        reply.machineMemory(),
        reply.machineSwap(),
        reply.bootId(),
        reply.cgroups().stream()
            .filter(cgroup -> cgroup.path().equals("/") || pods.contains(cgroup.pod()))
            .toList());
  }

  private static boolean near(@Nullable Long used, @Nullable Long limit) {
    return used != null && limit != null && used >= Tolerances.CAP_NEARLY_FULL * limit;
  }

  public static boolean configPredatesSummary(NodeState state) {
    Instant config = state.config().status().time();
    Instant summary = state.summary().status().time();
    return config != null
        && summary != null
        && config.plus(Tolerances.SAMPLE_SKEW).isBefore(summary);
  }

  /** Whether more than this share of a notable working set may be something other than RSS. */
  public static boolean mayHold(CgroupStats stats, double share) {
    long workingSet = requireNonNullElse(stats.workingSet(), 0L);
    return workingSet >= Tolerances.NOTABLE_WORKING_SET && beyondRss(stats) > share * workingSet;
  }

  public static boolean mayDrift(CgroupStats root) {
    return beyondRss(root) > Tolerances.drift(requireNonNullElse(root.get(Metric.USAGE), 0L));
  }

  private static long beyondRss(CgroupStats stats) {
    return requireNonNullElse(stats.workingSet(), 0L) - requireNonNullElse(stats.rss(), 0L);
  }
}
