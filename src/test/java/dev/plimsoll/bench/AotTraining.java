package dev.plimsoll.bench;

import dev.plimsoll.bench.standin.Crowd;
import dev.plimsoll.bench.standin.StandIn;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * Writes the AOT caches beside the jars, by rehearsing on a stand-in cluster. Its arguments:
 * LIB_FOLDER [JAVA_HOME]. The window has a cache of its own, since the JVM loads every class of a
 * cache as it starts. A failure costs only speed, so it is a warning.
 */
public final class AotTraining {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** A command is over in seconds, too soon to gain from optimizing, unless it replays history. */
  private static final Use COMMANDS =
      new Use(
          "commands",
          300,
          List.of(
              "com.sun.crypto.",
              "dev.plimsoll.recording.",
              "dev.plimsoll.trend.",
              "java.util.DualPivotQuicksort"));

  /** The window stays open, so all that a large cluster keeps busy is worth optimizing. */
  private static final Use WINDOW =
      new Use(
          "window",
          20,
          List.of(
              "com.sun.crypto.",
              "dev.plimsoll.",
              "java.lang.invoke.",
              "java.util.stream.",
              "tools.jackson."));

  /** What is busy only in a rehearsal, which has no cache to load its classes from. */
  private static final List<String> CLASS_LOADING =
      List.of(
          "jdk.internal.classfile.",
          "jdk.internal.loader.",
          "jdk.internal.icu.",
          "java.util.jar.",
          "java.util.zip.");

  private AotTraining() {}

  /**
   * A cache has each method compiled as it was in the rehearsal. At start-up the optimizing
   * compiler would take as much CPU as the program, so the rehearsal runs without it. The heavy
   * classes are not compiled at all here, which leaves them free to be optimized later.
   */
  private static List<String> compilerOptions(Use use) {
    return Stream.concat(
            Stream.of("-XX:TieredStopAtLevel=1", "-XX:CompileCommand=quiet"),
            Stream.concat(use.heavy().stream(), CLASS_LOADING.stream())
                .map(name -> "-XX:CompileCommand=exclude," + name + "*::*"))
        .toList();
  }

  public static void main(String[] args) throws Exception {
    Path lib = Path.of(args[0]).toAbsolutePath();
    Path scratch = Files.createDirectories(Path.of("target/aot-training").toAbsolutePath());
    String java =
        args.length == 1 ? Programs.tool("java") : Path.of(args[1], "bin", "java").toString();
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(lib, "picocli-*.jar")) {
      for (Path jar : jars) {
        OldClassFiles.upgrade(jar);
      }
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Boolean> trained :
          threads.invokeAll(
              Stream.of(COMMANDS, WINDOW)
                  .<Callable<Boolean>>map(use -> () -> train(use, java, lib, scratch))
                  .toList())) {
        trained.get();
      }
    }
  }

  private static boolean train(Use use, String java, Path lib, Path scratch) throws Exception {
    Path cache = scratch.resolve(use.name() + ".aot");
    Path log = scratch.resolve(use.name() + ".log");
    Files.deleteIfExists(cache);
    Files.deleteIfExists(lib.resolve(cache.getFileName()));
    try (StandIn cluster = new StandIn(new Crowd(use.nodes(), 1), 5, scratch)) {
      ProcessBuilder program =
          new ProcessBuilder(
                  java,
                  "@" + lib.resolve("jvm.options"),
                  "@" + lib.resolve(use.name() + ".options"),
                  "-XX:AOTCacheOutput=" + cache,
                  // Cached machine code would be for this processor alone.
                  "-XX:+UnlockDiagnosticVMOptions",
                  "-XX:-AOTAdapterCaching",
                  "@" + Files.write(scratch.resolve(use.name() + ".options"), compilerOptions(use)),
                  "-Dglass.platform=Headless",
                  "-Dprism.order=sw",
                  "-Duser.home=" + scratch,
                  "-cp",
                  lib.resolve("plimsoll.jar").toString(),
                  "dev.plimsoll.cli.Rehearsal",
                  use.name(),
                  cluster.kubeconfig().toString(),
                  scratch.toString())
              .redirectErrorStream(true)
              .redirectOutput(Redirect.to(log.toFile()));
      program
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(?i)https?_proxy|XDG_.*|APPDATA|DISPLAY"));
      try (Child rehearsal = new Child(program)) {
        boolean trained =
            rehearsal.process().waitFor(PATIENCE)
                && rehearsal.process().exitValue() == 0
                && Files.exists(cache);
        if (trained) {
          Files.move(cache, lib.resolve(cache.getFileName()));
        } else {
          System.err.println("No AOT cache for the " + use.name() + ": see " + log);
        }
        return trained;
      }
    }
  }

  /**
   * One cache.
   *
   * @param nodes the size of the cluster that it is rehearsed on
   * @param heavy the starts of the names of the classes that need the optimizing compiler
   */
  private record Use(String name, int nodes, List<String> heavy) {}
}
