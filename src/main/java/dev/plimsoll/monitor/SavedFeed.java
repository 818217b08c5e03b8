package dev.plimsoll.monitor;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Analyzer;
import dev.plimsoll.model.InputException;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import dev.plimsoll.source.Progress;
import dev.plimsoll.source.SavedSource;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A saved source, read on a background thread and again on each refresh. */
public record SavedFeed(SavedSource source) implements Feed {

  @Override
  public Subject subject() {
    return source.subject();
  }

  @Override
  public Snapshot read(Progress progress) {
    return source.read(progress);
  }

  @Override
  public Monitor follow(Consumer<MonitorState> listener) {
    Reading reading = new Reading(source, listener);
    reading.refresh();
    return reading;
  }

  private static final class Reading implements Monitor {
    private final ExecutorService thread =
        Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("plimsoll-read").daemon().factory());
    private final SavedSource source;
    private final Consumer<MonitorState> listener;
    private volatile @Nullable Analysis last;

    Reading(SavedSource source, Consumer<MonitorState> listener) {
      this.source = source;
      this.listener = listener;
    }

    @Override
    public void refresh() {
      if (!thread.isShutdown()) {
        thread.execute(this::read);
      }
    }

    private void read() {
      try {
        last =
            new Analyzer()
                .analyze(
                    source.read(
                        (doing, fraction) ->
                            publish(new MonitorState.Loading(doing, fraction), null)));
        publish(null, null);
      } catch (InputException failure) {
        publish(null, failure.getMessage());
      } catch (RuntimeException | OutOfMemoryError failure) {
        publish(null, "Reading " + source.subject().name() + " failed: " + failure);
      }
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
