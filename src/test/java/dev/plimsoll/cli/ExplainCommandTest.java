package dev.plimsoll.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.testing.MockCluster;
import dev.plimsoll.testing.Recordings;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ExplainCommandTest {
  private static Run explain(String node, String recording, String... more) {
    return Run.only(
        ExplainCommand.class,
        Stream.concat(
                Stream.of("explain", node, "-f", Recordings.capture(recording)), Stream.of(more))
            .toArray());
  }

  @Test
  void theTextHasFiguresThenFormulas() {
    Run run = explain("steady", "healthy");
    assertThat(run.exit()).isZero();
    assertThat(run.out())
        .containsPattern("= largest request that fits +1,106 MiB +1,160,089,905 bytes")
        .containsSubsequence(
            "✓ Node agrees",
            "kubectl top",
            "Who is evicted next",
            "default/over-request",
            "How each request is reached",
            "Formulas and inputs",
            "evictionHard[memory.available]",
            "Source: ");
    assertThat(explain("node/steady", "healthy", "--brief").out())
        .contains("✓ Node agrees")
        .doesNotContain("Formulas and inputs");
  }

  @Test
  void jsonCarriesEntriesOrderAndPods() {
    JsonNode json = explain("steady", "eviction/before", "-o", "json").json();
    JsonNode unrequested =
        json.at("/sections/0/entries")
            .valueStream()
            .filter(entry -> entry.get("id").asString().equals("unrequested"))
            .findFirst()
            .orElseThrow();
    assertThat(unrequested.get("bytes").asLong())
        .isEqualTo(1160089905)
        .isEqualTo(
            unrequested.at("/inputs/0/bytes").asLong()
                - unrequested.at("/inputs/1/bytes").asLong());
    assertThat(json.at("/evictionOrder/0").asString()).isEqualTo("default/over-request");
    assertThat(json.at("/pods/0/name").asString()).isEqualTo("best-effort");
    assertThat(json.at("/pods/0/containers/0/oomScoreAdj").asInt()).isEqualTo(1000);
    assertThat(json.at("/pods/0/limit").isNull()).isTrue();
  }

  @Test
  void onePodIsExplainedByContainer() {
    assertThat(explain("capped", "incidents", "--pod", "scratch").out())
        .contains("default/scratch on capped", "tmpfs 400 MiB", "oom_score_adj");
  }

  @Test
  void aLiveNodeIsSplitFromItsCadvisorAndOtherKubeletsAreLeftAlone(@TempDir Path folder)
      throws Exception {
    try (MockCluster cluster = new MockCluster("incidents", folder)) {
      Run run =
          Run.only(ExplainCommand.class, "explain", "capped", "--kubeconfig", cluster.kubeconfig());
      assertThat(run.out()).containsPattern("default/scratch .*tmpfs 400 MiB");
      assertThat(cluster.requests())
          .map(String::valueOf)
          .filteredOn(path -> path.contains("/proxy/"))
          .isNotEmpty()
          .allMatch(path -> path.contains("/capped/"));
    }
  }

  @Test
  void redactedOutputNamesNeitherNodeNorPod() {
    assertThat(explain("capped", "incidents", "--pod", "default/scratch", "--redact").out())
        .contains("tmpfs 400 MiB")
        .doesNotContain("scratch", "capped");
  }

  @Test
  void anUnknownNodeOrPodGetsItsNearMatches() {
    Run node = explain("stedy", "healthy");
    assertThat(node.exit()).isEqualTo(ExitCode.FAILED);
    assertThat(node.err()).contains("stedy", "steady");
    Run pod = explain("steady", "healthy", "--pod", "default/resize");
    assertThat(pod.exit()).isEqualTo(ExitCode.FAILED);
    assertThat(pod.err()).contains("default/resized");
    assertThat(pod.out()).isEmpty();
  }
}
