package dev.plimsoll.ui.app;

import dev.plimsoll.flags.engine.Mutes;
import dev.plimsoll.host.Host;
import dev.plimsoll.pipeline.Sources;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.control.FilePicker;
import dev.plimsoll.ui.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Runs the windows until the last is closed. */
public final class Desktop {
  private static @Nullable CompletableFuture<Boolean> toolkit;

  private Desktop() {}

  /**
   * Starts JavaFX in the background, and returns at once. The result tells whether a display could
   * be reached.
   */
  public static synchronized CompletableFuture<Boolean> prepare() {
    if (toolkit == null) {
      toolkit =
          CompletableFuture.supplyAsync(
              Desktop::startToolkit, Thread.ofPlatform().name("plimsoll-start").daemon()::start);
    }
    return toolkit;
  }

  private static boolean startToolkit() {
    try {
      Platform.startup(() -> {});
    } catch (UnsupportedOperationException noDisplay) {
      return false;
    }
    return true;
  }

  /**
   * Returns true once they have closed, and false at once if JavaFX cannot reach a display.
   *
   * @param start opens the first source, if there is one
   * @param interval replaces the poll interval that was remembered
   */
  public static boolean run(
      Sources sources, Mutes mutes, Consumer<Workbench> start, @Nullable Duration interval) {
    var _ = prepare();
    Host host = Host.process();
    Settings settings =
        Settings.load(
            Settings.location(System.getProperty("os.name"), host.home(), host.environment()));
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    Windows windows =
        new Windows(
            sources,
            settings,
            () -> Features.all(FilePicker::save, mutes),
            () -> closed.complete(true));
    // The source connects while JavaFX starts. Its results wait until the window is built.
    DeferredExecutor ui = new DeferredExecutor(Platform::runLater);
    Workbench workbench = windows.workbench(ui);
    start.accept(workbench);
    Runnable open =
        () -> {
          try {
            Thread.currentThread()
                .setUncaughtExceptionHandler(
                    (_, failure) -> {
                      Logger.getLogger("dev.plimsoll")
                          .log(Level.SEVERE, "Failure on the UI thread", failure);
                      windows.fail(failure);
                    });
            windows.show(workbench);
            ui.start();
            Optional.ofNullable(interval).ifPresent(workbench.interval()::set);
            Optional.ofNullable(settings.problem()).ifPresent(workbench::fail);
            if (host.opensFilesByEvent()) {
              FinderFiles.listen(windows::openFiles);
            }
          } catch (RuntimeException | Error failure) {
            closed.completeExceptionally(failure);
          }
        };
    if (!prepare().join()) {
      workbench.close();
      return false;
    }
    Platform.runLater(open);
    closed.join();
    settings.save();
    return true;
  }
}
