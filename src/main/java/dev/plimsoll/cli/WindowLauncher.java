package dev.plimsoll.cli;

import dev.plimsoll.model.Node;
import dev.plimsoll.source.files.FileSource;
import dev.plimsoll.ui.Opened;
import dev.plimsoll.ui.Sources;
import dev.plimsoll.ui.app.Desktop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Opens the window. It is the only class of the command line that refers to JavaFX code. */
final class WindowLauncher implements Sources {
  private WindowLauncher() {}

  /** Returns when the window has closed. */
  static void run(SourceOptions source, Terminal terminal, @Nullable Duration interval) {
    Predicate<Node> choice = source.choice();
    Chosen first = source.input(terminal);
    Desktop.run(
        new WindowLauncher(),
        workbench -> {
          workbench.scope(node -> choice.test(node.ledger().node()));
          workbench.open(opened(first, source.files()));
        });
  }

  @Override
  public List<String> contexts() {
    return List.of();
  }

  @Override
  public Opened context(String name) {
    return demo();
  }

  @Override
  public Opened demo() {
    return opened(Chosen.demo(null), List.of());
  }

  @Override
  public Opened files(List<Path> paths) {
    Chosen recording = Chosen.recording(paths, null);
    return opened(recording != null ? recording : Chosen.files(FileSource.of(paths)), paths);
  }

  private static Opened opened(Chosen input, List<Path> paths) {
    return new Opened(input.feed(), input.history(), paths);
  }
}
