package dev.plimsoll.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kernel's memory figures, in bytes, under the names of {@code /proc/meminfo}.
 *
 * @param precision by how many bytes each figure may be off, as those of {@code free -h} are
 */
public record Meminfo(Map<String, Long> fields, Origin origin, long precision) {
  public Meminfo {
    fields = Map.copyOf(fields);
  }

  public @Nullable Long get(String field) {
    return fields.get(field);
  }
}
