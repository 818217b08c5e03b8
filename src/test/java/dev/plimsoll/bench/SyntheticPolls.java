package dev.plimsoll.bench;

import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.Metric;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Summary;
import dev.plimsoll.testing.Given;
import dev.plimsoll.testing.Moments;
import dev.plimsoll.text.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Polls of a cluster that never was. Each node has 30 pods and each Deployment 15. One Deployment
 * in twenty leaks, so that there are causes to tell.
 *
 * @param round the number of polls in which each kubelet is read once
 */
record SyntheticPolls(int nodes, int round) {
  static final Duration INTERVAL = Duration.ofSeconds(15);

  private static final int PODS = 30;
  private static final int LEAKING = 20;
  private static final long LEAK_EACH_SECOND = 50 * Bytes.KI;

  void emit(long polls, Consumer<Snapshot> sink) {
    NodeState[] states = IntStream.range(0, nodes).mapToObj(this::node).toArray(NodeState[]::new);
    for (long poll = 0; poll < polls; poll++) {
      long second = poll * INTERVAL.toSeconds();
      for (int at = (int) (poll % round); at < nodes; at += round) {
        states[at] = sampled(states[at], at, second);
      }
      sink.accept(Moments.at(second, states));
    }
  }

  private NodeState node(int at) {
    String name = "node-%05d".formatted(at);
    Pod model = Given.running("p", name, "64Mi");
    Pod[] pods =
        IntStream.range(at * PODS, (at + 1) * PODS)
            .mapToObj(
                number ->
                    new Pod(
                        new PodName("shop", "pod-%07d".formatted(number)),
                        "uid-" + number,
                        name,
                        null,
                        null,
                        false,
                        new Pod.Owner("Deployment", "app-" + deployment(number)),
                        model.spec(),
                        model.status()))
            .toArray(Pod[]::new);
    return sampled(
        Given.state(Given.node(name, "16384Mi", "15360Mi"), pods)
            .withConfig(Moments.node(name).config()),
        at,
        0);
  }

  private int deployment(int pod) {
    return pod % (2 * nodes);
  }

  private NodeState sampled(NodeState node, int at, long second) {
    List<Summary.PodStats> pods = new ArrayList<>();
    long total = 0;
    for (Pod pod : node.knownPods()) {
      int number = at * PODS + pods.size();
      long used =
          (50 + (second + number) % 4) * Bytes.MI
              + (deployment(number) % LEAKING == 0 ? second * LEAK_EACH_SECOND : 0);
      CgroupStats stats = stats(second, used).build();
      total += used;
      pods.add(
          new Summary.PodStats(
              pod.name(),
              pod.uid(),
              stats,
              List.of(new Summary.ContainerStats("app", stats)),
              List.of()));
    }
    long root = total + 500 * Bytes.MI;
    return node.withSummary(
        Part.of(
            new Summary(
                node.name(),
                Moments.second(-3600),
                stats(second, root).set(Metric.AVAILABLE, 16384 * Bytes.MI - root).build(),
                Map.of(
                    Summary.PODS,
                    stats(second, total).set(Metric.AVAILABLE, 15460 * Bytes.MI - total).build()),
                pods),
            Origin.SUMMARY,
            Moments.second(second)));
  }

  private static CgroupStats.Builder stats(long second, long workingSet) {
    return CgroupStats.builder()
        .time(Moments.second(second))
        .set(Metric.USAGE, workingSet)
        .set(Metric.WORKING_SET, workingSet)
        .set(Metric.RSS, workingSet - 10 * Bytes.MI);
  }
}
