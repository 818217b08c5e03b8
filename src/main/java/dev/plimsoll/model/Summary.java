package dev.plimsoll.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node's usage in the shape of the kubelet's Summary. Poorer sources, such as metrics.k8s.io,
 * fill what they can; the part's origin says which it was.
 *
 * @param system the system containers by name
 */
public record Summary(
    String nodeName,
    @Nullable Instant kubeletStarted,
    CgroupStats node,
    Map<String, CgroupStats> system,
    List<PodStats> pods) {

  public static final String PODS = "pods";
  public static final String KUBELET = "kubelet";
  public static final String RUNTIME = "runtime";

  /** In place of {@link #PODS}: the pods' own cgroups, added up by the source. */
  public static final String POD_SUM = "pod-sum";

  public static final String WINDOWS_COMMIT = "windows-global-commit-memory";

  public Summary {
    system = Map.copyOf(system);
    pods = List.copyOf(pods);
  }

  /**
   * An equal reading that holds these pods' own names and UIDs. Copies of them would be a third of
   * its size.
   */
  public static Part<Summary> namedBy(Part<Summary> reading, Collection<Pod> known) {
    Summary read = reading.value();
    if (read == null || known.isEmpty()) {
      return reading;
    }
    Map<PodName, Pod> byName = HashMap.newHashMap(known.size());
    known.forEach(pod -> byName.put(pod.name(), pod));
    List<PodStats> named = new ArrayList<>(read.pods.size());
    for (PodStats stats : read.pods) {
      Pod pod = byName.get(stats.name);
      named.add(
          pod == null || !pod.kubeletUid().equals(stats.uid)
              ? stats
              : new PodStats(
                  pod.name(), pod.kubeletUid(), stats.stats, stats.containers, stats.volumes));
    }
    return new Part<>(
        new Summary(read.nodeName, read.kubeletStarted, read.node, read.system, named),
        reading.status());
  }

  /** A system container's figures; empty where it is not reported. */
  public CgroupStats system(String name) {
    return system.getOrDefault(name, CgroupStats.NONE);
  }

  /**
   * A pod's cgroup and its containers'.
   *
   * @param uid the kubelet's UID for the pod; empty where the source gives none
   * @param volumes volumes that hold at least 1Mi, whatever their medium
   */
  public record PodStats(
      PodName name,
      String uid,
      CgroupStats stats,
      List<ContainerStats> containers,
      List<VolumeStats> volumes) {
    public PodStats {
      containers = List.copyOf(containers);
      volumes = List.copyOf(volumes);
    }

    /** Whether the pod's own cgroup, or a container's, passes the test. */
    public boolean anyCgroup(Predicate<CgroupStats> test) {
      for (ContainerStats container : containers) {
        if (test.test(container.stats())) {
          return true;
        }
      }
      return test.test(stats);
    }
  }

  /** One container's cgroup. */
  public record ContainerStats(String name, CgroupStats stats) {}

  /** The bytes in one volume. */
  public record VolumeStats(String name, long used) {}
}
