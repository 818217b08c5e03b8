package dev.plimsoll.source.cluster.watch;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Delays every other read until the window has drawn a large cluster's first page of nodes, since
 * those reads take every core. Thread-safe.
 */
public final class FirstPaintGate {
  /** In case nothing is ever drawn. */
  private static final Duration LONGEST = Duration.ofSeconds(10);

  /** From the rows' layout to their pixels. */
  private static final Duration RENDERING = Duration.ofMillis(300);

  private final CountDownLatch firstNodes = new CountDownLatch(1);
  private long end = System.nanoTime();

  public synchronized void close() {
    end = System.nanoTime() + LONGEST.toNanos();
  }

  /** A whole page of nodes has been passed on, or their list has ended, well or not. */
  public void nodesRead() {
    firstNodes.countDown();
  }

  /** Waits for {@link #nodesRead}, and says whether it came within the limit. */
  public boolean awaitNodes(Duration limit) throws InterruptedException {
    return firstNodes.await(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  public void drawn() {
    endIn(RENDERING);
  }

  public void open() {
    endIn(Duration.ZERO);
  }

  /** Returns at once unless the gate was closed. */
  public synchronized void await() throws InterruptedException {
    for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  private synchronized void endIn(Duration time) {
    long now = System.nanoTime();
    end = now + Math.min(end - now, time.toNanos());
    notifyAll();
  }
}
