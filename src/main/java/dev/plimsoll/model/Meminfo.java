package dev.plimsoll.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kernel's memory figures, in bytes, under the names of {@code /proc/meminfo}. The {@code
 * HugePages_} fields are counts.
 *
 * @param precision by how many bytes each figure may be off, as those of {@code free -h} are
 */
public record Meminfo(Map<String, Long> fields, Origin origin, long precision) {
  /** The "used" column of {@code free}, which meminfo lacks. */
  public static final String USED = "used";

  /** Its "buff/cache" column: Buffers, Cached and SReclaimable together. */
  public static final String BUFF_CACHE = "buff/cache";

  public Meminfo {
    fields = Map.copyOf(fields);
  }

  public @Nullable Long get(String field) {
    return fields.get(field);
  }
}
