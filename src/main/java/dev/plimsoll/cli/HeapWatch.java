package dev.plimsoll.cli;

import dev.plimsoll.text.Bytes;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;

/**
 * Keeps the heap near the size of the live data. Left alone, the serial collector grows its old
 * generation to the limit before it collects it, and a low limit would fail on large inputs.
 */
final class HeapWatch {
  private static final Duration GLANCE = Duration.ofMillis(500);
  private static final long LEAST_SLACK = 96 * Bytes.MI;

  private HeapWatch() {}

  /** Does nothing under another collector. */
  static void start() {
    Thread.ofPlatform().name("plimsoll-heap").daemon().start(HeapWatch::watch);
  }

  /** The slack grows with the live data, so that loading n bytes takes about log n collections. */
  private static boolean overgrown(long used, long liveAtLastCollection) {
    return used > liveAtLastCollection + Math.max(LEAST_SLACK, liveAtLastCollection / 6);
  }

  private static void watch() {
    try {
      // The management classes are slow to load, so they wait until the heap has had to grow.
      long initial = Runtime.getRuntime().totalMemory();
      while (Runtime.getRuntime().totalMemory() <= initial) {
        Thread.sleep(GLANCE);
      }
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        while (pool.getName().equals("Tenured Gen")) {
          if (overgrown(pool.getUsage().getUsed(), pool.getCollectionUsage().getUsed())) {
            System.gc();
          }
          Thread.sleep(GLANCE);
        }
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    }
  }
}
