package dev.plimsoll.pipeline;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Subject;
import dev.plimsoll.net.Backoff;
import dev.plimsoll.source.cluster.LiveCluster;
import dev.plimsoll.source.cluster.api.Login;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread that folds a live cluster's changes, analyses them and tells the listener. */
final class ClusterMonitor implements Monitor {
  private static final Duration FIRST_BEAT = Duration.ofMillis(50);
  private static final Duration BEAT = Duration.ofMillis(250);

  /**
   * It rests this many times as long as it worked, so that a large cluster leaves CPU for the rest.
   */
  private static final int REST = 3;

  private static final Duration FIRST_RETRY = Duration.ofSeconds(15);

  private final Backoff retries = new Backoff(FIRST_RETRY.multipliedBy(2));
  private long retryAt = System.nanoTime() + FIRST_RETRY.toNanos();
  private boolean unattended;
  private final ChangeQueue changes;
  private final LiveCluster cluster;
  private final Supplier<@Nullable String> prompt;
  private final Consumer<MonitorState> listener;
  private final Function<Snapshot, Analysis> analyze;
  private final Thread thread =
      Thread.ofPlatform().name("plimsoll-fold").daemon().unstarted(this::run);
  private volatile boolean closed;
  private MonitorState last = MonitorState.STARTING;

  /** It stands until an analysis succeeds, as the last good one is stale until then. */
  private @Nullable String analysisFailure;

  ClusterMonitor(
      Login login,
      Supplier<Subject> subject,
      Supplier<@Nullable String> prompt,
      Function<Snapshot, Analysis> analyze,
      Consumer<MonitorState> listener) {
    this.changes = new ChangeQueue(subject);
    this.cluster = new LiveCluster(login, changes, Clock.systemUTC());
    this.prompt = prompt;
    this.analyze = analyze;
    this.listener = listener;
  }

  void start(boolean onScreen) {
    unattended = !onScreen;
    if (onScreen) {
      cluster.nodesFirst();
    }
    cluster.start();
    thread.start();
  }

  @Override
  public void refresh() {
    cluster.refresh();
  }

  @Override
  public void pause(boolean paused) {
    cluster.pause(paused);
  }

  @Override
  public void interval(Duration interval) {
    cluster.interval(interval);
  }

  @Override
  public void focus(@Nullable String selected, Set<String> inView) {
    cluster.focus(selected, Set.copyOf(inView));
  }

  @Override
  public void drawn() {
    cluster.drawn();
  }

  /** The folding thread is not interrupted, since the listener may be writing a file. */
  @Override
  public void close() {
    closed = true;
    cluster.close();
  }

  private void run() {
    try {
      while (!closed) {
        // Part of a page would be drawn as a small cluster, and drawn again a moment later.
        boolean hasNodes = cluster.awaitFirstNodes(FIRST_BEAT);
        long started = System.nanoTime();
        publish(next(hasNodes));
        retryIfUnattended();
        if (hasNodes) {
          rest(Duration.ofNanos(System.nanoTime() - started));
        }
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    } finally {
      cluster.close();
    }
  }

  private void rest(Duration worked) throws InterruptedException {
    Duration beat = last.analysis() == null ? FIRST_BEAT : BEAT;
    Duration rest = Collections.max(List.of(beat, worked.multipliedBy(REST)));
    Thread.sleep(Collections.min(List.of(rest, Duration.ofSeconds(2))));
  }

  /**
   * Nobody is there to press Refresh, so even a failed sign-in is tried again, ever more rarely.
   */
  private void retryIfUnattended() {
    if (!unattended || cluster.problem() == null) {
      retries.reset();
      retryAt = System.nanoTime() + FIRST_RETRY.toNanos();
    } else if (System.nanoTime() - retryAt > 0) {
      cluster.refresh();
      retryAt = System.nanoTime() + retries.next(Duration.ZERO).toNanos();
    }
  }

  private MonitorState next(boolean hasNodes) {
    // Asked before the changes are taken, so that "loaded" is never said of a snapshot that is not.
    AtomicReference<MonitorState.Loading> loading = new AtomicReference<>();
    cluster.loading((doing, fraction) -> loading.set(new MonitorState.Loading(doing, fraction)));
    Analysis analysis = last.analysis();
    Instant received = last.received();
    String problem = null;
    try {
      Snapshot snapshot = hasNodes ? changes.ifChanged() : null;
      problem = cluster.problem();
      if (snapshot != null && (analysis != null || knowsNodes(snapshot))) {
        analysis = analyze.apply(snapshot);
        analysisFailure = null;
        received =
            problem == null && snapshot.nodeList().state() != Status.State.FAILED
                ? Instant.now()
                : received;
      }
    } catch (RuntimeException | OutOfMemoryError defect) {
      analysisFailure = "Analysing the cluster failed: " + defect;
    }
    problem = problem != null ? problem : analysisFailure;
    return new MonitorState(
        analysis, loading.get(), problem, prompt.get(), received, cluster.remarks());
  }

  private static boolean knowsNodes(Snapshot snapshot) {
    return snapshot.nodeList().isComplete() || !snapshot.nodes().isEmpty();
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two analyses would cost as much as making one.
  private void publish(MonitorState state) {
    boolean same =
        state.analysis() == last.analysis()
            && Objects.equals(state.loading(), last.loading())
            && Objects.equals(state.problem(), last.problem())
            && Objects.equals(state.prompt(), last.prompt())
            && state.remarks().equals(last.remarks());
    last = state;
    if (!same && !closed) {
      listener.accept(state);
    }
  }
}
