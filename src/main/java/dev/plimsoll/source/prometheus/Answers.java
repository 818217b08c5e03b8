package dev.plimsoll.source.prometheus;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What the server gave for some queries over one part of a grid, and what it warned of. */
record Answers(Map<Query, List<Series>> series, Set<String> warnings) {
  List<Series> all(Query query) {
    return series.getOrDefault(query, List.of());
  }

  List<Sample> at(Query query, int moment) {
    return all(query).stream().map(one -> one.at(moment)).filter(Objects::nonNull).toList();
  }

  /** These answers and those to other queries. */
  Answers plus(Answers others) {
    Map<Query, List<Series>> both = new EnumMap<>(Query.class);
    both.putAll(series);
    both.putAll(others.series);
    Set<String> warned = new TreeSet<>(warnings);
    warned.addAll(others.warnings);
    return new Answers(both, warned);
  }
}
