package dev.plimsoll.bench.standin;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts what the stand-in is asked. Thread-safe. */
public final class Traffic {
  private final Map<String, Integer> counts = new TreeMap<>();
  private final Map<Long, Integer> kubeletsBySecond = new HashMap<>();

  synchronized void count(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  synchronized void countKubelet(String path) {
    count(path);
    kubeletsBySecond.merge(System.nanoTime() / 1_000_000_000, 1, Integer::sum);
  }

  /** Describes the requests since the last call. */
  public synchronized String drain() {
    String text =
        counts
            + "; at most "
            + kubeletsBySecond.values().stream().mapToInt(Integer::intValue).max().orElse(0)
            + " to kubelets in one second";
    counts.clear();
    kubeletsBySecond.clear();
    return text;
  }
}
