package dev.plimsoll.accounting;

import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.Metric;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Summary;

/** Which cgroup hierarchy a node runs. No field of the Node or the Summary states it. */
public enum CgroupVersion {
  V1,
  V2,
  UNKNOWN;

  /**
   * The pods cgroup has no process of its own. So it counts no page faults on v1, where that
   * counter leaves out child cgroups, and counts every pod's on v2.
   */
  static CgroupVersion of(NodeState state) {
    Integer stated = state.host().cgroupVersion();
    if (stated != null) {
      return stated == 1 ? V1 : V2;
    }
    Summary summary = state.summary().value();
    CgroupStats pods =
        summary == null || state.windows() ? CgroupStats.NONE : summary.system(Summary.PODS);
    Long faults = pods.get(Metric.PAGE_FAULTS);
    if (faults != null && faults > 0) {
      return V2;
    }
    return faults != null && pods.rss() != null && pods.rss() > 0 ? V1 : UNKNOWN;
  }
}
