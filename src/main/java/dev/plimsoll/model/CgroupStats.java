package dev.plimsoll.model;

import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One cgroup's figures at one time, packed as primitives. A figure that was not given is null. */
public final class CgroupStats {
  public static final CgroupStats NONE = builder().build();

  private static final long NO_TIME = Long.MIN_VALUE;

  private final long epochMilli;
  private final int present;
  private final long[] values;

  private CgroupStats(long epochMilli, int present, long[] values) {
    this.epochMilli = epochMilli;
    this.present = present;
    this.values = values;
  }

  public static Builder builder() {
    return new Builder();
  }

  public Builder toBuilder() {
    Builder builder = builder().time(time());
    for (Metric metric : Metric.values()) {
      builder.set(metric, get(metric));
    }
    return builder;
  }

  public @Nullable Instant time() {
    return epochMilli == NO_TIME ? null : Instant.ofEpochMilli(epochMilli);
  }

  @SuppressWarnings("EnumOrdinal") // The bit positions never leave this process.
  public @Nullable Long get(Metric metric) {
    int bit = 1 << metric.ordinal();
    return (present & bit) == 0 ? null : values[Integer.bitCount(present & (bit - 1))];
  }

  public @Nullable Long workingSet() {
    return get(Metric.WORKING_SET);
  }

  public @Nullable Long rss() {
    return get(Metric.RSS);
  }

  public @Nullable Long available() {
    return get(Metric.AVAILABLE);
  }

  public @Nullable Long swapUsage() {
    return get(Metric.SWAP_USAGE);
  }

  /**
   * The memory limit as given, else as available plus working set; null if unlimited or unknown.
   */
  public @Nullable Long limit() {
    Long given = get(Metric.LIMIT);
    return given != null ? given : sum(Metric.AVAILABLE, Metric.WORKING_SET);
  }

  /** Swap available plus swap used; null if unlimited or unknown. */
  public @Nullable Long swapLimit() {
    return sum(Metric.SWAP_AVAILABLE, Metric.SWAP_USAGE);
  }

  private @Nullable Long sum(Metric first, Metric second) {
    Long a = get(first);
    Long b = get(second);
    return a == null || b == null ? null : a + b;
  }

  public boolean isEmpty() {
    return present == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CgroupStats that
        && epochMilli == that.epochMilli
        && present == that.present
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Objects.hash(epochMilli, present, Arrays.hashCode(values));
  }

  @Override
  public String toString() {
    return toBuilder().figures + " at " + time();
  }

  /** Collects figures; a null leaves one out. */
  public static final class Builder {
    private final Map<Metric, Long> figures = new EnumMap<>(Metric.class);
    private long epochMilli = NO_TIME;

    private Builder() {}

    public Builder time(@Nullable Instant time) {
      epochMilli = time == null ? NO_TIME : time.toEpochMilli();
      return this;
    }

    public Builder set(Metric metric, @Nullable Long value) {
      if (value == null) {
        figures.remove(metric);
      } else {
        figures.put(metric, value);
      }
      return this;
    }

    @SuppressWarnings("EnumOrdinal")
    public CgroupStats build() {
      int present = 0;
      long[] values = new long[figures.size()];
      for (Map.Entry<Metric, Long> figure : figures.entrySet()) {
        values[Integer.bitCount(present)] = figure.getValue();
        present |= 1 << figure.getKey().ordinal();
      }
      return new CgroupStats(epochMilli, present, values);
    }
  }
}
