package dev.plimsoll.cli;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.flags.engine.Mutes;
import dev.plimsoll.pipeline.ClusterFeed;
import dev.plimsoll.pipeline.Sources;
import dev.plimsoll.source.cluster.api.ClusterSettings;
import dev.plimsoll.source.cluster.kubeconfig.Prompts;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.app.Desktop;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Does what users usually do, once, so that the JVM can write its AOT cache. The build runs it. Its
 * arguments: {@code commands|window KUBECONFIG FOLDER}.
 */
final class Rehearsal {
  /** Time for the window to draw what it has loaded. */
  private static final Duration DRAWING = Duration.ofSeconds(2);

  /** The stand-in speaks neither HTTP/2 nor protobuf. */
  private static final Pattern OF_A_REAL_SERVER =
      Pattern.compile("okhttp3/internal/http2/|com/google/protobuf/CodedInputStream|/Protobuf");

  /** The build has no display. */
  private static final Pattern OF_A_REAL_DISPLAY =
      Pattern.compile("com/sun/glass/ui/gtk/[A-Z]|com/sun/prism/es2/(ES2Pipeline|.*GL)");

  private Rehearsal() {}

  public static void main(String[] args)
      throws IOException, ClassNotFoundException, InterruptedException {
    System.setProperty("java.awt.headless", "true");
    java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.OFF);
    String cluster = "--kubeconfig=" + args[1];
    load(OF_A_REAL_SERVER);
    if (args[0].equals("window")) {
      load(OF_A_REAL_DISPLAY);
      var _ = Commands.noneIn(cluster);
      run("--version", cluster);
      window(Path.of(args[1]));
    } else {
      run("report", "-o", "json", cluster);
      run("check", "--demo");
      run("report", "--demo");
      run("why", "shop/checkout", "--demo");
      run("capacity", "--demo");
      run("explain", "steady", "--demo");
      run("export", "--demo", "--out", Path.of(args[2], "rehearsal.png").toString());
    }
    System.exit(0);
  }

  /** Loads classes that no rehearsal reaches, from the jars beside ours, and runs none of them. */
  private static void load(Pattern wanted) throws IOException, ClassNotFoundException {
    Path lib = Path.of(System.getProperty("java.class.path")).resolveSibling("");
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(lib, "*.jar")) {
      for (Path file : jars) {
        try (JarFile jar = new JarFile(file.toFile())) {
          for (String name :
              jar.stream().map(JarEntry::getName).filter(wanted.asPredicate()).toList()) {
            if (name.endsWith(".class")) {
              Class.forName(
                  name.replace(".class", "").replace('/', '.'),
                  false,
                  Rehearsal.class.getClassLoader());
            }
          }
        }
      }
    }
  }

  private static void run(String... words) {
    StringWriter errors = new StringWriter();
    if (Main.run(new PrintWriter(Writer.nullWriter()), new PrintWriter(errors), words)
        == ExitCode.FAILED) {
      throw new IllegalStateException(errors.toString());
    }
  }

  private static void window(Path kubeconfig) throws InterruptedException {
    ClusterSettings settings = ClusterSettings.of(kubeconfig);
    Sources sources = new Sources(settings, Prompts.NONE);
    CountDownLatch loaded = new CountDownLatch(1);
    AtomicReference<@Nullable Workbench> opened = new AtomicReference<>();
    Consumer<Workbench> start =
        workbench -> {
          opened.set(workbench);
          workbench.whenLoaded(loaded::countDown);
          workbench.open(new ClusterFeed(settings));
        };
    Thread.ofPlatform()
        .daemon()
        .uncaughtExceptionHandler(
            (_, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            })
        .start(
            () -> {
              Desktop.run(sources, Mutes.NONE, start, null);
              System.exit(1);
            });
    loaded.await();
    Thread.sleep(DRAWING);
    Workbench workbench = requireNonNull(opened.get());
    CountDownLatch demo = new CountDownLatch(1);
    workbench.later(
        () -> {
          workbench.open(sources.demo());
          workbench.whenLoaded(demo::countDown);
        });
    demo.await();
    Thread.sleep(DRAWING);
  }
}
