package dev.plimsoll.bench;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command lines that are measured. Each keeps its settings in the scratch folder, and never in
 * the user's.
 */
record Programs(Path tree, Path scratch) {
  private static final String K9S =
      "stty cols 200 rows 50; exec k9s --readonly --splashless --command nodes --kubeconfig"
          + " \"$KUBECONFIG\"";

  /** The launcher itself, with its own JVM options. */
  ProcessBuilder plimsoll(Path kubeconfig, String... words) {
    return program(
        kubeconfig,
        Stream.of(
                Stream.of(tree.resolve("bin/plimsoll").toString()),
                Stream.of(words),
                Stream.of("--kubeconfig", kubeconfig.toString()))
            .flatMap(part -> part)
            .toArray(String[]::new));
  }

  ProcessBuilder onRecording(Path recording, List<String> words) {
    ProcessBuilder program =
        program(scratch.resolve("no-kubeconfig"), tree.resolve("bin/plimsoll").toString());
    program.command().addAll(words);
    program.command().addAll(List.of("-f", recording.toString()));
    return program;
  }

  ProcessBuilder window(Path kubeconfig, Screen screen) {
    return on(screen, plimsoll(kubeconfig));
  }

  /** A class that drives the window from inside, on the packaged jars and their cache. */
  ProcessBuilder probe(Class<?> main, Path kubeconfig, Screen screen, int minutes) {
    return on(
            screen,
            program(
                kubeconfig,
                tool("java"),
                "@" + tree.resolve("lib/jvm.options"),
                "@" + tree.resolve("lib/window.options"),
                "-XX:AOTCache=" + tree.resolve("lib/window.aot"),
                "-cp",
                tree.resolve("lib/plimsoll.jar")
                    + File.pathSeparator
                    + System.getProperty("java.class.path"),
                main.getName(),
                kubeconfig.toString(),
                Integer.toString(minutes)))
        .redirectOutput(Redirect.PIPE);
  }

  ProcessBuilder shell(Path kubeconfig, String command) {
    return program(kubeconfig, "sh", "-c", command);
  }

  /** k9s's node view, drawn into a file; null where k9s is not installed. */
  @Nullable ProcessBuilder k9s(Path kubeconfig, Path terminal) throws IOException {
    if (Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, "k9s")))) {
      return null;
    }
    Path settings = Files.createDirectories(scratch.resolve("k9s"));
    Files.writeString(settings.resolve("config.yaml"), "k9s:\n  skipLatestRevCheck: true\n");
    ProcessBuilder k9s =
        program(kubeconfig, "script", "-qfc", K9S, "/dev/null").redirectOutput(terminal.toFile());
    k9s.environment()
        .putAll(
            Map.of(
                "K9S_CONFIG_DIR",
                settings.toString(),
                "K9S_LOGS_DIR",
                settings.toString(),
                "TERM",
                "xterm-256color"));
    return k9s;
  }

  static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  private ProcessBuilder on(Screen screen, ProcessBuilder program) {
    program.environment().put("DISPLAY", screen.display());
    return program;
  }

  private ProcessBuilder program(Path kubeconfig, String... words) {
    ProcessBuilder program =
        new ProcessBuilder(words)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.appendTo(scratch.resolve("stderr.txt").toFile()));
    program
        .environment()
        .putAll(
            Map.of(
                "KUBECONFIG",
                kubeconfig.toString(),
                "XDG_CONFIG_HOME",
                scratch.toString(),
                "PLIMSOLL_JAVA_HOME",
                System.getProperty("java.home")));
    return program;
  }
}
