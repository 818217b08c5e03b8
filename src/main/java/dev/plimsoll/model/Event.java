package dev.plimsoll.model;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened and bears on memory, with its message parsed into fields.
 *
 * @param id the event's UID, or other text that identifies it
 * @param podUid empty where not known
 * @param time when it last happened; null for a kernel log without wall-clock times
 */
public record Event(
    String id,
    @Nullable String node,
    @Nullable PodName pod,
    String podUid,
    @Nullable Instant time,
    int count,
    Detail detail) {

  /** What happened. */
  public sealed interface Detail {}

  /**
   * {@code FailedScheduling}.
   *
   * @param nodes the N of "0/N nodes are available"; null in messages too old to give it
   * @param reasons how many nodes failed for each reason; one node may count under several
   */
  public record Refusal(@Nullable Integer nodes, Map<String, Integer> reasons) implements Detail {
    public Refusal {
      reasons = Collections.unmodifiableMap(new TreeMap<>(reasons));
    }

    public int insufficientMemory() {
      return reasons.getOrDefault("Insufficient memory", 0);
    }
  }

  /** A pod was evicted for memory. The figures are the signal's, where the message gave them. */
  public record Eviction(@Nullable Long threshold, @Nullable Long available) implements Detail {}

  /** {@code EvictionThresholdMet} for memory. */
  public record ThresholdMet() implements Detail {}

  /** {@code Killing}: the kubelet began to stop a pod. Snapshots keep only its time. */
  public record Stop() implements Detail {}

  /** {@code OutOfmemory}: the kubelet counted {@code used} bytes of requests and refused a pod. */
  public record Rejection(long requested, long used, long allocatable) implements Detail {}

  /**
   * The kernel killed a process. Absent text is empty.
   *
   * @param limitCgroup the cgroup whose limit was hit; {@code /} when the whole node ran out
   * @param victimCgroup the cgroup that the process was in
   */
  public record OomKill(
      Reporter reporter,
      String process,
      String limitCgroup,
      String victimCgroup,
      @Nullable Long rss)
      implements Detail {
    /** Who told of the kill. */
    public enum Reporter {
      /** The kubelet's {@code SystemOOM}. */
      KUBELET,
      /** node-problem-detector's {@code OOMKilling}. */
      PROBLEM_DETECTOR,
      KERNEL_LOG
    }
  }
}
