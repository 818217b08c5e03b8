package dev.plimsoll.monitor;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Analyzer;
import dev.plimsoll.model.InputException;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import dev.plimsoll.source.History;
import dev.plimsoll.source.Progress;
import dev.plimsoll.source.SavedSource;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows the last moment of a history that is opened on a background thread, and again on each
 * refresh. The selected node's pods are fetched when it is selected.
 */
public final class HistoryFeed implements Feed {
  private final SavedSource source;
  private final Function<Progress, History> opener;
  private volatile @Nullable History history;

  /**
   * @param source the last moment alone, for a single read
   */
  public HistoryFeed(SavedSource source, Function<Progress, History> opener) {
    this.source = source;
    this.opener = opener;
  }

  @Override
  public Subject subject() {
    return source.subject();
  }

  @Override
  public Snapshot read(Progress progress) {
    return source.read(progress);
  }

  /** What was last opened; null before that, and where it has only one moment. */
  public @Nullable History history() {
    History opened = history;
    return opened == null || opened.times().size() < 2 ? null : opened;
  }

  @Override
  public Monitor follow(Consumer<MonitorState> listener) {
    Following following = new Following(listener);
    following.refresh();
    return following;
  }

  private final class Following implements Monitor {
    private final ExecutorService thread =
        Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("plimsoll-history").daemon().factory());
    private final Consumer<MonitorState> listener;
    private volatile @Nullable String selected;
    private @Nullable String shown;
    private @Nullable History opened;
    private @Nullable Analysis last;

    Following(Consumer<MonitorState> listener) {
      this.listener = listener;
    }

    @Override
    public void refresh() {
      run(
          () -> {
            opened =
                opener.apply(
                    (doing, fraction) -> publish(new MonitorState.Loading(doing, fraction), null));
            history = opened;
            show();
          });
    }

    @Override
    public void focus(@Nullable String node, Set<String> inView) {
      if (node != null && !node.equals(selected)) {
        selected = node;
        // A selection that was overtaken while it waited costs no query.
        run(
            () -> {
              if (opened != null && !Objects.equals(shown, selected)) {
                publish(new MonitorState.Loading("Fetching the node's pods", -1), null);
                show();
              }
            });
      }
    }

    private void show() {
      String node = selected;
      History whole = requireNonNull(opened);
      shown = null;
      last =
          new Analyzer()
              .analyze((node == null ? whole : whole.withPodsOf(node)).at(whole.times().getLast()));
      shown = node;
      publish(null, null);
    }

    private void run(Runnable work) {
      if (thread.isShutdown()) {
        return;
      }
      thread.execute(
          () -> {
            try {
              work.run();
            } catch (InputException failure) {
              publish(null, failure.getMessage());
            } catch (RuntimeException | OutOfMemoryError failure) {
              publish(null, "Reading " + subject().name() + " failed: " + failure);
            }
          });
    }

    private void publish(MonitorState.@Nullable Loading loading, @Nullable String problem) {
      if (!thread.isShutdown()) {
        listener.accept(new MonitorState(last, loading, problem, null, null, List.of()));
      }
    }

    @Override
    public void close() {
      thread.shutdownNow();
    }
  }
}
