package dev.plimsoll.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The memory series of a kubelet's {@code /metrics/cadvisor}. Cgroups nest: never add levels. */
public record Cadvisor(
    @Nullable Long machineMemory, @Nullable Long machineSwap, String bootId, List<Cgroup> cgroups) {
  private static final Pattern ALL_PODS = Pattern.compile(".*[/-]kubepods(\\.slice)?");

  public Cadvisor {
    cgroups = List.copyOf(cgroups);
  }

  /** The figures of the cgroup with this path; empty where it is not reported. */
  public CgroupStats at(String path) {
    return first(cgroup -> cgroup.path().equals(path));
  }

  public CgroupStats root() {
    return at("/");
  }

  /** The cgroup that holds every pod. */
  public CgroupStats allPods() {
    return first(cgroup -> ALL_PODS.matcher(cgroup.path()).matches());
  }

  /** A pod's own cgroup, found by its UID so that a dead namesake is never taken. */
  public CgroupStats pod(Pod pod) {
    String cgroupfs = "pod" + pod.kubeletUid();
    String systemd = cgroupfs.replace('-', '_') + ".slice";
    return first(cgroup -> cgroup.path().endsWith(cgroupfs) || cgroup.path().endsWith(systemd));
  }

  private CgroupStats first(Predicate<Cgroup> wanted) {
    return cgroups.stream().filter(wanted).findFirst().map(Cgroup::stats).orElse(CgroupStats.NONE);
  }

  /** One cgroup. {@code container} is empty for every level above a container. */
  public record Cgroup(String path, @Nullable PodName pod, String container, CgroupStats stats) {}
}
