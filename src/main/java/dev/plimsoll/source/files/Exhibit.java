package dev.plimsoll.source.files;

import dev.plimsoll.source.format.Reading;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reading with where it was found and, where it is about one node, whose it is.
 *
 * @param node empty for a cluster-wide list, and for a reading that no node could be found for
 * @param captured when the files around it were sampled; null if none says
 */
record Exhibit(Place place, Reading reading, String node, @Nullable Instant captured) {
  /** Its own time, or failing that its surroundings'. */
  @Nullable Instant time() {
    return reading.time() != null && !(reading instanceof Reading.Described && captured != null)
        ? reading.time()
        : captured;
  }

  static Stream<Exhibit> only(Class<? extends Reading> type, List<Exhibit> exhibits) {
    return exhibits.stream().filter(exhibit -> type.isInstance(exhibit.reading));
  }

  /**
   * The samples that are not after the moment, oldest first; those without a time count as oldest.
   * Where all are later, the earliest stand in.
   */
  static List<Exhibit> upTo(@Nullable Instant moment, Stream<Exhibit> samples) {
    List<Exhibit> sorted =
        samples
            .sorted(
                Comparator.comparing(
                    Exhibit::time, Comparator.nullsFirst(Comparator.naturalOrder())))
            .toList();
    Instant earliest = sorted.isEmpty() ? null : sorted.getFirst().time();
    Instant limit =
        moment != null && earliest != null && earliest.isAfter(moment) ? earliest : moment;
    return sorted.stream().filter(sample -> sample.notAfter(limit)).toList();
  }

  boolean notAfter(@Nullable Instant moment) {
    Instant time = time();
    return moment == null || time == null || !time.isAfter(moment);
  }
}
