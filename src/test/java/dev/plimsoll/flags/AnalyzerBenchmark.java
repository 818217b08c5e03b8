package dev.plimsoll.flags;

import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Change;
import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Metric;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Reducer;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Subject;
import dev.plimsoll.model.Summary;
import dev.plimsoll.testing.Given;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Prints the Analyzer's CPU time on 5,000 nodes with 150,000 pods, and 2,000 pending pods that all
 * differ.
 */
final class AnalyzerBenchmark {
  private static final int NODES = 5000;
  private static final int PODS = 30;
  private static final int PENDING = 2000;

  private final Reducer reducer = new Reducer(new Subject(Subject.Kind.LIVE, "benchmark"));
  private final Analyzer analyzer = new Analyzer();
  private Instant now = Scenario.NOW;

  public static void main(String[] arguments) {
    AnalyzerBenchmark benchmark = new AnalyzerBenchmark();
    benchmark.populate();
    benchmark.measure("first snapshot, cold", 1, NODES);
    benchmark.measure("every node polled", 7, NODES);
    benchmark.measure("a fifteenth polled", 21, NODES / 15);
    benchmark.measure("nothing changed", 21, 0);
  }

  private void populate() {
    KubeletConfig config = Given.config(Scenario.CONFIG);
    Pod template = Given.running("web", "n", "240Mi");
    for (int node = 0; node < NODES; node++) {
      reducer.accept(
          new Change.NodeSeen(Machine.named("n" + node).label("pool", "p" + node % 20).build()));
      reducer.accept(new Change.ConfigRead("n" + node, Part.of(config, Origin.CONFIGZ, now)));
      for (int pod = 0; pod < PODS; pod++) {
        reducer.accept(
            new Change.PodSeen(
                new Pod(
                    name(node, pod),
                    "",
                    "n" + node,
                    null,
                    now,
                    false,
                    null,
                    template.spec(),
                    template.status())));
      }
    }
    for (int pod = 0; pod < PENDING; pod++) {
      reducer.accept(
          new Change.PodSeen(
              Given.pod(
                  "job" + pod,
                  "{'nodeSelector':{'pool':'p"
                      + pod % 20
                      + "'},'containers':[{'name':'app','resources':{'requests':{'memory':'"
                      + (200 + pod)
                      + "Mi'}}}]}",
                  "{'phase':'Pending','conditions':[{'type':'PodScheduled','status':'False','reason':'Unschedulable','message':'0/5000"
                      + " nodes are available: 250 Insufficient memory.'}]}")));
    }
    for (Change.ListKind list : Change.ListKind.values()) {
      reducer.accept(new Change.ListState(list, Status.complete(Origin.PODS, now)));
    }
  }

  private void measure(String what, int rounds, int polled) {
    long[] nanos = new long[rounds];
    int flags = 0;
    for (int round = 0; round < rounds; round++) {
      now = now.plusSeconds(1);
      reducer.accept(new Change.Tick(now));
      IntStream.range(0, polled).forEach(this::poll);
      Snapshot snapshot = reducer.snapshot();
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      Analysis analysis = analyzer.analyze(snapshot);
      nanos[round] = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
      flags = analysis.flags().size();
    }
    Arrays.sort(nanos);
    System.out.printf(
        "%-22s median of %2d: %5d ms, %d flags%n",
        what, rounds, nanos[rounds / 2] / 1_000_000, flags);
  }

  private void poll(int node) {
    List<Summary.PodStats> pods =
        IntStream.range(0, PODS)
            .mapToObj(
                pod ->
                    new Summary.PodStats(
                        name(node, pod), "", Scenario.stats(80, 75).build(), List.of(), List.of()))
            .toList();
    Summary summary =
        new Summary(
            "n" + node,
            null,
            Scenario.stats(3000, 2800).set(Metric.AVAILABLE, 5192 * Bytes.MI).time(now).build(),
            Map.of(
                Summary.PODS,
                Scenario.stats(2400, 2300).set(Metric.AVAILABLE, 5024 * Bytes.MI).build()),
            pods);
    reducer.accept(new Change.SummaryRead("n" + node, Part.of(summary, Origin.SUMMARY, now)));
  }

  private static PodName name(int node, int pod) {
    return new PodName("default", "web-" + node + "-" + pod);
  }
}
