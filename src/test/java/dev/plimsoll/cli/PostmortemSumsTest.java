package dev.plimsoll.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostmortemSumsTest {
  @ParameterizedTest
  @ValueSource(strings = {"no-reservation", "nominal-capacity"})
  void aVirtualNodeStaysOutOfTheSumsWhateverIsMuted(String muted, @TempDir Path folder)
      throws IOException {
    Path nodes =
        Files.writeString(
            folder.resolve("nodes.yaml"),
            """
            kind: Node
            metadata: {name: real}
            status: {capacity: {memory: 4Gi}, allocatable: {memory: 3Gi}}
            ---
            kind: Node
            metadata: {name: virtual, labels: {eks.amazonaws.com/compute-type: fargate}}
            status: {capacity: {memory: 8Gi}, allocatable: {memory: 8Gi}}
            """);
    Path report = folder.resolve("report.md");

    assertThat(Run.of("export", "-f", nodes, "--ignore", muted, "--out", report).exit()).isZero();
    assertThat(report)
        .content()
        .contains("| 2 | 4 GiB | 3 GiB |", "The sums leave out nodes whose capacity is nominal");
  }
}
