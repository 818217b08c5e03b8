package dev.plimsoll.ui;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.chart.Palette;
import dev.plimsoll.chart.Theme;
import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.flags.engine.Mutes;
import dev.plimsoll.model.Subject;
import dev.plimsoll.pipeline.Feed;
import dev.plimsoll.pipeline.Monitor;
import dev.plimsoll.pipeline.MonitorState;
import dev.plimsoll.pipeline.Pipeline;
import dev.plimsoll.pipeline.Policy;
import dev.plimsoll.pipeline.Sources;
import dev.plimsoll.source.History;
import dev.plimsoll.text.InputException;
import dev.plimsoll.ui.settings.Settings;
import dev.plimsoll.view.ViewOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * The window's view model: the open source, what is shown of it, and the user's choices. It holds
 * no control, so it is tested without a window. Use it on the UI thread unless a method says
 * otherwise.
 */
public final class Workbench implements AutoCloseable {
  private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(15);

  private final ObjectProperty<@Nullable Pipeline> opened = new SimpleObjectProperty<>();
  private final ObjectProperty<MonitorState> state =
      new SimpleObjectProperty<>(MonitorState.STARTING);
  private final ObjectProperty<@Nullable Analysis> past = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Shown> shown = new SimpleObjectProperty<>();
  private final ObjectProperty<Map<String, NodeResult>> preview =
      new SimpleObjectProperty<>(Map.of());
  private final ObjectProperty<@Nullable History> history = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable String> selected = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Message> message = new SimpleObjectProperty<>();
  private final ObjectProperty<Policy> policy = new SimpleObjectProperty<>(Policy.DEFAULT);
  private final ObjectProperty<ViewOptions> options =
      new SimpleObjectProperty<>(ViewOptions.DEFAULT);
  private final ObjectProperty<Palette> palette =
      new SimpleObjectProperty<>(Palette.of(Theme.LIGHT));
  private final ObjectProperty<Duration> interval = new SimpleObjectProperty<>(DEFAULT_INTERVAL);
  private final ObjectProperty<EarlierFlags> earlier =
      new SimpleObjectProperty<>(EarlierFlags.NONE);
  private final BooleanProperty paused = new SimpleBooleanProperty();

  private final Navigation navigation = new Navigation(this);
  private final List<Runnable> closers = new ArrayList<>();
  private final Sources sources;
  private final Settings settings;
  private final Executor ui;
  private final Executor background;
  private final Latest<Shown> showing;
  private volatile Function<Subject, Mutes> mutes = Policy.DEFAULT.mutes();
  private Set<String> inView = Set.of();
  private @Nullable Monitor monitor;
  private @Nullable Feed previous;

  public Workbench(Sources sources, Settings settings, Executor ui, Executor background) {
    this.sources = sources;
    this.settings = settings;
    this.ui = ui;
    this.background = background;
    showing = latest(shown::set);
    policy.subscribe(now -> mutes = now.mutes());
    Stream.of(past, policy, options).forEach(input -> input.subscribe((_, _) -> recompute()));
    selected.subscribe((_, _) -> control(this::focus));
    shown.map(_ -> true).subscribe((_, _) -> control(this::focus));
    paused.subscribe((_, now) -> control(active -> active.pause(now)));
    interval.subscribe((_, now) -> control(active -> active.interval(now)));
  }

  /** Sets the policy for the sources that are opened from here on. */
  public void use(Policy chosen) {
    policy.set(chosen);
  }

  /** Runs on the UI thread whenever the source has news and is not loading. */
  public void whenLoaded(Runnable action) {
    state.subscribe(
        now -> {
          if (now.loading() == null) {
            later(action);
          }
        });
  }

  /** Replaces the source. Nothing of the old one is shown from here on. */
  public void open(Feed feed) {
    Pipeline shownSoFar = state.get().analysis() != null ? opened.get() : null;
    previous = shownSoFar != null ? shownSoFar.feed() : previous;
    Pipeline source = new Pipeline(feed, policy.get().withMutes(cluster -> mutes.apply(cluster)));
    release();
    opened.set(source);
    AtomicReference<@Nullable MonitorState> pending = new AtomicReference<>();
    Monitor started =
        source.followOnScreen(
            next -> {
              if (pending.getAndSet(next) == null) {
                ui.execute(() -> receive(source, requireNonNull(pending.getAndSet(null))));
              }
            });
    monitor = started;
    started.interval(interval.get());
  }

  /** Gives up a load, and goes back to what was open before it. */
  public void cancel() {
    Feed earlier = previous;
    Pipeline loading = opened.get();
    previous = null;
    if (earlier == null || (loading != null && earlier.equals(loading.feed()))) {
      closeSource();
    } else {
      open(earlier);
    }
  }

  /** Leaves the window without a source. */
  public void closeSource() {
    release();
    opened.set(null);
  }

  public void refresh() {
    message.set(null);
    control(Monitor::refresh);
  }

  /** The nodes on screen, which a live source reads first. */
  public void inView(Set<String> nodes) {
    if (!nodes.equals(inView)) {
      inView = nodes;
      control(this::focus);
    }
  }

