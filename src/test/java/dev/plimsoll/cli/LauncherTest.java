package dev.plimsoll.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LauncherTest {
  /**
   * A command that the script takes for the window would start with JavaFX loaded from the window's
   * cache.
   */
  @Test
  void theScriptKnowsEveryCommand() throws IOException {
    String choice =
        Files.readAllLines(Path.of("installer/bin/plimsoll")).stream()
            .filter(line -> line.contains("use=commands"))
            .findFirst()
            .orElseThrow();
    assertThat(choice.strip().split("[ |)]+", -1)).containsAll(Commands.names());
  }
}
