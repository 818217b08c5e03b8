package dev.plimsoll.recording;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.Metric;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A cgroup's figures, which are most of every delta. Sizes move in whole pages, so pages are
 * counted.
 */
final class StatsCodec implements Codec {
  private static final int PAGE_BITS = 12;
  private static final long WITHIN_PAGE = (1 << PAGE_BITS) - 1;

  @Override
  public void write(Out out, Object value, @Nullable Object base) {
    CgroupStats stats = (CgroupStats) value;
    CgroupStats old = base == null ? CgroupStats.NONE : (CgroupStats) base;
    long present = stats.time() == null ? 0 : 1;
    for (int i = 0; i < Layout.METRICS.size(); i++) {
      present |= stats.get(Layout.METRICS.get(i)) == null ? 0 : 2L << i;
    }
    out.unsigned(present);
    if (stats.time() != null) {
      out.signed(millis(stats) - millis(old));
    }
    for (Metric metric : Layout.METRICS) {
      Long figure = stats.get(metric);
      if (figure != null) {
        long change = figure - requireNonNullElse(old.get(metric), 0L);
        long rest = change & WITHIN_PAGE;
        out.unsigned((Out.zigzag(change >> PAGE_BITS) << 1) | (rest == 0 ? 0 : 1));
        if (rest != 0) {
          out.unsigned(rest);
        }
      }
    }
  }

  @Override
  public Object read(In in, @Nullable Object base) {
    CgroupStats old = base == null ? CgroupStats.NONE : (CgroupStats) base;
    long present = in.unsigned();
    CgroupStats.Builder stats = CgroupStats.builder();
    if ((present & 1) != 0) {
      stats.time(Instant.ofEpochMilli(millis(old) + in.signed()));
    }
    for (int i = 0; i < Layout.METRICS.size(); i++) {
      if ((present & (2L << i)) != 0) {
        Metric metric = Layout.METRICS.get(i);
        long head = in.unsigned();
        long change =
            (In.unzigzag(head >>> 1) << PAGE_BITS) + ((head & 1) == 0 ? 0 : in.unsigned());
        stats.set(metric, requireNonNullElse(old.get(metric), 0L) + change);
      }
    }
    return stats.build();
  }

  @Override
  public Object missing() {
    return CgroupStats.NONE;
  }

  private static long millis(CgroupStats stats) {
    return requireNonNullElse(stats.time(), Instant.EPOCH).toEpochMilli();
  }
}
