package dev.plimsoll.bench;

import dev.plimsoll.cli.ProcessSetup;
import dev.plimsoll.flags.engine.Mutes;
import dev.plimsoll.pipeline.ClusterFeed;
import dev.plimsoll.source.cluster.api.ClusterSettings;
import dev.plimsoll.ui.TestWindow;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.app.Desktop;
import dev.plimsoll.view.NodeOrder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Window;

/**
 * Opens the real window on a kubeconfig and, once all has loaded, prints the UI thread's CPU time
 * from an action to the end of the frame that shows its result. Polling goes on meanwhile.
 */
public final class FrameProbe {
  private static final int WARM_UP = 60;
  private static final int STEPS = 100;
  private static final List<String> TYPED =
      List.of("c", "cr", "crowd-0", "crowd-00", "crowd-000", "crowd-00", "service-7", "");

  private final Workbench workbench;
  private final Scene scene;
  private final Semaphore frames = new Semaphore(0);

  private FrameProbe(Workbench workbench) {
    this.workbench = workbench;
    scene = Window.getWindows().getFirst().getScene();
    scene.addPostLayoutPulseListener(frames::release);
  }

  public static void main(String[] args) {
    inWindow(Path.of(args[0]), workbench -> ask(() -> new FrameProbe(workbench)).run());
  }

  /** Runs a probe on a thread of its own, and ends the process after it. */
  static void inWindow(Path kubeconfig, Probe probe) {
    ProcessSetup.asMain();
    Desktop.run(
        new TestWindow.NoSources(),
        Mutes.NONE,
        workbench -> {
          workbench.open(new ClusterFeed(ClusterSettings.of(kubeconfig)));
          Thread probing =
              Thread.ofPlatform()
                  .unstarted(
                      () -> {
                        try {
                          probe.run(workbench);
                          System.exit(0);
                        } catch (InterruptedException | IOException | RuntimeException failure) {
                          failure.printStackTrace();
                          System.exit(1);
                        }
                      });
          // This runs once there is a window.
          workbench.later(probing::start);
        },
        null);
  }

  private void run() throws InterruptedException {
    while (ask(
        () -> workbench.shown().get() == null || workbench.state().get().loading() != null)) {
      Thread.sleep(200);
    }
    VirtualFlow<?> rows = ask(() -> (VirtualFlow<?>) scene.lookup("#nodes .virtual-flow"));
    TextField filter = ask(() -> (TextField) scene.lookup("#filter"));
    NodeOrder[] orders = NodeOrder.values();
    measure("scroll by wheel", step -> rows.scrollPixels(step / 10 % 2 == 0 ? 120 : -120));
    measure("scroll by thumb", step -> rows.setPosition(step * 0.37 % 1));
    measure("filter", step -> filter.setText(TYPED.get(step % TYPED.size())));
    measure(
        "sort",
        step -> workbench.change(options -> options.withOrder(orders[(step + 1) % orders.length])));
  }

  private void measure(String what, IntConsumer action) throws InterruptedException {
    double[] cpu = new double[STEPS];
    double[] wall = new double[STEPS];
    for (int step = 0; step < WARM_UP + STEPS; step++) {
      int number = step;
      long started = System.nanoTime();
      long before =
          ask(
              () -> {
                long now = cpuTime();
                action.accept(number);
                return now;
              });
      do {
        frame(frames);
      } while (ask(
          () -> !workbench.shown().get().listing().options().equals(workbench.options().get())));
      // The rows may have come between the last frame and the question.
      frame(frames);
      if (step >= WARM_UP) {
        cpu[step - WARM_UP] = (ask(FrameProbe::cpuTime) - before) / 1e6;
        wall[step - WARM_UP] = (System.nanoTime() - started) / 1e6;
      }
    }
    Arrays.sort(cpu);
    Arrays.sort(wall);
    System.out.printf(
        Locale.ROOT,
        "  %-16s %5.1f ms (95th percentile %.1f); %.0f ms on the clock%n",
        what,
        Race.median(cpu),
        cpu[STEPS * 95 / 100],
        Race.median(wall));
  }

  static void frame(Semaphore frames) throws InterruptedException {
    ask(
        () -> {
          Platform.requestNextPulse();
          return frames.drainPermits();
        });
    frames.acquire();
  }

  static long cpuTime() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  static <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, Platform::runLater).join();
  }

  interface Probe {
    void run(Workbench workbench) throws InterruptedException, IOException;
  }
}
