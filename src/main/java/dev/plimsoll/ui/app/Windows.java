package dev.plimsoll.ui.app;

import dev.plimsoll.model.Subject;
import dev.plimsoll.pipeline.Feed;
import dev.plimsoll.pipeline.Pipeline;
import dev.plimsoll.pipeline.Policy;
import dev.plimsoll.pipeline.Selection;
import dev.plimsoll.pipeline.Sources;
import dev.plimsoll.ui.Feature;
import dev.plimsoll.ui.Shell;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.control.Texts;
import dev.plimsoll.ui.settings.Settings;
import dev.plimsoll.ui.window.MainWindow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The open windows. Each has its own source; they share only the settings. */
final class Windows {
  /** Enough to leave the title of the window behind in view. */
  private static final double CASCADE = 32;

  private final Executor background =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("plimsoll-work-", 1).daemon().factory());

  /** The one that was last in front comes last. */
  private final SequencedMap<Stage, Workbench> open = new LinkedHashMap<>();

  private final Sources sources;
  private final Settings settings;
  private final Supplier<List<Feature>> features;
  private final Runnable lastClosed;

  Windows(
      Sources sources, Settings settings, Supplier<List<Feature>> features, Runnable lastClosed) {
    this.sources = sources;
    this.settings = settings;
    this.features = features;
    this.lastClosed = lastClosed;
  }

  /** Opens a window. {@code start} opens its source first, so that it loads while that is built. */
  Workbench open(Consumer<Workbench> start) {
    Workbench workbench = workbench(Platform::runLater);
    start.accept(workbench);
    show(workbench);
    return workbench;
  }

  /** The model of a window to come. It needs no JavaFX yet, and may be made on any thread. */
  Workbench workbench(Executor ui) {
    return new Workbench(sources, settings, ui, background);
  }

  void show(Workbench workbench) {
    Stage stage = new Stage();
    List<Feature> all = new ArrayList<>(features.get());
    all.add(
        shell -> {
          shell.addMenuItem(
              Shell.Place.WINDOW,
              Texts.item("New Window", "Shortcut+N", () -> openBeside(workbench, null)));
          shell.addMenuItem(
              Shell.Place.WINDOW, Texts.item("Close Window", "Shortcut+Shift+W", stage::close));
        });
    MainWindow window = new MainWindow(stage, workbench, all);
    if (!open.isEmpty()) {
      cascade(stage, open.lastEntry().getKey());
    }
    open.put(stage, workbench);
    stage
        .focusedProperty()
        .subscribe(
            focused -> {
              if (focused && open.containsKey(stage)) {
                open.putLast(stage, workbench);
              }
            });
    stage.setOnHidden(_ -> closed(stage, workbench));
    window.show();
  }

  /** Smaller by as much as it is moved, so that it stays on the screen. */
  private static void cascade(Stage stage, Stage behind) {
    stage.setX(behind.getX() + CASCADE);
    stage.setY(behind.getY() + CASCADE);
    stage.setWidth(Math.max(stage.getMinWidth(), behind.getWidth() - CASCADE));
    stage.setHeight(Math.max(stage.getMinHeight(), behind.getHeight() - CASCADE));
  }

  /** Opens files that the system hands over, without displacing what someone is looking at. */
  void openFiles(List<Path> files) {
    Map.Entry<Stage, Workbench> front = open.lastEntry();
    if (front == null || files.isEmpty()) {
      return;
    }
    Pipeline shown = front.getValue().opened().get();
    if (shown == null || shown.feed().subject().kind() == Subject.Kind.DEMO) {
      front.getValue().open(sources.files(files));
    } else {
      openBeside(front.getValue(), sources.files(files));
    }
  }

  /** Shows a failure in the window that is in front. */
  void fail(Throwable failure) {
    if (!open.isEmpty()) {
      open.lastEntry().getValue().fail(failure);
    }
  }

  List<Workbench> workbenches() {
    return List.copyOf(open.values());
  }

  /** {@code -l} and {@code --node} were about the first window's cluster. */
  private void openBeside(Workbench other, @Nullable Feed feed) {
    Policy policy = other.policy().get().withSelection(Selection.ALL);
    open(
        workbench -> {
          workbench.policy().set(policy);
          Optional.ofNullable(feed).ifPresent(workbench::open);
        });
  }

  private void closed(Stage stage, Workbench workbench) {
    open.remove(stage);
    try {
      workbench.close();
    } finally {
      if (open.isEmpty()) {
        lastClosed.run();
      }
    }
  }
}
