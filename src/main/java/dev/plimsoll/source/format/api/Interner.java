package dev.plimsoll.source.format.api;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets equal values share one instance, as the replicas of a workload can. Thread-safe, bounded.
 */
final class Interner<T> {
  private static final int LIMIT = 20_000;

  private final Map<T, T> known = new ConcurrentHashMap<>();

  T intern(T value) {
    T earlier = known.putIfAbsent(value, value);
    if (earlier == null && known.size() > LIMIT) {
      known.clear();
    }
    return earlier == null ? value : earlier;
  }
}
