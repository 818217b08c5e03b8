package dev.plimsoll.bench;

import dev.plimsoll.model.Snapshot;
import dev.plimsoll.recording.Recording;
import dev.plimsoll.source.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Prints a recording's size, and what a seek to each of its polls costs beside a seek to the first.
 */
public final class SeekBenchmark {
  private static final int WARM_ROUNDS = 2;
  private static final int ROUNDS = 9;

  private SeekBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    History history = Recording.open(file);
    List<Instant> times = history.times();
    // Nothing is cached between seeks. The rounds are interleaved, so that a busy spell touches all
    // polls alike.
    double[][] millis = new double[times.size()][ROUNDS];
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
      for (int poll = 0; poll < times.size(); poll++) {
        long start = System.nanoTime();
        history.at(times.get(poll));
        millis[poll][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
      }
    }
    double[] fastest =
        Stream.of(millis)
            .mapToDouble(rounds -> Arrays.stream(rounds).min().orElseThrow())
            .toArray();
    double first = fastest[0];
    Arrays.sort(fastest);
    double slowest = fastest[fastest.length - 1];
    Set<String> pods = new HashSet<>();
    history.replay(
        Instant.MIN,
        Instant.MAX,
        snapshot ->
            snapshot.nodes().forEach(node -> node.knownPods().forEach(pod -> pods.add(pod.uid()))));
    Snapshot start = history.at(times.getFirst());
    System.out.printf(
        Locale.ROOT,
        "%d polls over %d s of %d nodes; %d pods at first, %d in all; %.2f MB%n",
        times.size(),
        Duration.between(times.getFirst(), times.getLast()).toSeconds(),
        start.nodes().size(),
        start.nodes().stream().mapToInt(node -> node.knownPods().size()).sum(),
        pods.size(),
        Files.size(file) / 1e6);
    System.out.printf(
        Locale.ROOT,
        "seek, best of %d: first %.1f ms, median poll %.1f ms, slowest poll %.1f ms (%.2fx)%n",
        ROUNDS,
        first,
        fastest[fastest.length / 2],
        slowest,
        slowest / first);
  }
}
