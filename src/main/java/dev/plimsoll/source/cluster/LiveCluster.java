package dev.plimsoll.source.cluster;

import dev.plimsoll.net.Backoff;
import dev.plimsoll.net.HttpFailure;
import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.source.Progress;
import dev.plimsoll.source.cluster.api.ApiClient;
import dev.plimsoll.source.cluster.api.Login;
import dev.plimsoll.source.cluster.api.TaskGroup;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Follows a cluster through outages. While the API server answers, a group of tasks reads it. When
 * it stops answering, they are ended and everything is marked stale, and new ones start once it is
 * back. Every method but {@link #awaitFirstNodes} returns at once.
 */
public final class LiveCluster implements AutoCloseable {
  /** A wait that overruns by this many health checks means that the machine slept. */
  private static final int SLEPT_CHECKS = 6;

  private final ApiClient client;
  private final ClusterReader reader;
  private final InstantSource wallClock;
  private final Thread thread =
      Thread.ofVirtual().name("plimsoll-cluster").unstarted(this::supervise);
  private volatile @Nullable String outage;
  private volatile boolean connected;
  private boolean paused;
  private boolean refreshAsked;

  /** The wall clock serves only to notice that the machine slept. */
  public LiveCluster(Login login, Observer observer, InstantSource wallClock) {
    this.client = new ApiClient(login);
    this.reader = new ClusterReader(client, observer);
    this.wallClock = wallClock;
  }

  /**
   * Before {@link #start}: has a large cluster's first nodes read alone, until the first call of
   * {@link #drawn}.
   */
  public void nodesFirst() {
    reader.firstPaint().close();
  }

  /** Waits for the first page of nodes, and says whether the observer has it or its failure. */
  public boolean awaitFirstNodes(Duration limit) throws InterruptedException {
    return reader.firstPaint().awaitNodes(limit);
  }

  public void start() {
    thread.start();
  }

  /** Reads every kubelet now, even while paused, and retries whatever had failed. */
  public synchronized void refresh() {
    refreshAsked = true;
    notifyAll();
  }

  public synchronized void pause(boolean wanted) {
    paused = wanted;
    notifyAll();
  }

  public void interval(Duration interval) {
    reader.kubelets().interval(interval);
  }

  public void focus(@Nullable String selected, Set<String> inView) {
    reader.kubelets().focus(selected, inView);
  }

  public void drawn() {
    reader.firstPaint().drawn();
  }

  /** Why the cluster cannot be read now; null if it can. */
  public @Nullable String problem() {
    String now = outage;
    return now != null ? now : reader.problem();
  }

  /** Reports how far the first load has come, if it is under way. */
  public void loading(Progress progress) {
    if (problem() == null && !connected) {
      progress.update("Connecting", -1);
    } else if (problem() == null) {
      reader.loading(progress);
    }
  }

  public List<String> remarks() {
    return reader.remarks(true);
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void supervise() {
    Backoff backoff = client.limits().backoff();
    try (client) {
      while (true) {
        try {
          run(backoff);
        } catch (HttpFailure failure) {
          lost(
              failure.sentence("Cannot reach " + client.where()),
              failure.is(Kind.SETUP, Kind.HALTED)
                  ? "is not being read, as signing in failed"
                  : "is not being read, as the API server cannot be reached");
          awaitUser(failure.is(Kind.HALTED) ? null : backoff.next(failure.retryAfter()));
        } catch (RuntimeException | OutOfMemoryError defect) {
          lost(
              "Reading the cluster failed: " + client.login().secrets().quote(defect.toString()),
              "is not being read, after an error");
          awaitUser(null);
        }
      }
    } catch (InterruptedException closed) {
      // Closing interrupts this thread.
    }
  }

  /** Reads the cluster until a pause, a refresh, a sleep or a failure. */
  private void run(Backoff backoff) throws InterruptedException {
    boolean refreshing = awaitResume();
    if (refreshing) {
      client.login().retry();
      reader.kubelets().resetBreaker();
    }
    reader.probe();
    outage = null;
    connected = true;
    if (isPaused()) {
      reader.readOnce(() -> true);
      return;
    }
    String interruption;
    try (TaskGroup tasks = new TaskGroup()) {
      reader.follow(tasks);
      interruption = checkHealth(tasks, backoff);
    }
    if (interruption != null) {
      client.close();
      reader.stale(interruption);
    }
  }

  /**
   * Returns why the data can no longer be called current, or null if the user paused or refreshed.
   */
  private @Nullable String checkHealth(TaskGroup tasks, Backoff backoff)
      throws InterruptedException {
    Duration period = client.limits().healthCheck();
    while (true) {
      reader.tick();
      Instant before = wallClock.instant();
      if (awaitUser(period)) {
        return null;
      }
      if (Duration.between(before, wallClock.instant())
              .compareTo(period.multipliedBy(SLEPT_CHECKS).plusSeconds(10))
          > 0) {
        return "is being read again, as this machine slept";
      }
      tasks.check();
      if (!probeInTime()) {
        return "is being read again, after a wait";
      }
      backoff.reset();
    }
  }

  /**
   * A probe outlasts its deadline only while a plugin waits for the user, or the server has asked
   * for a pause.
   */
  private boolean probeInTime() throws InterruptedException {
    long started = System.nanoTime();
    try (TaskGroup prober = new TaskGroup()) {
      prober.start(reader::probe);
      if (prober.await(client.limits().deadline().plus(client.limits().healthCheck()))) {
        return true;
      }
      reader.stale("is not being read, during a wait to sign in or for the API server");
      prober.await();
      return false;
    } catch (HttpFailure failure) {
      // On a slow link, the probe may merely have queued behind a long list.
      if (failure.is(Kind.TIMEOUT)
          && client.heardSince(started + client.limits().deadline().toNanos() / 2)) {
        return true;
      }
      outage = failure.sentence("Cannot reach " + client.where());
      throw failure;
    }
  }

  private void lost(String problem, String detail) {
    outage = problem;
    client.close();
    client.login().reload();
    reader.stale(detail);
  }

  private synchronized boolean isPaused() {
    return paused;
  }

  /** Waits out a pause, and says whether a refresh was asked for. */
  private boolean awaitResume() throws InterruptedException {
    Instant started = wallClock.instant();
    boolean asked;
    synchronized (this) {
      while (paused && !refreshAsked) {
        wait();
      }
      asked = refreshAsked;
      refreshAsked = false;
    }
    if (Duration.between(started, wallClock.instant()).compareTo(reader.kubelets().interval())
        > 0) {
      reader.stale("is being read again, after a pause");
    }
    return asked;
  }

  /**
   * Waits for a refresh or a pause, and says whether one came. With no limit, only a refresh will
   * do.
   */
  private synchronized boolean awaitUser(@Nullable Duration limit) throws InterruptedException {
    long end = System.nanoTime() + (limit == null ? 0 : limit.toNanos());
    while (!refreshAsked && !(paused && limit != null)) {
      long left = end - System.nanoTime();
      if (limit == null) {
        wait();
      } else if (left > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } else {
        return false;
      }
    }
    return true;
  }
}
