package dev.plimsoll.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was read on the host itself.
 *
 * @param cgroups figures from cgroup files, by path; the root is {@code /}
 * @param cgroupVersion 1 or 2, where the files show it
 */
public record HostFacts(
    @Nullable Meminfo meminfo, Map<String, CgroupStats> cgroups, @Nullable Integer cgroupVersion) {
  public static final HostFacts NONE = new HostFacts(null, Map.of(), null);

  public HostFacts {
    cgroups = Map.copyOf(cgroups);
  }

  /** The figures of the cgroup with this path; empty where there are none. */
  public CgroupStats at(String path) {
    return cgroups.getOrDefault(path, CgroupStats.NONE);
  }
}
