package dev.plimsoll.model;

import org.jspecify.annotations.Nullable;

/** Memory sums that kubectl or Prometheus made by rules of its own, in place of a pod list. */
public record DescribedTotals(
    long requests, @Nullable Long limits, @Nullable Integer podCount, Origin origin) {
  /** The sums that {@code kubectl describe node} printed. */
  public DescribedTotals(long requests, @Nullable Long limits, @Nullable Integer podCount) {
    this(requests, limits, podCount, Origin.KUBECTL_DESCRIBE);
  }
}
