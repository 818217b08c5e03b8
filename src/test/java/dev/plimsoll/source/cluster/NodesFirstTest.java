package dev.plimsoll.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.bench.standin.Crowd;
import dev.plimsoll.bench.standin.StandIn;
import dev.plimsoll.flags.Analysis;
import dev.plimsoll.pipeline.ClusterFeed;
import dev.plimsoll.pipeline.Monitor;
import dev.plimsoll.pipeline.MonitorState;
import dev.plimsoll.pipeline.Pipeline;
import dev.plimsoll.source.cluster.api.ClusterSettings;
import dev.plimsoll.source.cluster.api.RequestLimits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodesFirstTest extends WithFakeApi {
  @Test
  void nothingButTheFirstPageOfNodesIsAskedForUntilTheWindowHasDrawnIt() throws Exception {
    // A first read loads the classes, so that the gate's own time limit is not what ends the wait.
    assertReadable(settings());
    api.seen.clear();
    IntStream.range(0, 60).forEach(index -> api.node("node-" + index));
    List<MonitorState> states = new CopyOnWriteArrayList<>();
    try (Monitor monitor = Pipeline.of(new ClusterFeed(settings())).followOnScreen(states::add)) {
      Follower.eventually(
          () -> states.stream().anyMatch(state -> state.analysis() != null), () -> "no nodes");
      // Five health checks give any read that is not held back the time to arrive.
      Follower.eventually(() -> api.seen("/version").size() > 5, () -> "no health checks");
      assertThat(api.seen)
          .extracting(Exchange::target)
          .filteredOn(target -> !target.equals("/version"))
          .containsExactly("/api/v1/nodes?limit=100");

      monitor.drawn();
      Follower.eventually(() -> states.getLast().loading() == null, states::getLast);
      assertThat(states.getLast().analysis().snapshot().nodes()).hasSize(61);
      assertThat(api.seen("/pods")).isNotEmpty();
    }
  }

  @Test
  void aPageThatArrivesInPiecesIsNotShownInPieces() throws Exception {
    String node =
        """
        {"kind":"Node","metadata":{"name":"%s"},"status":{"capacity":{"memory":"4Gi"}}}\
        """;
    api.on(
        "/nodes\\?limit=100$",
        exchange -> {
          exchange.reply(
              200,
              "{\"metadata\":{\"resourceVersion\":\"1\"},\"items\":[" + node.formatted("a") + ",");
          // Long enough for several analyses, were any to be made.
          Thread.sleep(500);
          exchange.write(node.formatted("b") + "]}");
        });
    List<MonitorState> states = new CopyOnWriteArrayList<>();
    try (Monitor _ = Pipeline.of(new ClusterFeed(settings())).followOnScreen(states::add)) {
      Follower.eventually(
          () -> states.stream().anyMatch(state -> state.analysis() != null), () -> "no nodes");
      assertThat(states.stream().map(MonitorState::analysis).filter(Objects::nonNull))
          .allSatisfy(analysis -> assertThat(analysis.nodes()).hasSize(2));
    }
  }

  /** Too many nodes to be read along with the first page. Every 100th reports the impossible. */
  @Test
  void theRestThenArrivesWithNoListRepeatedAndNoFalseFlag() throws Exception {
    List<MonitorState> states = new CopyOnWriteArrayList<>();
    try (StandIn cluster = new StandIn(new Crowd(100, 0), 0, folder);
        Monitor monitor =
            Pipeline.of(
                    new ClusterFeed(
                        ClusterSettings.of(cluster.kubeconfig())
                            .withLimits(RequestLimits.of(5000.0, null, Duration.ofMinutes(1)))))
                .followOnScreen(states::add)) {
      Follower.eventually(
          () -> states.stream().anyMatch(state -> state.analysis() != null), () -> "no nodes");
      monitor.drawn();
      Follower.eventually(
          () -> states.getLast().loading() == null, () -> states.getLast().loading());

      Analysis last = states.getLast().analysis();
      assertThat(Follower.pods(last)).hasSize(100 * Crowd.PODS_PER_NODE);
      assertThat(
              states.stream()
                  .map(MonitorState::analysis)
                  .filter(Objects::nonNull)
                  .flatMap(analysis -> Follower.reds(analysis).stream())
                  .distinct())
          .containsExactly("working-set-exceeds-capacity crowd-0099");
      assertThat(cluster.traffic().drain()).contains("list nodes=1,", "list pods=1,");
    }
  }
}