  /** The first result of the source has been laid out, and is on its way to the screen. */
  public void drawn() {
    control(Monitor::drawn);
  }

  public Set<String> inView() {
    return inView;
  }

  /** Runs work off the UI thread and hands its result back on it. A failure becomes a message. */
  public <T> void background(Supplier<T> work, Consumer<T> done) {
    latest(done).submit(work);
  }

  /** For work that is asked for again and again, of which only the newest result matters. */
  public <T> Latest<T> latest(Consumer<T> done) {
    return new Latest<>(background, ui, done, this::fail);
  }

  /** Runs this on the UI thread. May be called from any. */
  public void later(Runnable action) {
    ui.execute(action);
  }

  /** Stores a setting, and saves the file off the UI thread. */
  public void remember(String key, Object value) {
    settings.put(key, value);
    background(
        () -> {
          settings.save();
          return key;
        },
        _ -> {});
  }

  /** A passing remark in the status bar. */
  public void inform(String text) {
    message.set(new Message(text, false));
  }

  /** An error in a banner, which stays until it is dismissed. */
  public void fail(String text) {
    message.set(new Message(text, true));
  }

  public void fail(Throwable failure) {
    if (!(failure instanceof CancellationException)) {
      fail(
          failure instanceof InputException
              ? String.valueOf(failure.getMessage())
              : "Unexpected failure: " + failure);
    }
  }

  /** Runs when the window closes, before the process ends. */
  public void onClose(Runnable closer) {
    closers.add(closer);
  }

  @Override
  public void close() {
    control(Monitor::close);
    closers.forEach(Runnable::run);
    closers.clear();
  }

  public Sources sources() {
    return sources;
  }

  public Navigation navigation() {
    return navigation;
  }

  public Settings settings() {
    return settings;
  }

  public ReadOnlyObjectProperty<@Nullable Pipeline> opened() {
    return opened;
  }

  /** The source's newest state, whatever moment is shown. */
  public ReadOnlyObjectProperty<MonitorState> state() {
    return state;
  }

  /** What the views show: null until there is a result. */
  public ReadOnlyObjectProperty<@Nullable Shown> shown() {
    return shown;
  }

  /** Set to show an earlier moment in the whole window, and to null for the newest. */
  public ObjectProperty<@Nullable Analysis> past() {
    return past;
  }

  /** By name, the rows in view at a past moment whose other nodes are still being read. */
  public ObjectProperty<Map<String, NodeResult>> preview() {
    return preview;
  }

  /** The open source's past. Opening another source resets it. */
  public ObjectProperty<@Nullable History> history() {
    return history;
  }

  /** What is over at the moment on screen. It is known only for the end of the history. */
  public ObjectProperty<EarlierFlags> earlier() {
    return earlier;
  }

  /** The selected node's name. */
  public ObjectProperty<@Nullable String> selected() {
    return selected;
  }

  public ObjectProperty<@Nullable Message> message() {
    return message;
  }

  /** The mutes and the selection apply at once, and the pool label from the next source on. */
  public ObjectProperty<Policy> policy() {
    return policy;
  }

  public ObjectProperty<ViewOptions> options() {
    return options;
  }

  public void change(UnaryOperator<ViewOptions> change) {
    options.set(change.apply(options.get()));
  }

  public ObjectProperty<Palette> palette() {
    return palette;
  }

  public ObjectProperty<Duration> interval() {
    return interval;
  }

  public BooleanProperty paused() {
    return paused;
  }

  private void release() {
    control(Monitor::close);
    monitor = null;
    showing.cancel();
    state.set(MonitorState.STARTING);
    Stream.of(past, shown, history, selected, message).forEach(property -> property.set(null));
    navigation.forget();
    earlier.set(EarlierFlags.NONE);
    preview.set(Map.of());
    inView = Set.of();
    paused.set(false);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two analyses by value would walk every pod.
  private void receive(Pipeline source, MonitorState next) {
    if (source != opened.get()) {
      return;
    }
    Analysis last = state.get().analysis();
    state.set(next);
    if (next.analysis() != last && past.get() == null) {
      recompute();
    }
    if (next.analysis() != last && !source.live()) {
      background(
          () -> Optional.ofNullable(source.history()),
          found -> found.filter(_ -> source == opened.get()).ifPresent(history::set));
    }
  }

  private void recompute() {
    Analysis analysis = past.get() != null ? past.get() : state.get().analysis();
    if (analysis != null) {
      Policy now = policy.get();
      ViewOptions view = options.get();
      showing.submit(() -> Shown.of(analysis, now, view));
    }
  }

  private void focus(Monitor active) {
    active.focus(selected.get(), inView);
  }

  private void control(Consumer<Monitor> action) {
    if (monitor != null) {
      action.accept(monitor);
    }
  }

  /** Something to tell the user. Two with the same words are still two messages. */
  public static final class Message {
    private final String text;
    private final boolean error;

    Message(String text, boolean error) {
      this.text = text;
      this.error = error;
    }

    public String text() {
      return text;
    }

    public boolean error() {
      return error;
    }
  }
}
